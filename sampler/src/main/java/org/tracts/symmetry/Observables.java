package org.tracts.symmetry;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.Position;

/** What a tract's OCL can tell apart, besides classes and links. It errs towards too much. */
final class Observables {
  /** The features whose order it reads. */
  final Set<EStructuralFeature> orders = new HashSet<>();

  /** Each is all that flows into one test for equality. */
  final Set<Flow> comparisons = new HashSet<>();

  /** For each attribute whose values it does more with than test them for equality, where. */
  final Map<EAttribute, Supplier<Position>> inspected = new HashMap<>();

  /** Where it first depends on the order of the objects in the file. */
  Optional<Supplier<Position>> fileOrder = Optional.empty();

  /** Where it first reads a feature that is chosen at run time, and so may be any. */
  Optional<Supplier<Position>> reflection = Optional.empty();

  void order(Flow flow, Supplier<Position> where) {
    orders.addAll(flow.orders());
    if (flow.fileOrdered() && fileOrder.isEmpty()) {
      fileOrder = Optional.of(where);
    }
  }

  void inspect(Flow flow, Supplier<Position> where) {
    flow.attributes().forEach(attribute -> inspected.putIfAbsent(attribute, where));
  }
}
