package org.tracts.scope;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.tracts.input.Limit;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;

/**
 * The bounds that the search keeps to: those that the tract declares and that no example breaks. A
 * default bound does not bind it, except that a class which stands in a container in every draw
 * does so here too.
 */
public final class SearchBounds {
  /** In a list of values, it leaves the search free to use others. */
  public static final String OTHERS = "(others)";

  private static final String VALUES = "scope.values.";
  private static final String LINKS = "scope.links.";

  private final Scope scope;
  private final Set<String> declaredKeys = new HashSet<>();

  /** {@code examples} are the valid ones. */
  public SearchBounds(Scope sampled, List<Model> examples) {
    Metamodel metamodel = sampled.metamodel();
    Set<String> broken = new HashSet<>();
    examples.forEach(example -> broken.addAll(keys(sampled, example)));
    DeclaredScope all = sampled.declared();
    all.values().keySet().stream()
        .filter(member -> all.values().get(member).isOpen())
        .forEach(member -> broken.add(VALUES + member.name(metamodel)));
    boolean rootsHold = broken.stream().noneMatch(key -> key.startsWith("scope.roots"));
    DeclaredScope kept =
        new DeclaredScope(
            all.position(),
            unbroken(all.objects(), sampled::objectsKey, broken),
            all.total().filter(total -> !broken.contains("scope.total")),
            rootsHold ? all.roots() : Map.of(),
            unbroken(all.values(), member -> VALUES + member.name(metamodel), broken),
            unbroken(all.links(), member -> LINKS + member.name(metamodel), broken),
            all.acyclic().stream()
                .filter(member -> !broken.contains("scope.acyclic." + member.name(metamodel)))
                .toList(),
            all.ignored(),
            all.shares(),
            all.given().filter(given -> !broken.contains("scope.given")));
    kept.values().keySet().forEach(member -> declaredKeys.add(VALUES + member.name(metamodel)));
    kept.links().keySet().forEach(member -> declaredKeys.add(LINKS + member.name(metamodel)));
    Range total = kept.total().orElse(new Range(1, Limit.OBJECTS.max()));
    scope =
        new Scope(
            sampled,
            kept,
            kept.roots().isEmpty() ? anyRoots(sampled, kept) : sampled.roots(),
            total,
            type -> kept.objects().getOrDefault(type, new Range(0, total.max())));
  }

  private static <K, V> Map<K, V> unbroken(
      Map<K, V> bounds, Function<K, String> key, Set<String> broken) {
    Map<K, V> left = new LinkedHashMap<>(bounds);
    left.keySet().removeIf(each -> broken.contains(key.apply(each)));
    return left;
  }

  private static List<CountBound> anyRoots(Scope sampled, DeclaredScope kept) {
    List<EClass> classes =
        Stream.of(
                sampled.roots(),
                DefaultRoots.of(sampled.metamodel(), kept, sampled.examples()),
                DefaultRoots.of(sampled.metamodel(), kept, Examples.NONE))
            .flatMap(List::stream)
            .flatMap(bound -> bound.classes().stream())
            .distinct()
            .toList();
    return List.of(new CountBound("scope.roots", classes, Range.ANY));
  }

  private static List<String> keys(Scope scope, Model model) {
    return ScopeCheck.breaches(scope, model).stream()
        .map(breach -> StringUtils.substringBefore(breach, ": "))
        .toList();
  }

  /**
   * The bounds as a scope. Its values, and the lengths of its lists of values, bind only where it
   * declares them.
   */
  public Scope scope() {
    return scope;
  }

  public boolean admits(Model model) {
    return keys(scope, model).stream()
        .allMatch(
            key ->
                (key.startsWith(VALUES) || key.startsWith(LINKS)) && !declaredKeys.contains(key));
  }
}
