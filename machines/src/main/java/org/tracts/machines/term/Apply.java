package org.tracts.machines.term;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** An operation that could not be folded. {@link SmtOperator#of} makes it. */
public record Apply(SmtOperator operator, List<SmtTerm> operands, Sort sort) implements SmtTerm {
  public SmtTerm operand(int index) {
    return operands.get(index);
  }

  public boolean comparesNumbers() {
    return operator.compares() && operand(0).sort().isNumber();
  }

  public boolean hasRealOperand() {
    return operands.stream().anyMatch(operand -> operand.sort().equals(Sort.REAL));
  }

  SmtTerm with(UnaryOperator<SmtTerm> change) {
    List<SmtTerm> changed = new ArrayList<>(operands);
    changed.replaceAll(change);
    return ConstantFolding.apply(operator, changed);
  }
}
