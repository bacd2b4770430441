package org.tracts.tract;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Invariant;
import org.tracts.scope.ClassFeature;

/**
 * What a tract says of the models on one side.
 *
 * @param invariants the OCL inside the metamodel, then the files under {@code invariants}
 * @param constraints what this tract assumes of the source, or promises of the target
 * @param ignored the features whose multiplicity is not checked
 * @param unchecked the invariants that the metamodel declares with no OCL, as {@code Class::name}
 * @param skipped the names of the constraints that the tract lists under {@code skip}
 * @param acceptors the commands that must accept a target of text
 */
public record Contract(
    Metamodel metamodel,
    List<Invariant> invariants,
    List<Invariant> constraints,
    List<ClassFeature> ignored,
    List<String> unchecked,
    List<String> skipped,
    List<Acceptor> acceptors) {
  public Contract(
      Metamodel metamodel,
      List<Invariant> invariants,
      List<Invariant> constraints,
      List<ClassFeature> ignored,
      List<String> unchecked,
      List<String> skipped) {
    this(metamodel, invariants, constraints, ignored, unchecked, skipped, List.of());
  }

  public List<Invariant> all() {
    return constraints.isEmpty() ? invariants : Lists.concat(invariants, constraints);
  }
}
