package org.tracts.atl.mutation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;

/** Conditions on a run of the original. Where one is in doubt, it holds. */
final class ReachConditions {
  static final Predicate<Footprint> ALWAYS = footprint -> true;

  private final Map<Span, Integer> probes = new HashMap<>();

  ReachConditions(AtlProgram metered) {
    for (int i = 0; i < metered.probes().size(); i++) {
      Probe probe = metered.probes().get(i);
      if (probe.kind() == Probe.Kind.EXPRESSION || probe.kind() == Probe.Kind.RULE) {
        probes.put(probe.span(), i);
      }
    }
  }

  Predicate<Footprint> evaluated(Expr expression) {
    return evaluated(expression, ALWAYS);
  }

  /** {@code otherwise} serves for text that the compiler folds into what surrounds it. */
  Predicate<Footprint> evaluated(Expr expression, Predicate<Footprint> otherwise) {
    return hit(expression.span(), otherwise);
  }

  /** The rule fired, or one that extends it did. */
  Predicate<Footprint> fired(Rule rule) {
    return hit(rule.span(), ALWAYS);
  }

  /** An input holds an object of one of the classes, whether or not any rule matched it. */
  static Predicate<Footprint> holds(List<EClass> types) {
    return footprint ->
        footprint.classes().stream()
            .anyMatch(present -> types.stream().anyMatch(type -> type.isSuperTypeOf(present)));
  }

  private Predicate<Footprint> hit(Span span, Predicate<Footprint> otherwise) {
    Integer probe = probes.get(span);
    return probe == null ? otherwise : footprint -> footprint.coverage().get(probe);
  }
}
