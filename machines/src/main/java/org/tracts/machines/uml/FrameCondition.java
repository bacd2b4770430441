package org.tracts.machines.uml;

import java.util.stream.Stream;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;

/** Infers the frame of a postcondition: what it changes. Everything else keeps its value. */
final class FrameCondition {
  private FrameCondition() {}

  /** Leaves out what is only read: in a condition, or beside a lone variable that it defines. */
  static Stream<DataVariable> written(SmtTerm post) {
    if (post instanceof Apply apply) {
      SmtOperator operator = apply.operator();
      if (operator == SmtOperator.AND || operator == SmtOperator.OR) {
        return apply.operands().stream().flatMap(FrameCondition::written);
      }
      if (operator == SmtOperator.IF || operator == SmtOperator.IMPLIES) {
        return apply.operands().stream().skip(1).flatMap(FrameCondition::written);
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
