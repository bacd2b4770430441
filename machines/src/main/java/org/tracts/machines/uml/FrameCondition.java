package org.tracts.machines.uml;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.machines.term.Apply;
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

  SmtTerm equate(SymbolicCollection left, SymbolicCollection right) {
    boolean leftIsRead = left.size().refs().stream().noneMatch(ref -> ref.version() == 1);
    if (lone(left).isEmpty() && leftIsRead && lone(right).isPresent()) {
      return equate(right, left);
    }
    SmtTerm equation = left.is(right);
    lone(left).ifPresent(variable -> equations.put(equation, variable));
    return equation;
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
