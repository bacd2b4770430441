package org.tracts.tract;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EGenericType;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.input.Digest;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Submodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Invariant;
import org.tracts.scope.DeclaredScope;
import org.tracts.scope.Examples;

/**
 * A digest of what decides a tract's valid models and strata. It is taken from what the files mean,
 * so that line endings, comments and the folder they are in leave it as it is.
 */
final class InputsHash {
  private final List<String> parts = new ArrayList<>();

  private InputsHash() {}

  /** Of a corpus it takes only that there is one; a stored suite is held against its counts. */
  static String of(
      Contract source,
      DeclaredScope scope,
      List<Term> terms,
      boolean corpus,
      Definitions definitions) {
    InputsHash hash = source(source, definitions);
    Metamodel metamodel = source.metamodel();
    for (Term term : terms) {
      hash.parts.add(term.name() + term.values());
      term.probabilities().entrySet().stream()
          .filter(given -> !corpus)
          .map(Map.Entry::toString)
          .sorted()
          .forEach(hash.parts::add);
      definitions.reachable(term.expression()).forEach(body -> hash.parts.add(body.words()));
    }
    Set<String> bounds = new TreeSet<>(Set.of("total " + scope.total()));
    scope
        .objects()
        .forEach((type, range) -> bounds.add("objects " + metamodel.name(type) + " " + range));
    scope
        .roots()
        .forEach((type, range) -> bounds.add("roots " + metamodel.name(type) + " " + range));
    scope
        .values()
        .forEach(
            (member, values) ->
                bounds.add(
                    "values "
                        + member.name(metamodel)
                        + values.describe()
                        + (values.learns() ? Examples.VALUES : "")));
    scope
        .links()
        .forEach((member, range) -> bounds.add("links " + member.name(metamodel) + " " + range));
    scope.acyclic().forEach(member -> bounds.add("acyclic " + member.name(metamodel)));
    scope.ignored().forEach(member -> bounds.add("ignore " + member.name(metamodel)));
    scope
        .shares()
        .forEach((type, share) -> bounds.add("shares " + metamodel.name(type) + " " + share));
    scope.given().ifPresent(given -> bounds.add("given " + given.digest()));
    hash.parts.addAll(bounds);
    if (corpus) {
      hash.parts.add("weights corpus");
    }
    return hash.digest();
  }

  /** The same for the valid sources alone. */
  static String ofSource(Tract tract) {
    return source(tract.source(), tract.definitions()).digest();
  }

  private static InputsHash source(Contract source, Definitions definitions) {
    InputsHash hash = new InputsHash();
    hash.addMetamodel(source.metamodel());
    for (Invariant invariant : source.all()) {
      hash.parts.add(source.metamodel().name(invariant.context()));
      definitions.reachable(invariant.written()).forEach(body -> hash.parts.add(body.words()));
    }
    return hash;
  }

  /** The same for what the results are held against. */
  static String ofChecks(Tract tract) {
    InputsHash hash = new InputsHash();
    for (Contract target : tract.target().stream().toList()) {
      hash.addMetamodel(target.metamodel());
      target.acceptors().forEach(acceptor -> hash.parts.addAll(acceptor.settings()));
      target.ignored().forEach(member -> hash.parts.add(member.name(target.metamodel())));
      tract.definitions().held().stream()
          .filter(feature -> target.metamodel().contains(feature.getEContainingClass()))
          .flatMap(feature -> tract.definitions().candidates(feature).stream())
          .map(derivation -> ((Definition.Body) derivation).expression())
          .flatMap(start -> tract.definitions().reachable(start).stream())
          .forEach(body -> hash.parts.add(body.words()));
    }
    for (Invariant check : tract.checks()) {
      hash.parts.add(check.name() + " " + check.context().getName());
      tract.definitions().reachable(check.written()).forEach(body -> hash.parts.add(body.words()));
    }
    return hash.digest();
  }

  private String digest() {
    return Digest.of(parts);
  }

  private void addMetamodel(Metamodel metamodel) {
    metamodel.packages().forEach(this::addPackage);
    for (EClass type :
        metamodel.submodels().isEmpty() ? List.<EClass>of() : metamodel.concreteClasses()) {
      parts.add(metamodel.name(type));
      type.getEAllReferences().stream()
          .filter(link -> Submodel.mayCross(type, link))
          .forEach(link -> parts.add(link.getName()));
    }
  }

  private void addPackage(EPackage pack) {
    parts.add(pack.getNsURI());
    for (EClassifier classifier : pack.getEClassifiers()) {
      parts.add(classifier.getName() + " " + classifier.getInstanceClassName());
      if (classifier instanceof EEnum type) {
        type.getELiterals()
            .forEach(literal -> parts.add(literal.getName() + "=" + literal.getLiteral()));
      } else if (classifier instanceof EClass type) {
        parts.add(
            Metamodel.isConcrete(type)
                + " "
                + type.getESuperTypes().stream().map(EClass::getName).toList());
        type.getEStructuralFeatures().forEach(feature -> addFeature(type, feature));
        addTypeArguments(type);
      }
    }
  }

  /** A class that has none adds nothing. */
  private void addTypeArguments(EClass type) {
    Stream.of(
            type.getEGenericSuperTypes().stream()
                .flatMap(parent -> parent.getETypeArguments().stream()),
            type.getETypeParameters().stream()
                .flatMap(parameter -> parameter.getEBounds().stream()),
            type.getEReferences().stream()
                .flatMap(reference -> reference.getEGenericType().getETypeArguments().stream()))
        .flatMap(arguments -> arguments)
        .forEach(argument -> parts.add(describe(argument)));
  }

  private static String describe(EGenericType type) {
    return (type.getETypeParameter() == null ? type.getERawType() : type.getETypeParameter())
            .getName()
        + type.getETypeArguments().stream().map(InputsHash::describe).toList();
  }

  private void addFeature(EClass type, EStructuralFeature feature) {
    parts.add(
        feature.getName()
            + " "
            + feature.getEType().getName()
            + " "
            + feature.getLowerBound()
            + ".."
            + feature.getUpperBound()
            + " "
            + List.of(feature.isOrdered(), feature.isUnique(), Features.isStored(type, feature))
            + feature.getDefaultValueLiteral());
    if (feature instanceof EReference reference) {
      parts.add(
          reference.isContainment()
              + " "
              + (reference.getEOpposite() == null ? "" : reference.getEOpposite().getName()));
      reference.getEKeys().forEach(key -> parts.add(key.getName()));
    } else {
      parts.add("id " + ((EAttribute) feature).isID());
    }
  }
}
