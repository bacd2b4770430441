package org.tracts.io;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.tracts.input.Position;
import org.tracts.model.EmbeddedOcl;
import org.tracts.model.ModelResource;
import org.tracts.notation.EcoreDraft;

/** A metamodel that was read from USE or KM3. */
final class TextResource extends ResourceImpl implements ModelResource {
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

  @Override
  public Optional<Position> position(EmbeddedOcl ocl, int index) {
    return Optional.of(draft.position(ocl.tagEnd(), ocl.text(), index));
  }
}
