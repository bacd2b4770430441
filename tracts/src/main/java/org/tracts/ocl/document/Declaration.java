package org.tracts.ocl.document;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.input.BadInputException;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;

/** One thing that an OCL file or annotation says about a class. */
sealed interface Declaration {
  OclText text();

  /** The classes that it can name. */
  Namespace namespace();

  EClassifier context();

  /** What has a name in verdicts, and can be skipped. It is empty if the user gave none. */
  sealed interface Constraint extends Declaration {
    Side side();

    String name();
  }

  record Invariant(
      OclText text,
      Namespace namespace,
      EClassifier context,
      Side side,
      String name,
      Optional<Message> message,
      List<Token> body)
      implements Constraint {}

  /** An invariant with a fault in its heading, its context or its characters. */
  record BrokenInvariant(
      OclText text,
      Namespace namespace,
      EClassifier context,
      Side side,
      String name,
      BadInputException error)
      implements Constraint {}

  /** A {@code def}. An attribute has no parameter list, and an empty type is to be inferred. */
  record Helper(
      OclText text,
      Namespace namespace,
      EClassifier context,
      boolean isStatic,
      Token name,
      Optional<List<Parameter>> parameters,
      List<Token> type,
      List<Token> body)
      implements Declaration {}

  /**
   * The derivation of a feature, or the body of an operation, that the metamodel declares.
   *
   * @param initial whether it is the {@code init} of a derived feature, which yields to a
   *     derivation
   */
  record Implementation(
      OclText text,
      Namespace namespace,
      EClassifier context,
      ETypedElement member,
      List<String> parameters,
      boolean initial,
      List<Token> body)
      implements Declaration {
    /** The expression that gives the value. UML writes a body as {@code result = value}. */
    List<Token> value() {
      boolean condition =
          body.size() > 2
              && body.get(0).is("result")
              && body.get(1).is("=")
              && !parameters.contains("result")
              && !(context instanceof EClass type
                  && type.getEStructuralFeature("result") != null
                  && givesBoolean());
      return condition ? body.subList(2, body.size()) : body;
    }

    /** Only then could {@code result = value} compare a feature of that name. */
    private boolean givesBoolean() {
      return member.getEType() == null
          || String.valueOf(member.getEType().getInstanceClassName())
              .matches("boolean|java.lang.Boolean");
    }
  }

  /**
   * A {@code def}, derivation or body with a fault in its heading, its context or its characters.
   */
  record BrokenDefinition(
      OclText text,
      Namespace namespace,
      EClassifier context,
      boolean isHelper,
      String name,
      BadInputException error)
      implements Declaration {}

  /** Text that is no declaration at all. */
  record Stray(OclText text, Namespace namespace, EClassifier context, BadInputException error)
      implements Declaration {}

  record Parameter(String name, List<Token> type) {}

  record Message(OclText text, List<Token> tokens) {}
}
