package org.tracts.model;

import org.eclipse.emf.common.util.URI;

/** The file of a source model that was made here, and not read. */
public final class SourceXmi {
  private SourceXmi() {}

  /**
   * An empty resource that writes null beside a default as {@code xsi:nil}. A target does not,
   * since the transformation's own EMF would leave it out, and the default would come back.
   */
  public static XmiResource newResource() {
    // A relative name keeps references to other files absolute.
    XmiResource resource = new XmiResource(URI.createURI("model.xmi"));
    resource.getDefaultSaveOptions().put(XmiWriter.OPTION_KEEP_NULL, true);
    return resource;
  }
}
