package org.tracts.ocl.print;

import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.tracts.model.Metamodel;

/**
 * An invariant as text: each object of the context that meets the premises meets the conclusion.
 */
public record Implication(EClass context, List<Formula> premises, Formula conclusion) {
  public Implication(EClass context, Formula body) {
    this(context, List.of(), body);
  }

  public Formula body() {
    return Formula.all(premises).implies(conclusion);
  }

  /** As a Complete OCL file has it, on two lines. */
  public String declaration(String name, Metamodel metamodel) {
    return "context %s\ninv %s: %s"
        .formatted(Formula.type(context, metamodel), Formula.name(name), body());
  }
}
