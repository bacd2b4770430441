package org.tracts.ocl;

import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EcoreFactory;

/**
 * A Boolean expression that must hold of every object of a class. It stands for all five kinds of
 * constraint in a tract.
 *
 * @param name unique in its tract
 * @param side the model whose objects are the context
 * @param message what to tell the user where it does not hold
 * @param written the whole expression, of which the body and the message may be a tuple's parts
 * @param negated whether it is turned round: some object must break it, as in a counterexample
 */
public record Invariant(
    String name,
    EClass context,
    Side side,
    Expression body,
    Optional<Expression> message,
    Expression written,
    boolean negated) {
  public Invariant negation() {
    return new Invariant(name, context, side, body, message, written, !negated);
  }

  /** Whether it is stated once about the model as a whole, and not of each object of a class. */
  public boolean isAboutWholeModel() {
    return context.eResource() == null;
  }

  /** A context that belongs to no metamodel, and has one instance in every model. */
  public static EClass wholeModel(String name) {
    EClass type = EcoreFactory.eINSTANCE.createEClass();
    type.setName(name);
    EcoreFactory.eINSTANCE.createEPackage().getEClassifiers().add(type);
    return type;
  }
}
