package org.tracts.model;

import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.stream.Streams;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;

/** Queries on an EMF resource. */
public final class Resources {
  private Resources() {}

  public static Path path(Resource resource) {
    return Path.of(resource.getURI().toFileString());
  }

  /** Its root packages. */
  public static List<EPackage> packages(Resource resource) {
    return List.copyOf(
        EcoreUtil.<EPackage>getObjectsByType(
            resource.getContents(), EcorePackage.Literals.EPACKAGE));
  }

  /** Its elements of one kind, at any depth. */
  public static <T> List<T> all(Resource resource, Class<T> kind) {
    return Streams.of(resource.getAllContents()).filter(kind::isInstance).map(kind::cast).toList();
  }
}
