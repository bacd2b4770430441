package org.tracts.model;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;

/** The textual notations in which a metamodel may be written. */
final class Notations {
  private Notations() {}

  /** Reads the file into the set, if its name says that it is in one of them. */
  static Optional<Resource> read(Path file, ResourceSet set) {
    return file.toString().endsWith(".emf")
        ? Optional.of(Emfatic.read(file, set))
        : Optional.empty();
  }
}
