package org.tracts.scope;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.graph.StronglyConnectedComponents;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.OclValues;

/** Finds the bounds of a scope that a model is outside of. */
public final class ScopeCheck {
  private static final String VALUES = "scope.values.";

  /** The first thing that breaks a bound, how many do, and whether they all only lack something. */
  private record Breach(String first, int times, boolean lack) {}

  private ScopeCheck() {}

  private static void add(Map<String, Breach> found, String key, Supplier<String> what) {
    add(found, key, what, false);
  }

  private static void add(
      Map<String, Breach> found, String key, Supplier<String> what, boolean lack) {
    found.compute(
        key,
        (same, known) ->
            known == null
                ? new Breach(what.get(), 1, lack)
                : new Breach(
                    known.lack() && !lack ? what.get() : known.first(),
                    known.times() + 1,
                    known.lack() && lack));
  }

  /**
   * One line for each broken bound, with its key, the first thing that breaks it, and how many more
   * do.
   */
  public static Set<String> breaches(Scope scope, Model model) {
    return lines(find(scope, model));
  }

  /** Those that stay whatever is added to a partial model. */
  public static Set<String> excesses(Scope scope, Model partial) {
    Map<String, Breach> found = find(scope, partial);
    found.values().removeIf(Breach::lack);
    return lines(found);
  }

  private static Map<String, Breach> find(Scope scope, Model model) {
    Map<String, Breach> found = new LinkedHashMap<>();
    Metamodel metamodel = scope.metamodel();
    Map<EClass, Integer> counts = new HashMap<>();
    Map<EClass, Integer> roots = new LinkedHashMap<>();
    for (EObject object : model.objects()) {
      counts.merge(object.eClass(), 1, Integer::sum);
      if (object.eContainer() == null) {
        roots.merge(object.eClass(), 1, Integer::sum);
      }
      if (scope.objects(object.eClass()) == null) {
        add(
            found,
            "scope.objects",
            () -> "the metamodel has no class " + object.eClass().getName());
      } else {
        features(scope, object, found);
      }
    }
    count(() -> "scope.total", model.objects().size(), scope.total(), found);
    for (EClass type : scope.classes()) {
      int count = counts.getOrDefault(type, 0);
      if (!scope.objects(type).contains(count)) {
        count(() -> scope.objectsKey(type), count, scope.objects(type), found);
      }
    }
    scope.sums().forEach(bound -> count(bound::name, sum(bound, counts), bound.range(), found));
    scope.roots().forEach(bound -> count(bound::name, sum(bound, roots), bound.range(), found));
    scope.roots().forEach(bound -> bound.classes().forEach(roots::remove));
    roots
        .keySet()
        .forEach(
            type ->
                add(
                    found,
                    "scope.roots",
                    () -> "a " + type.getName() + " stands without a container"));
    Lists.filter(scope.acyclic(), member -> hasCycle(member, model))
        .forEach(
            member ->
                add(found, "scope.acyclic." + member.name(metamodel), () -> "there is a cycle"));
    scope
        .declared()
        .given()
        .flatMap(given -> given.missingFrom(model))
        .ifPresent(lacked -> add(found, "scope.given", () -> "it lacks " + Model.describe(lacked)));
    return found;
  }

  private static Set<String> lines(Map<String, Breach> found) {
    Set<String> lines = new LinkedHashSet<>();
    found.forEach(
        (key, breach) ->
            lines.add(
                key
                    + ": "
                    + breach.first()
                    + (breach.times() == 1
                        ? ""
                        : String.format(Locale.ROOT, ", and %,d more", breach.times() - 1))));
    return lines;
  }

  /**
   * The same for a model that may have been drawn from the default values of another release: every
   * value is allowed where the tract gives none.
   */
  public static List<String> breachesOfStored(Scope scope, Model model) {
    List<String> given =
        scope.declared().values().keySet().stream()
            .map(member -> VALUES + member.name(scope.metamodel()) + ": ")
            .toList();
    return breaches(scope, model).stream()
        .filter(line -> !line.startsWith(VALUES) || given.stream().anyMatch(line::startsWith))
        .toList();
  }

  private static void features(Scope scope, EObject object, Map<String, Breach> found) {
    EClass type = object.eClass();
    for (Scope.FeatureBounds bounds : scope.features(type)) {
      EStructuralFeature feature = bounds.feature();
      if (bounds.values() == null
          && bounds.entries().min() == 0
          && (!feature.isMany() && bounds.entries().max() > 0
              || bounds.entries().max() == Range.UNBOUNDED)) {
        continue;
      }
      List<?> values = Features.values(object, feature);
      if (!bounds.entries().contains(values.size())) {
        count(() -> scope.linksKey(type, feature), values.size(), bounds.entries(), found);
      }
      if (feature instanceof EAttribute attribute) {
        for (Object value :
            attribute.isMany() ? values : Collections.singletonList(object.eGet(attribute))) {
          if (!bounds.values().admits(value)) {
            String key =
                scope
                    .writtenValuesKey(type, attribute, any -> true)
                    .orElse(VALUES + Features.name(attribute));
            add(
                found,
                key,
                () -> OclValues.show(value) + " is not among the values",
                !object.eIsSet(attribute));
          }
        }
      }
    }
  }

  private static int sum(CountBound bound, Map<EClass, Integer> counts) {
    int sum = 0;
    for (EClass type : bound.classes()) {
      sum += counts.getOrDefault(type, 0);
    }
    return sum;
  }

  private static void count(
      Supplier<String> key, int count, Range range, Map<String, Breach> found) {
    if (!range.contains(count)) {
      add(found, key.get(), () -> count + " is outside " + range, count < range.min());
    }
  }

  private static boolean hasCycle(ClassFeature member, Model model) {
    Set<EObject> objects = model.instances(member.type());
    Function<EObject, List<EObject>> targets =
        object ->
            Features.values(object, member.feature()).stream()
                .filter(objects::contains)
                .map(EObject.class::cast)
                .toList();
    return !StronglyConnectedComponents.of(List.copyOf(objects), targets).isEmpty();
  }
}
