package org.tracts.model;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.tracts.input.Position;

/** What a resource that was read from a file knows beyond its objects. */
public interface ModelResource {
  /** Where the element stands in the file. */
  Position position(EObject element);

  /** Where a character of some OCL stands; empty if the file has to be searched for it. */
  default Optional<Position> position(EmbeddedOcl ocl, int index) {
    return Optional.empty();
  }

  /** What the file said that the objects cannot show, such as two values where one fits. */
  default List<Conformance.Fault> flaws() {
    return List.of();
  }

  /** Tells it that one of its objects has a new ID. */
  default void idsChanged() {}
}
