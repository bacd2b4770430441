package org.tracts.ocl;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ETypedElement;

/** One thing that an OCL file or annotation says about a class. */
sealed interface Declaration {
  OclText text();

  EClassifier context();

  /** An invariant; its name is empty if the user gave none. */
  record Invariant(
      OclText text,
      EClassifier context,
      Side side,
      String name,
      Optional<Message> message,
      List<Token> body)
      implements Declaration {}

  /** A {@code def}. An attribute has no parameter list, and an empty type is to be inferred. */
  record Helper(
      OclText text,
      EClassifier context,
      Token name,
      Optional<List<Parameter>> parameters,
      List<Token> type,
      List<Token> body)
      implements Declaration {}

  /** The derivation of a feature, or the body of an operation, that the metamodel declares. */
  record Implementation(
      OclText text,
      EClassifier context,
      ETypedElement member,
      List<String> parameters,
      List<Token> body)
      implements Declaration {
    /** The expression that gives the value. UML writes a body as {@code result = value}. */
    List<Token> value() {
      boolean condition =
          body.size() > 2
              && body.get(0).is("result")
              && body.get(1).is("=")
              && !parameters.contains("result")
              && !(context instanceof EClass type && type.getEStructuralFeature("result") != null);
      return condition ? body.subList(2, body.size()) : body;
    }
  }

  record Parameter(String name, List<Token> type) {}

  record Message(OclText text, List<Token> tokens) {}
}
