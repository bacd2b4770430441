package org.tracts.diagnosis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Metamodel;
import org.tracts.ocl.eval.ViolationCause;
import org.tracts.results.ObjectDiagram;

/**
 * What the judge saw of one violation.
 *
 * @param feature the one that does not conform, if that is the violation
 * @param causes why the constraint fails, if that is
 */
record ViolationEvidence(
    EObject violator, Optional<EStructuralFeature> feature, List<ViolationCause> causes) {
  Function<EObject, ObjectDiagram.Role> roles() {
    Set<EObject> involved = Stream.concat(chosen(), compared()).collect(Collectors.toSet());
    return object ->
        object == violator
            ? ObjectDiagram.Role.VIOLATING
            : involved.contains(object) ? ObjectDiagram.Role.INVOLVED : ObjectDiagram.Role.NONE;
  }

  /**
   * The names of one side's features that were read: 1 if the failure is in the value, else less.
   */
  Map<String, Double> featuresRead(Metamodel side) {
    Map<String, Double> weights = new HashMap<>();
    feature.ifPresent(wrong -> weights.put(wrong.getName(), 1.0));
    for (ViolationCause cause : causes) {
      cause.reads().stream()
          .filter(read -> side.contains(read.object().eClass()))
          .map(read -> read.feature().getName())
          .forEach(name -> weights.merge(name, cause.isInnermost() ? 1 : 0.5, Math::max));
    }
    return weights;
  }

  /** The objects for which an iterator's body failed. */
  Stream<EObject> chosen() {
    return causes.stream().filter(cause -> !cause.isInnermost()).flatMap(ViolationCause::objects);
  }

  /** The objects among the operands of the innermost parts. */
  Stream<EObject> compared() {
    return causes.stream().filter(ViolationCause::isInnermost).flatMap(ViolationCause::objects);
  }
}
