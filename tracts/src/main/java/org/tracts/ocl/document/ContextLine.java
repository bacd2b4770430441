package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.ETypedElement;
import org.tracts.collect.Lists;
import org.tracts.input.Spelling;
import org.tracts.ocl.OclText;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenLists;

/**
 * A {@code context} line.
 *
 * @param variables USE's variables, or Pivot's name for {@code self}
 * @param path the class as it is written
 * @param member the feature or operation that it names, if any
 * @param parameters the names of an operation's parameters
 */
record ContextLine(
    List<Token> variables,
    List<Token> path,
    Namespace.Named named,
    Optional<Token> member,
    Optional<List<String>> parameters) {

  ContextLine(List<Token> variables, List<Token> path, Namespace.Named named) {
    this(variables, path, named, Optional.empty(), Optional.empty());
  }

  /** The member in the metamodel. Only a clause that gives it a value needs it to be there. */
  ETypedElement resolveMember(OclText text) {
    Token name = member.orElseThrow();
    List<ETypedElement> members = new ArrayList<>();
    if (named.type() instanceof EClass type) {
      members.addAll(
          parameters.isEmpty() ? type.getEAllStructuralFeatures() : type.getEAllOperations());
    }
    ETypedElement found = null;
    // A class's own member hides an inherited one, and comes after it.
    for (ETypedElement one : members) {
      boolean fits =
          !(one instanceof EOperation operation)
              || operation.getEParameters().size() == parameters.orElseThrow().size();
      found = fits && name.name().equals(one.getName()) ? one : found;
    }
    if (found == null) {
      String kind = parameters.isEmpty() ? "feature" : "operation";
      String missing =
          named.type().getName() + " has no such " + kind + " as '" + name.name() + "'";
      List<String> known = Lists.map(members, ETypedElement::getName);
      throw text.error(name.offset(), missing + Spelling.hint(name.name(), known));
    }
    return found;
  }

  /** Spells out what the variables and USE's existential invariants mean. */
  List<Token> bind(List<Token> body, boolean existential) {
    Token first = body.get(0);
    // An existential invariant has no self of its own.
    UnaryOperator<Token> rename =
        token -> existential && token.is("self") ? token.with("self_") : token;
    List<Token> bound = body.stream().map(rename).toList();
    List<Token> all = existential && variables.isEmpty() ? List.of(first.with("self")) : variables;
    for (int i = all.size() - 1; i >= 0; i--) {
      List<Token> head = new ArrayList<>();
      Token variable = rename.apply(all.get(i));
      if (i > 0 || existential) {
        head.addAll(path);
        head.addAll(
            TokenLists.of(
                first, ". allInstances ( ) -> " + (existential ? "exists (" : "forAll (")));
        boolean implicit =
            variables.isEmpty() && body.stream().noneMatch(token -> token.is("self"));
        head.addAll(implicit ? List.of() : List.of(variable, first.with("|")));
      } else if (variable.is("self")) {
        continue;
      } else {
        head.addAll(List.of(first.with("("), first.with("let"), variable));
        head.addAll(TokenLists.of(first, "= self in"));
      }
      head.addAll(bound);
      head.add(body.get(body.size() - 1).with(")"));
      bound = head;
    }
    return bound;
  }
}
