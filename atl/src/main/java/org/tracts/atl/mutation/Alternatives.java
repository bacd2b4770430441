package org.tracts.atl.mutation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.model.Classifiers;

/** The few classes, features, helpers and literals that could be mistaken for a given one. */
final class Alternatives {
  private static final int MOST_CLASSES = 3;
  private static final int MOST_OTHERS = 2;

  private final AtlProgram program;
  private final List<EClassifier> classifiers;
  private final List<Helper> helpers;

  Alternatives(AtlProgram metered) {
    program = metered;
    // The inputs' come first, since expressions mostly read those.
    classifiers =
        program.module().metamodelNames().stream()
            .flatMap(name -> program.metamodels().get(name).all().stream())
            .distinct()
            .toList();
    helpers = program.units().stream().flatMap(unit -> unit.helpers().stream()).toList();
  }

  Optional<EClass> eClass(TypeName type) {
    return type instanceof TypeName.OfModel named
        ? Optional.ofNullable(program.metamodels().get(named.metamodel().text()))
            .flatMap(metamodel -> metamodel.find(named.name().text()))
            .filter(EClass.class::isInstance)
            .map(EClass.class::cast)
        : Optional.empty();
  }

  boolean hasSubclasses(EClass type) {
    return classes().anyMatch(other -> other.getESuperTypes().contains(type));
  }

  /** A superclass, a subclass and a sibling, and then further ones, of those that fit. */
  List<EClass> relatives(TypeName.OfModel named, Predicate<EClass> fits) {
    return eClass(named).map(type -> nearest(named, type, fits, Stream.of())).orElse(List.of());
  }

  /** The same, made up with any other classes of its package. */
  List<EClass> others(TypeName.OfModel named, Predicate<EClass> fits) {
    Function<EClass, Stream<EClass>> beside =
        type -> classes().filter(other -> other.getEPackage() == type.getEPackage());
    return eClass(named)
        .map(type -> nearest(named, type, fits, beside.apply(type)))
        .orElse(List.of());
  }

  private List<EClass> nearest(
      TypeName.OfModel named, EClass type, Predicate<EClass> fits, Stream<EClass> rest) {
    Classifiers metamodel = program.metamodels().get(named.metamodel().text());
    Predicate<EClass> usable =
        other ->
            other != type
                && metamodel.find(other.getName()).orElse(null) == other
                && fits.test(other);
    List<EClass> parents = type.getESuperTypes();
    List<List<EClass>> kinds =
        Stream.of(
                parents.stream(),
                classes().filter(other -> other.getESuperTypes().contains(type)),
                classes().filter(other -> !Collections.disjoint(other.getESuperTypes(), parents)))
            .map(kind -> kind.filter(usable).toList())
            .toList();
    return Stream.of(
            kinds.stream().flatMap(kind -> kind.stream().limit(1)),
            kinds.stream().flatMap(List::stream),
            rest.filter(usable))
        .flatMap(part -> part)
        .distinct()
        .limit(MOST_CLASSES)
        .toList();
  }

  /** The class that is navigated: the certain one, or else the first that declares the feature. */
  Optional<EClass> owner(Expr.Navigation navigation) {
    String name = navigation.property().text();
    Optional<EClass> known = program.classOf(navigation.source());
    if (known.isPresent() && known.get().getEStructuralFeature(name) != null) {
      return known;
    }
    return helpers.stream()
            .anyMatch(helper -> helper.isAttribute() && helper.name().text().equals(name))
        ? Optional.empty()
        : classes()
            .filter(type -> known.map(wide -> wide.isSuperTypeOf(type)).orElse(true))
            .filter(
                type -> type.getEStructuralFeatures().contains(type.getEStructuralFeature(name)))
            .findFirst();
  }

  Optional<EStructuralFeature> feature(Expr expression) {
    return expression instanceof Expr.Navigation navigation
        ? owner(navigation).map(type -> type.getEStructuralFeature(navigation.property().text()))
        : Optional.empty();
  }

  /** The other features of a class with the same type, and as many values. */
  static List<String> features(EClass owner, String name, Predicate<EStructuralFeature> fits) {
    EStructuralFeature feature = owner.getEStructuralFeature(name);
    return owner.getEAllStructuralFeatures().stream()
        .filter(other -> feature != null && other != feature)
        .filter(other -> other.getEType() == feature.getEType())
        .filter(other -> other.isMany() == feature.isMany())
        .filter(fits)
        .limit(MOST_OTHERS)
        .map(EStructuralFeature::getName)
        .toList();
  }

  /** The other helpers with the same context and signature, but for the one that holds the name. */
  List<String> helpers(Name name, boolean isAttribute) {
    List<Helper> alike = helpers.stream().filter(one -> one.isAttribute() == isAttribute).toList();
    Set<String> signatures =
        alike.stream()
            .filter(helper -> helper.name().text().equals(name.text()))
            .map(Alternatives::signature)
            .collect(Collectors.toSet());
    return alike.stream()
        .filter(helper -> signatures.contains(signature(helper)))
        .filter(helper -> !encloses(helper.span(), name.span()))
        .map(helper -> helper.name().text())
        .filter(other -> !other.equals(name.text()))
        .distinct()
        .limit(MOST_OTHERS)
        .toList();
  }

  private static boolean encloses(Span outer, Span inner) {
    return outer.file().equals(inner.file())
        && outer.start() <= inner.start()
        && inner.end() <= outer.end();
  }

  private static String signature(Helper helper) {
    return helper.context().map(Alternatives::written).orElse("")
        + helper.parameters().stream().map(parameter -> written(parameter.type())).toList()
        + written(helper.type());
  }

  private static String written(TypeName type) {
    return type instanceof TypeName.BuiltIn builtIn
        ? builtIn.name() + builtIn.arguments().stream().map(Alternatives::written).toList()
        : type.toString();
  }

  /** The literals that follow this one in its enumeration, going round. */
  List<String> literals(String name) {
    for (EClassifier classifier : classifiers) {
      if (classifier instanceof EEnum type && type.getEEnumLiteral(name) != null) {
        List<EEnumLiteral> literals = new ArrayList<>(type.getELiterals());
        Collections.rotate(literals, -literals.indexOf(type.getEEnumLiteral(name)));
        return literals.stream().skip(1).limit(MOST_OTHERS).map(EEnumLiteral::getName).toList();
      }
    }
    return List.of();
  }

  /** A constant that an attribute can hold, as ATL text. */
  static List<String> constants(EStructuralFeature feature) {
    if (!(feature instanceof EAttribute)) {
      return List.of();
    }
    if (feature.getEType() instanceof EEnum type && !type.getELiterals().isEmpty()) {
      EEnumLiteral last = type.getELiterals().get(type.getELiterals().size() - 1);
      return List.of("#" + MutantCollector.quoted(last.getName()));
    }
    return Stream.of("mutant", 1, 1.0, true)
        .filter(feature.getEType()::isInstance)
        .limit(1)
        .map(value -> value instanceof String ? "'" + value + "'" : value.toString())
        .toList();
  }

  private Stream<EClass> classes() {
    return classifiers.stream().filter(EClass.class::isInstance).map(EClass.class::cast);
  }
}
