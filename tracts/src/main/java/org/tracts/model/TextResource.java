package org.tracts.model;

import java.nio.file.Path;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tracts.input.Position;
import org.tracts.notation.EcoreDraft;

/** A metamodel that was read from USE or KM3. */
final class TextResource extends ResourceImpl implements Located {
  private final EcoreDraft draft;

  TextResource(Path file, EcoreDraft draft) {
    super(XmiResource.uri(file));
    this.draft = draft;
    getContents().addAll(draft.roots());
  }

  @Override
  public Position position(EObject element) {
    return draft.position(element);
  }

  Position position(EmbeddedOcl ocl, int index) {
    return draft.position(ocl.tagEnd(), ocl.text(), index);
  }
}
