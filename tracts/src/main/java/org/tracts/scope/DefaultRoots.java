package org.tracts.scope;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.model.Submodel;

/** Which objects stand without a container when the scope does not say. */
final class DefaultRoots {
  private DefaultRoots() {}

  static List<CountBound> of(Metamodel metamodel, DeclaredScope declared, Examples examples) {
    return metamodel.submodels().isEmpty()
        ? of(metamodel, declared, examples, "scope.roots", type -> true)
        : metamodel.submodels().stream()
            .map(
                input ->
                    of(
                        metamodel,
                        declared,
                        examples,
                        "scope.roots of " + input.name(),
                        type -> Submodel.of(type) == input))
            .flatMap(List::stream)
            .toList();
  }

  /** For the model of the classes that are its {@code own}, with a name for a bound on them all. */
  private static List<CountBound> of(
      Metamodel metamodel,
      DeclaredScope declared,
      Examples examples,
      String name,
      Predicate<EClass> own) {
    Map<EClass, Range> given = new LinkedHashMap<>(declared.roots());
    given.keySet().removeIf(own.negate());
    if (!given.isEmpty()) {
      return Scope.bounds("scope.roots.", given, metamodel);
    }
    Function<Model, List<EClass>> rootsOf =
        model -> model.roots().stream().map(EObject::eClass).filter(own).toList();
    if (examples.models().stream().anyMatch(model -> !rootsOf.apply(model).isEmpty())) {
      List<List<EClass>> roots =
          Stream.concat(
                  examples.models().stream(), declared.given().map(GivenObjects::model).stream())
              .map(rootsOf)
              .toList();
      List<EClass> seen = roots.stream().flatMap(List::stream).distinct().toList();
      boolean single = roots.stream().allMatch(each -> each.size() <= 1);
      return List.of(new CountBound(name, seen, new Range(1, single ? 1 : Range.UNBOUNDED)));
    }
    List<EClass> classes =
        metamodel.concreteClasses().stream()
            .filter(own)
            .filter(type -> declared.objects().getOrDefault(type, Range.ANY).max() > 0)
            .toList();
    Map<EClass, Set<EClass>> parts = new HashMap<>();
    classes.forEach(type -> parts.put(type, parts(type, classes)));
    List<EClass> free =
        classes.stream()
            .filter(
                type ->
                    classes.stream()
                        .noneMatch(other -> other != type && parts.get(other).contains(type)))
            .toList();
    List<EClass> documents =
        classes.stream().filter(type -> isDocument(type) && !parts.get(type).isEmpty()).toList();
    // A wildcard could hold a document, and other free classes are types that no element has.
    if (!documents.isEmpty() && declared.objects().isEmpty()) {
      return List.of(new CountBound(name, documents, new Range(1, 1)));
    }
    if (free.isEmpty()) {
      return List.of(new CountBound(name, topCycles(classes, parts), new Range(1, 1)));
    }
    EClass only = free.get(0);
    boolean named =
        declared.objects().keySet().stream()
            .anyMatch(
                type ->
                    type == only
                        || type.isAbstract() && metamodel.concreteKindsOf(type).equals(free));
    Range each =
        free.size() == 1
                && !mustRepeat(parts.get(only), declared)
                && (!named || parts.get(only).contains(only))
            ? new Range(1, 1)
            : Range.ANY;
    return free.stream()
        .map(type -> new CountBound("scope.roots." + metamodel.name(type), List.of(type), each))
        .toList();
  }

  /** Whether all the roots stand for XML documents, which are none without an element. */
  static boolean areDocuments(List<CountBound> roots, Metamodel metamodel, DeclaredScope declared) {
    List<EClass> classes =
        metamodel.concreteClasses().stream()
            .filter(type -> declared.objects().getOrDefault(type, Range.ANY).max() > 0)
            .toList();
    List<EClass> types = roots.stream().flatMap(bound -> bound.classes().stream()).toList();
    return !types.isEmpty()
        && types.stream().allMatch(type -> isDocument(type) && !parts(type, classes).isEmpty());
  }

  private static boolean isDocument(EClass type) {
    return "".equals(EcoreUtil.getAnnotation(type, ExtendedMetaData.ANNOTATION_URI, "name"));
  }

  /** Whether the total asks for more than a root, which can hold none of its parts. */
  private static boolean mustRepeat(Set<EClass> parts, DeclaredScope declared) {
    Predicate<EClass> needsTwoContainers =
        type ->
            type.getEAllReferences().stream()
                    .filter(
                        back -> back.isContainer() && Scope.links(type, back, declared).min() > 0)
                    .count()
                > 1;
    return declared.total().filter(total -> total.min() > 1).isPresent()
        && parts.stream().allMatch(needsTwoContainers);
  }

  private static Set<EClass> parts(EClass whole, List<EClass> classes) {
    List<EReference> containments =
        whole.getEAllContainments().stream()
            .filter(reference -> Features.isStored(whole, reference))
            .toList();
    return classes.stream()
        .filter(type -> containments.stream().anyMatch(part -> Features.accepts(whole, part, type)))
        .collect(Collectors.toSet());
  }

  /** The classes that can in turn hold whatever can hold them. */
  private static List<EClass> topCycles(List<EClass> classes, Map<EClass, Set<EClass>> parts) {
    for (EClass via : classes) {
      for (EClass from : classes) {
        if (from != via && parts.get(from).contains(via)) {
          parts.get(from).addAll(parts.get(via));
        }
      }
    }
    return classes.stream()
        .filter(
            type ->
                classes.stream()
                    .allMatch(
                        other ->
                            !parts.get(other).contains(type) || parts.get(type).contains(other)))
        .toList();
  }
}
