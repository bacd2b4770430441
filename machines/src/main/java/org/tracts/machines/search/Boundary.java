package org.tracts.machines.search;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;

/**
 * A boundary value: one comparison decides a guard or precondition by the least amount.
 *
 * @param offset -1, 0 or 1: the left side just under, on or just over the right. Unless it is
 *     {@code exact}, 0 is true and 1 is false
 * @param exact whether it asks for a distance, and not only for a truth value
 */
record Boundary(SmtTerm decision, Apply comparison, String text, int offset, boolean exact) {
  /** The least difference between reals that a test relies on. */
  private static final Constant MARGIN = Constant.of(new BigDecimal("0.001"));

  /** Of the comparisons that the model has words for. One in an iterator counts once. */
  static List<Boundary> of(Edge edge, Map<SmtTerm, String> words) {
    List<Boundary> boundaries = new ArrayList<>();
    for (SmtTerm taken : edge.terms(Clause.Kind.DECISION)) {
      SmtTerm decision =
          taken instanceof Apply apply && apply.operator() == SmtOperator.NOT ? taken.not() : taken;
      Set<String> iterated = new HashSet<>();
      for (SmtTerm part : new LinkedHashSet<>(decision.parts())) {
        String text =
            part.sort().equals(Sort.BOOLEAN)
                ? words.get(part.map(ref -> new Ref(ref.variable(), 0)))
                : null;
        if (text != null
            && part instanceof Apply comparison
            && (comparison.refs().stream().noneMatch(ref -> ref.variable().isSlot())
                || iterated.add(text))) {
          offsets(comparison)
              .forEach(
                  offset ->
                      boundaries.add(
                          new Boundary(
                              decision, comparison, text, offset, comparison.comparesNumbers())));
        }
      }
    }
    return boundaries;
  }

  static Stream<Apply> comparisons(SmtTerm term) {
    return term.parts().stream()
        .filter(Apply.class::isInstance)
        .map(Apply.class::cast)
        .filter(Apply::comparesNumbers)
        .distinct();
  }

  private static List<Integer> offsets(Apply comparison) {
    if (!comparison.comparesNumbers()) {
      return List.of(0, 1);
    }
    if (comparison.hasRealOperand()) {
      return List.of(0, -1, 1);
    }
    return switch (comparison.operator()) {
      case LESS, AT_LEAST -> List.of(0, -1);
      case GREATER, AT_MOST -> List.of(0, 1);
      default -> List.of(0, -1, 1);
    };
  }

  /**
   * The same truth value at any distance, for where other conditions forbid the boundary itself.
   */
  Boundary loosened() {
    boolean holds =
        exact
            ? comparison.operator().of(Constant.of(offset), Constant.of(0)).equals(Constant.TRUE)
            : offset == 0;
    return new Boundary(decision, comparison, text, holds ? 0 : 1, false);
  }

  String side() {
    return exact
        ? List.of("just below", "on", "just above").get(offset + 1)
        : String.valueOf(offset == 0);
  }

  String purpose() {
    return exact
        ? "Put " + text + " " + side() + " its boundary"
        : "Make " + text + " " + side() + " where it alone decides";
  }

  /** None for a test of membership. */
  List<SmtTerm> operands() {
    return comparison.operator().compares() ? comparison.operands() : List.of();
  }

  SmtTerm condition() {
    SmtTerm decides =
        SmtOperator.UNEQUAL.of(
            decision.replace(comparison, Constant.TRUE),
            decision.replace(comparison, Constant.FALSE));
    if (!exact) {
      return (offset == 0 ? comparison : comparison.not()).and(decides);
    }
    SmtTerm gap = SmtOperator.MINUS.of(comparison.operand(0), comparison.operand(1));
    SmtTerm at =
        offset == 0 || !comparison.hasRealOperand()
            ? gap.is(Constant.of(offset))
            : SmtOperator.TIMES
                .of(gap, Constant.of(offset))
                .within(MARGIN, SmtOperator.PLUS.of(MARGIN, MARGIN));
    return at.and(decides);
  }

  /** That two reals are too far apart for rounding to swap them. */
  static SmtTerm clearOf(SmtTerm left, SmtTerm right) {
    return SmtOperator.AT_LEAST
        .of(SmtOperator.MINUS.of(left, right), MARGIN)
        .or(SmtOperator.AT_LEAST.of(SmtOperator.MINUS.of(right, left), MARGIN));
  }
}
