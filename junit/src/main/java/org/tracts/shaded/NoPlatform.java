package org.tracts.shaded;

import java.util.Map;
import org.eclipse.emf.common.util.URI;

/**
 * What the build has Emfatic call in place of EMF's {@code EcorePlugin}. That method needs the
 * Eclipse runtime under its own name, which the jar does not bring.
 */
public final class NoPlatform {
  private NoPlatform() {}

  /** Outside Eclipse there are no plug-ins or projects to map. */
  public static Map<URI, URI> computePlatformURIMap(boolean targetPlatform) {
    return Map.of();
  }
}
