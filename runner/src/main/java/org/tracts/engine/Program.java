package org.tracts.engine;

import java.io.Serializable;
import java.util.List;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.input.BadInputException;

/**
 * A compiled transformation in the form that is sent to a worker. Its class lies below this
 * package, since a worker deserializes no other.
 */
public interface Program extends Serializable {
  /**
   * @throws BadInputException if it cannot be used
   */
  LoadedTransformation load(Metamodels metamodels);

  /** Whether its points and feedback tell a search enough, without a look at its targets. */
  default boolean isFullyMeasured() {
    return false;
  }

  /** The parts of it that were to have points, and cannot be measured. */
  default List<String> unmeasurable() {
    return List.of();
  }

  /** The packages whose generated classes it gets in place of dynamic objects. */
  default List<EPackage> generated() {
    return List.of();
  }
}
