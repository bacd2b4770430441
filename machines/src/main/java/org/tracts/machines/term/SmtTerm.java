package org.tracts.machines.term;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** An expression over exact numbers and strings, free of OCL's and the solver's types. */
public sealed interface SmtTerm extends SmtValue permits Constant, Ref, Apply {
  Sort sort();

  /** This term with each reference replaced. */
  default SmtTerm map(Function<Ref, ? extends SmtTerm> replacement) {
    if (this instanceof Apply apply) {
      return apply.with(operand -> operand.map(replacement));
    }
    return this instanceof Ref ref ? replacement.apply(ref) : this;
  }

  default SmtTerm replace(SmtTerm part, SmtTerm replacement) {
    if (equals(part)) {
      return replacement;
    }
    return this instanceof Apply apply
        ? apply.with(operand -> operand.replace(part, replacement))
        : this;
  }

  /** This term and all below it, parents first. */
  default List<SmtTerm> parts() {
    List<SmtTerm> parts = new ArrayList<>();
    collect(this, parts);
    return parts;
  }

  private static void collect(SmtTerm term, List<SmtTerm> parts) {
    parts.add(term);
    if (term instanceof Apply apply) {
      apply.operands().forEach(operand -> collect(operand, parts));
    }
  }

  default Set<Ref> refs() {
    Set<Ref> refs = new LinkedHashSet<>();
    for (SmtTerm part : parts()) {
      if (part instanceof Ref ref) {
        refs.add(ref);
      }
    }
    return refs;
  }

  default SmtTerm not() {
    return SmtOperator.NOT.of(this);
  }

  default SmtTerm and(SmtTerm other) {
    return SmtOperator.AND.of(this, other);
  }

  default SmtTerm or(SmtTerm other) {
    return SmtOperator.OR.of(this, other);
  }

  default SmtTerm is(SmtTerm other) {
    return SmtOperator.EQUAL.of(this, other);
  }

  default SmtTerm within(SmtTerm low, SmtTerm high) {
    return SmtOperator.AT_LEAST.of(this, low).and(SmtOperator.AT_MOST.of(this, high));
  }

  /** When evaluating this term divides by no zero, and all that it takes as given holds. */
  default SmtTerm defined() {
    if (!(this instanceof Apply apply)) {
      return Constant.TRUE;
    }
    SmtTerm first = apply.operand(0);
    SmtTerm last = apply.operand(apply.operands().size() - 1);
    SmtTerm rest =
        switch (apply.operator()) {
          case NOT, FLOOR, LENGTH -> Constant.TRUE;
          case GIVEN -> first.and(last.defined());
          case SUBSTRING -> apply.operand(1).defined().and(last.defined());
          case AND, IMPLIES -> first.not().or(last.defined());
          case OR -> first.or(last.defined());
          case IF -> SmtOperator.IF.of(first, apply.operand(1).defined(), last.defined());
          case DIVIDE, DIV -> last.defined().and(last.is(Constant.of(0)).not());
          default -> last.defined();
        };
    return first.defined().and(rest);
  }
}
