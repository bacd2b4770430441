package org.tracts.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.model.Conformance;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/** Reads models from XMI, and makes the resources that write them. */
public final class ModelFiles {
  private ModelFiles() {}

  /** An empty resource for a model of the metamodel, alone in a new resource set. */
  public static XmiResource newResource(Metamodel metamodel, Path file) {
    ResourceSet set = XmiResource.newSet();
    metamodel.registerIn(set.getPackageRegistry());
    XmiResource resource = new XmiResource(XmiResource.uri(file));
    resource.submodels().expect(metamodel.submodels());
    set.getResources().add(resource);
    return resource;
  }

  public static Model read(Metamodel metamodel, Path file) {
    return read(metamodel, file, TextFile.bytes(file, Limit.XML_BYTES));
  }

  /**
   * Reads bytes as if they were the content of {@code file}. What breaks the metamodel is left for
   * {@link Conformance} to report.
   */
  public static Model read(Metamodel metamodel, Path file, byte[] bytes) {
    XmiResource resource = newResource(metamodel, file).keepingFlaws();
    resource.read(bytes);
    return new Model(resource.getContents());
  }

  /**
   * An empty resource for a generated source model, which writes null beside a default as {@code
   * xsi:nil}. A target does not, since the transformation's own EMF would leave it out, and the
   * default would come back.
   */
  public static XmiResource newSourceResource() {
    // A relative name keeps references to other files absolute.
    XmiResource resource = new XmiResource(URI.createURI("model.xmi"));
    resource.getDefaultSaveOptions().put(XmiWriter.OPTION_KEEP_NULL, true);
    return resource;
  }

  /** A source that was read and then changed or divided, for the place of its resource. */
  public static byte[] rewrite(XmiResource source) {
    source.getDefaultSaveOptions().put(XmiWriter.OPTION_KEEP_NULL, true);
    return Failable.get(() -> source.write(dangling -> {}));
  }

  /** A generated source model as a file. Its objects move into a resource of their own. */
  public static byte[] write(List<EObject> roots) {
    XmiResource resource = newSourceResource();
    resource.getContents().addAll(roots);
    try {
      return resource.write(
          dangling -> {
            throw new IllegalStateException("an edit left a link to nothing: " + dangling);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
