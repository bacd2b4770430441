package org.tracts.atl;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcorePackage;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.Classifiers;

/** Resolves type names, and infers the class of an expression where that is certain. */
final class TypeResolver {
  private static final Set<String> KEEP_ELEMENTS =
      Set.of(
          "select",
          "reject",
          "any",
          "sortedBy",
          "first",
          "last",
          "at",
          "asSequence",
          "asSet",
          "asOrderedSet",
          "asBag",
          "flatten",
          "excluding",
          "subSequence",
          "debug");

  private final Map<String, Classifiers> metamodels;
  private final Diagnostics diagnostics;
  private final Set<String> attributeHelpers = new HashSet<>();

  TypeResolver(Map<String, Classifiers> metamodels, Diagnostics diagnostics) {
    this.metamodels = metamodels;
    this.diagnostics = diagnostics;
  }

  /** An attribute helper may hide a feature, so a navigation by its name has no certain class. */
  void hideFeature(String attributeHelper) {
    attributeHelpers.add(attributeHelper);
  }

  Stream<EClassifier> classifiers() {
    return metamodels.values().stream().flatMap(metamodel -> metamodel.all().stream()).distinct();
  }

  Stream<EClass> classes() {
    return classifiers().filter(EClass.class::isInstance).map(EClass.class::cast);
  }

  boolean requireMetamodel(Name name, Diagnostic.Severity severity) {
    boolean known = metamodels.containsKey(name.text());
    if (!known) {
      diagnostics.unknown(
          severity, name, "unknown metamodel '" + name.text() + "'", metamodels.keySet().stream());
    }
    return known;
  }

  /** Finds a classifier, or reports it as unknown. */
  Optional<EClassifier> classifier(TypeName.OfModel type, Diagnostic.Severity severity) {
    if (!requireMetamodel(type.metamodel(), severity)) {
      return Optional.empty();
    }
    diagnostics.checkSpelling(type.name());
    Classifiers metamodel = metamodels.get(type.metamodel().text());
    Optional<EClassifier> found = metamodel.find(type.name().text());
    if (found.isEmpty()) {
      diagnostics.unknown(severity, type.name(), unknown(type), metamodel.names().stream());
    }
    return found;
  }

  /** Finds a class, or reports it as unknown. */
  Optional<EClass> eClass(TypeName.OfModel type, Diagnostic.Severity severity) {
    Optional<EClassifier> found = classifier(type, severity);
    if (found.isPresent() && !(found.get() instanceof EClass)) {
      diagnostics.unknown(severity, type.name(), type + " is not a class", Stream.of());
    }
    return found.filter(EClass.class::isInstance).map(EClass.class::cast);
  }

  static String unknown(TypeName.OfModel type) {
    return "unknown class " + type;
  }

  /** Warns of unknown classes in a declared type, which ATL never looks at. */
  void check(TypeName type) {
    if (type instanceof TypeName.OfModel named) {
      classifier(named, Diagnostic.Severity.WARNING);
    } else {
      ((TypeName.BuiltIn) type).arguments().forEach(this::check);
    }
  }

  /**
   * The class of an expression's value or elements. Declared types are often wrong, so they do not
   * count.
   */
  Optional<EClass> infer(Expr expression, SymbolTable symbols) {
    if (expression instanceof Expr.Reference e) {
      return symbols.find(e.name()).flatMap(local -> local.type);
    } else if (expression instanceof Expr.Navigation e
        && !attributeHelpers.contains(e.property().text())) {
      return infer(e.source(), symbols)
          .map(type -> type.getEStructuralFeature(e.property().text()))
          .map(ETypedElement::getEType)
          .flatMap(TypeResolver::asClass);
    } else if (expression instanceof Expr.Loop e && KEEP_ELEMENTS.contains(e.operation().text())) {
      return infer(e.source(), symbols);
    } else if (expression instanceof Expr.Call e) {
      if (e.operation().text().startsWith("allInstances")
          && e.source() instanceof Expr.TypeLiteral literal
          && literal.type() instanceof TypeName.OfModel type) {
        return classifier(type, Diagnostic.Severity.WARNING).flatMap(TypeResolver::asClass);
      }
      return KEEP_ELEMENTS.contains(e.operation().text())
          ? infer(e.source(), symbols)
          : Optional.empty();
    }
    return Optional.empty();
  }

  static Optional<EClass> asClass(EClassifier type) {
    return type instanceof EClass eClass && eClass != EcorePackage.Literals.EOBJECT
        ? Optional.of(eClass)
        : Optional.empty();
  }
}
