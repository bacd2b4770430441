package org.tracts.strata;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.circuit.SatSolver;
import org.tracts.collect.Lists;
import org.tracts.encoding.EncodingCache;
import org.tracts.model.Features;
import org.tracts.ocl.Invariant;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Domain;
import org.tracts.scope.Scope;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * Explains empty strata. A conflict is a minimal unsatisfiable core: a set of invariants, terms,
 * bounds and multiplicities that no model meets, while without any one of them some model does. A
 * lifted bound on objects or values gives way by a margin, not without end, so a bound stays in
 * where the margin may have been too small.
 */
public final class ConflictExplainer {
  private static final int MARGIN = 2;
  private static final int LARGEST_SIZE = 40;
  private static final long BUDGET_PER_ITEM = 5_000;

  private static final int MAX_UNDECIDED = 4;

  /** The most that a second look offers: objects of one class, in all, and a number's size. */
  private static final int MOST_OF_A_CLASS = 32;

  private static final int MOST_OBJECTS = 100;
  private static final int LARGEST_VALUE = 1 << 20;

  /** More bounds on objects than this are named as one. */
  private static final int MOST_NAMED = 3;

  private final Tract tract;
  private final EncodingCache cache;
  private final long budget;
  private final ToIntFunction<EClass> offered;
  private final BiFunction<EClass, EAttribute, Domain> widerValues;
  private final ModelFinder wide;
  private final Supplier<ModelFinder> narrow;
  private final Map<Set<String>, List<String>> known = new LinkedHashMap<>();

  public ConflictExplainer(Tract tract, EncodingCache cache, long budget) {
    this.tract = tract;
    this.cache = cache;
    this.budget = Math.min(budget, BUDGET_PER_ITEM);
    MentionedFeatures mentioned = MentionedFeatures.of(tract);
    long size =
        mentioned.sizes().stream().filter(number -> number < LARGEST_SIZE).reduce(0L, Math::max);
    Set<EClass> counted = mentioned.classes();
    int most = (int) Math.min(size + 1, LARGEST_SIZE * 4L / Math.max(1, counted.size()));
    ToIntFunction<EClass> allowed = type -> tract.scope().objects(type).max();
    this.narrow =
        () -> ModelFinder.liftable(tract, cache, this.budget, allowed, tract.scope()::values);
    Map<ClassFeature, Domain> domains = new HashMap<>();
    this.offered =
        type ->
            Math.max(tract.scope().objects(type).max() + MARGIN, counted.contains(type) ? most : 0);
    this.widerValues =
        (type, attribute) ->
            domains.computeIfAbsent(
                new ClassFeature(type, attribute),
                member -> tract.scope().widerValues(type, attribute));
    this.wide = ModelFinder.liftable(tract, cache, this.budget, offered, widerValues);
  }

  /** A conflict that rules out the stratum; with no term values, one that rules out every model. */
  public List<String> explain(List<TermValue> stratum) {
    // An expression may be too large to encode over the wider values, and then proves nothing.
    Optional<List<String>> conflict = explain(wide, stratum);
    if (conflict.isPresent()) {
      return conflict.get();
    }
    List<String> terms = Lists.tabulate(stratum.size(), i -> item(tract, i, stratum));
    List<String> all = Lists.concat(terms, Lists.map(tract.source().all(), Invariant::name));
    return Lists.concat(explain(narrow.get(), stratum).orElse(all), List.of("scope"));
  }

  /** The indexes of the terms that a conflict names. */
  static List<Integer> termsIn(Collection<String> conflict, Tract tract, List<TermValue> stratum) {
    return IntStream.range(0, stratum.size())
        .filter(i -> conflict.contains(item(tract, i, stratum)))
        .boxed()
        .toList();
  }

  private static String item(Tract tract, int term, List<TermValue> stratum) {
    return tract.terms().get(term).name() + " = " + stratum.get(term);
  }

  private Optional<List<String>> explain(ModelFinder finder, List<TermValue> stratum) {
    Map<String, Integer> terms = new LinkedHashMap<>();
    List<Integer> literals = finder.stratum(stratum);
    for (int i = 0; i < stratum.size(); i++) {
      terms.put(item(tract, i, stratum), literals.get(i));
    }
    for (Map.Entry<Set<String>, List<String>> earlier : known.entrySet()) {
      if (terms.keySet().containsAll(earlier.getKey())) {
        return Optional.of(earlier.getValue());
      }
    }
    SatSolver.Answer answer = finder.solve(literals);
    if (answer == SatSolver.Answer.SATISFIABLE) {
      return Optional.empty();
    }
    Map<String, Integer> items = new LinkedHashMap<>(terms);
    items.putAll(finder.switches());
    Set<String> kept = new LinkedHashSet<>(items.keySet());
    keepCore(finder, answer, kept, items);
    int undecided = 0;
    // Terms are dropped first and then bounds, for a conflict that holds as widely as possible.
    Comparator<String> order =
        Comparator.comparingInt(
            name -> terms.containsKey(name) ? 0 : name.startsWith("scope.") ? 1 : 2);
    for (String name : kept.stream().sorted(order).toList()) {
      if (undecided < MAX_UNDECIDED && kept.remove(name)) {
        answer =
            finder.solve(
                terms.keySet().stream().filter(kept::contains).map(terms::get).toList(),
                kept::contains);
        if (answer != SatSolver.Answer.UNSATISFIABLE) {
          kept.add(name);
          undecided += answer == SatSolver.Answer.OUT_OF_BUDGET ? 1 : 0;
        }
        keepCore(finder, answer, kept, items);
      }
    }
    List<String> proved = items.keySet().stream().filter(kept::contains).toList();
    List<String> conflict =
        Stream.concat(proved.stream(), finder == wide ? hidden(stratum, proved) : Stream.empty())
            .distinct()
            .sorted(Comparator.comparing(name -> name.startsWith("scope.")))
            .toList();
    if (finder == wide) {
      known.put(kept.stream().filter(terms::containsKey).collect(Collectors.toSet()), conflict);
    }
    return Optional.of(conflict);
  }

  /** The bounds that the margin may have hidden from the conflict. */
  private Stream<String> hidden(List<TermValue> stratum, List<String> conflict) {
    Scope scope = tract.scope();
    ConflictDemands demands = new ConflictDemands(tract, stratum, conflict);
    long entries = demands.entries();
    int ceiling = conflict.contains("scope.total") ? scope.total().max() : Integer.MAX_VALUE;
    List<EClass> scarce =
        demands.counted().stream()
            .filter(
                type -> offered.applyAsInt(type) <= entries && offered.applyAsInt(type) < ceiling)
            .filter(type -> !conflict.contains(scope.objectsKey(type)))
            .toList();
    Map<ClassFeature, Domain> numbers = new HashMap<>();
    Set<String> testable = new LinkedHashSet<>();
    Set<String> untested = new LinkedHashSet<>();
    boolean few = entries < MOST_OF_A_CLASS && entries * scarce.size() < MOST_OBJECTS;
    if (few) {
      scarce.forEach(type -> testable.add(scope.objectsKey(type)));
    } else if (scarce.size() > MOST_NAMED) {
      untested.add("scope.objects");
    } else {
      scarce.forEach(type -> untested.add(scope.objectsKey(type)));
    }
    for (ClassFeature member : demands.computedWith()) {
      EAttribute attribute = (EAttribute) member.feature();
      String key = scope.valuesKey(member.type(), attribute).orElseThrow();
      if (!conflict.contains(key)) {
        Optional<Domain> all =
            demands.reach() > LARGEST_VALUE
                ? Optional.empty()
                : Scope.integers(member.type(), attribute, (int) demands.reach());
        all.ifPresent(domain -> numbers.put(member, domain));
        (all.isPresent() ? testable : untested).add(key);
      }
    }
    for (ClassFeature list : demands.lists()) {
      int longest =
          wide.universe().layout().lengths(list.type(), (EAttribute) list.feature()).max();
      if (longest <= entries && longest < scope.multiplicity(list.type(), list.feature()).max()) {
        untested.add(scope.linksKey(list.type(), list.feature()));
      }
    }
    if (entries > 1) {
      demands
          .repeatable()
          .forEach(
              link -> untested.add(Features.name(link.feature()) + " {drawn without repeats}"));
    }
    if (!testable.isEmpty()) {
      ModelFinder wider =
          ModelFinder.liftable(
              tract,
              cache,
              budget,
              type -> few && scarce.contains(type) ? (int) entries + 1 : offered.applyAsInt(type),
              (type, attribute) ->
                  numbers.getOrDefault(
                      new ClassFeature(type, attribute), widerValues.apply(type, attribute)));
      dropUnneeded(wider, stratum, conflict, testable);
    }
    return Stream.concat(testable.stream(), untested.stream());
  }

  private void dropUnneeded(
      ModelFinder finder, List<TermValue> stratum, List<String> conflict, Set<String> bounds) {
    List<Integer> literals = finder.stratum(stratum);
    List<Integer> assumed = Lists.map(termsIn(conflict, tract, stratum), literals::get);
    if (finder.solve(assumed, conflict::contains) == SatSolver.Answer.UNSATISFIABLE) {
      bounds.clear();
    }
    for (String bound : List.copyOf(bounds)) {
      bounds.remove(bound);
      if (bounds.isEmpty()
          || finder.solve(assumed, name -> conflict.contains(name) || bounds.contains(name))
              != SatSolver.Answer.UNSATISFIABLE) {
        bounds.add(bound);
      }
    }
  }

  private static void keepCore(
      ModelFinder finder, SatSolver.Answer answer, Set<String> kept, Map<String, Integer> items) {
    if (answer == SatSolver.Answer.UNSATISFIABLE) {
      IntPredicate used = finder.solver().core();
      kept.removeIf(name -> finder.switches().containsKey(name) && !used.test(items.get(name)));
    }
  }
}
