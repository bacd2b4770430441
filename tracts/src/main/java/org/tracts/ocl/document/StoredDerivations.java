package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.model.Metamodel;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenLists;

/**
 * What the derivation means of a feature that model files hold. A single attribute is computed, so
 * that no scope narrows its values, and what a file holds is compared with that. Links and lists
 * are drawn as any others are, with the derivation as an invariant.
 */
final class StoredDerivations {
  private StoredDerivations() {}

  /** Whether the feature, as its metamodel declares it, goes into a file. */
  static boolean isHeld(EStructuralFeature feature) {
    boolean mirrored =
        feature.isDerived() && feature instanceof EReference link && link.getEOpposite() != null;
    return feature.isChangeable() && !feature.isTransient() && !feature.isVolatile() && !mirrored;
  }

  /** Whether a held feature with these derivations is drawn, and not computed. */
  static boolean isDrawn(EStructuralFeature feature, List<Declaration.Implementation> all) {
    boolean everywhere =
        all.stream().anyMatch(one -> one.context() == feature.getEContainingClass());
    return !feature.isDerived() && !(isSingleValue(feature) && everywhere);
  }

  /** An ID must also differ from all others, which only the solver sees to. */
  static boolean isSingleValue(EStructuralFeature feature) {
    return feature instanceof EAttribute attribute && !attribute.isMany() && !attribute.isID();
  }

  /**
   * The invariant that the feature equals its derivation, which is of the given type, on the
   * objects to which no other of {@code all} applies.
   */
  static Declaration.Invariant invariant(
      Declaration.Implementation derivation,
      EClassifier type,
      List<Declaration.Implementation> all,
      Side side,
      Metamodel metamodel) {
    EStructuralFeature feature = (EStructuralFeature) derivation.member();
    EClass context = (EClass) derivation.context();
    List<Token> value = derivation.value();
    Token first = value.get(0);
    Token last = value.get(value.size() - 1);
    List<Token> tokens = new ArrayList<>();
    for (Declaration.Implementation other : all) {
      if (other.context() instanceof EClass special
          && special.getEAllSuperTypes().contains(context)) {
        tokens.addAll(TokenLists.of(first, "self . oclIsKindOf ( " + side.prefix()));
        Stream.of(metamodel.name(special).split("::"))
            .forEach(
                name -> tokens.addAll(List.of(first.with("::"), TokenLists.quoted(first, name))));
        tokens.addAll(TokenLists.of(first, ") or"));
      }
    }
    String conversion = "";
    if (feature.isMany()) {
      boolean ordered = feature.isOrdered() && OclValues.isOrdered(OclValues.kind(type));
      conversion =
          "-> as" + CollectionKind.getKind(ordered, feature.isUnique()).getName() + " ( ) ";
    }
    tokens.addAll(TokenLists.of(first, "self ."));
    tokens.add(TokenLists.quoted(first, feature.getName()));
    tokens.addAll(TokenLists.of(first, conversion + "= ("));
    tokens.addAll(value);
    tokens.addAll(TokenLists.of(last, ") " + conversion));
    return asInvariant(derivation, side, tokens);
  }

  /** A computed feature keeps its lower bound, which the solver can only see to in this way. */
  static Declaration.Invariant presence(Declaration.Implementation derivation, Side side) {
    Token first = derivation.value().get(0);
    List<Token> tokens = new ArrayList<>(TokenLists.of(first, "not self ."));
    tokens.add(TokenLists.quoted(first, derivation.member().getName()));
    tokens.addAll(TokenLists.of(first, ". oclIsUndefined ( )"));
    return asInvariant(derivation, side, tokens);
  }

  private static Declaration.Invariant asInvariant(
      Declaration.Implementation from, Side side, List<Token> body) {
    return new Declaration.Invariant(
        from.text(), from.namespace(), from.context(), side, name(from), Optional.empty(), body);
  }

  /** What a derivation is called as a constraint. */
  static String name(Declaration.Implementation derivation) {
    return derivation.context().getName() + "." + derivation.member().getName();
  }
}
