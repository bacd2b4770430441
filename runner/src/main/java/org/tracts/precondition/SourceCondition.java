package org.tracts.precondition;

import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.tracts.ocl.Expression;
import org.tracts.ocl.print.Formula;

/** A Boolean expression about an object of a class. Equal ones are one instance. */
final class SourceCondition {
  final EClass context;
  final Formula formula;

  /** Empty if OCL refuses it, as it may what was read off ATL, which checks no types. */
  final Optional<Expression> parsed;

  SourceCondition(EClass context, Formula formula, Optional<Expression> parsed) {
    this.context = context;
    this.formula = formula;
    this.parsed = parsed;
  }
}
