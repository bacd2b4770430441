package org.tracts.machines.uml;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.SymbolicCollection;

/** Infers the frame of a postcondition: what it changes. Everything else keeps its value. */
final class FrameCondition {
  /**
   * The equations of collections that have a lone variable on one side, which their terms do not
   * show.
   */
  private final Map<SmtTerm, DataVariable> equations = new HashMap<>();

  private final Map<SmtTerm, SmtTerm> slotBySlot = new HashMap<>();

  SmtTerm equate(SymbolicCollection left, SymbolicCollection right) {
    boolean leftIsRead = left.size().refs().stream().noneMatch(ref -> ref.version() == 1);
    if (lone(left).isEmpty() && leftIsRead && lone(right).isPresent()) {
      return equate(right, left);
    }
    SmtTerm equation = left.is(right);
    lone(left)
        .ifPresent(
            variable -> {
              equations.put(equation, variable);
              SmtTerm assignment = left.isSlotBySlot(right);
              if (!left.ordered()
                  && assignment.refs().stream()
                      .allMatch(
                          ref ->
                              ref.variable().isInput() || ref.variable().whole().equals(variable))
                  && right.entries().stream()
                      .allMatch(entry -> isBefore(entry.present()) && isBefore(entry.value()))) {
                slotBySlot.put(equation, assignment);
              }
            });
    return equation;
  }

  private static boolean isBefore(SmtTerm term) {
    return term.refs().stream().allMatch(ref -> ref.version() == 0);
  }

  /**
   * Where one equation alone says what a Set or Bag becomes, its slots may as well be filled in the
   * order of the other side. That spares the solver all their permutations.
   */
  List<Condition> withoutSymmetry(List<Condition> post) {
    List<SmtTerm> conjuncts =
        post.stream().flatMap(condition -> conjuncts(condition.term())).toList();
    UnaryOperator<SmtTerm> assigned =
        conjunct ->
            slotBySlot.containsKey(conjunct)
                    && conjuncts.stream()
                            .filter(
                                other ->
                                    other.refs().stream()
                                        .anyMatch(
                                            ref ->
                                                ref.version() == 1
                                                    && ref.variable()
                                                        .whole()
                                                        .equals(equations.get(conjunct))))
                            .count()
                        == 1
                ? slotBySlot.get(conjunct)
                : conjunct;
    return Lists.map(
        post,
        condition ->
            conjuncts(condition.term()).noneMatch(slotBySlot::containsKey)
                ? condition
                : new Condition(
                    condition.text(),
                    conjuncts(condition.term()).map(assigned).reduce(Constant.TRUE, SmtTerm::and)));
  }

  Stream<SmtTerm> conjuncts(SmtTerm term) {
    return term instanceof Apply both
            && both.operator() == SmtOperator.AND
            && !equations.containsKey(term)
        ? both.operands().stream().flatMap(this::conjuncts)
        : Stream.of(term);
  }

  private static Optional<DataVariable> lone(SymbolicCollection side) {
    return side.size() instanceof Ref size
            && size.version() == 1
            && size.variable().isSize()
            && side.equals(SymbolicCollection.of(size))
        ? Optional.of(size.variable())
        : Optional.empty();
  }

  /** Leaves out what is only read: in a condition, or beside a lone variable that it defines. */
  Stream<DataVariable> written(SmtTerm post) {
    if (equations.containsKey(post)) {
      return Stream.of(equations.get(post));
    }
    if (post instanceof Apply apply) {
      SmtOperator operator = apply.operator();
      if (operator == SmtOperator.AND || operator == SmtOperator.OR) {
        return apply.operands().stream().flatMap(this::written);
      }
      if (operator == SmtOperator.IF
          || operator == SmtOperator.IMPLIES
          || operator == SmtOperator.GIVEN) {
        return apply.operands().stream().skip(1).flatMap(this::written);
      }
      if (operator.compares()) {
        for (SmtTerm side : apply.operands()) {
          if (side instanceof Ref ref && ref.version() == 1) {
            return Stream.of(ref.variable());
          }
          if (side.refs().stream().anyMatch(ref -> ref.version() == 1)) {
            break;
          }
        }
      }
    }
    return post.refs().stream().filter(ref -> ref.version() == 1).map(Ref::variable);
  }
}
