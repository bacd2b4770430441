package org.tracts.search.symbolic;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.encoding.EncodingCache;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclText;
import org.tracts.ocl.document.OclReader;
import org.tracts.sampling.SampleValidator;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.Examples;
import org.tracts.scope.Scope;
import org.tracts.scope.SearchBounds;
import org.tracts.strata.Classifier;
import org.tracts.strata.Solution;
import org.tracts.tract.Tract;

/** Asks the solver for small valid models on which queries hold. Finding none proves nothing. */
public final class WitnessFinder {
  private static final int CONFLICTS = 3_000;
  private static final int FEW_OF_A_CLASS = 3;
  private static final int MOST_OF_A_CLASS = 8;
  private static final int MOST_OBJECTS = 80;

  /** In a metamodel with no more classes than this, invariants may draw on them all. */
  private static final int FEW_CLASSES = 20;

  private final Tract tract;
  private final SearchBounds bounds;
  private final SourceSchema schema;
  private final long budget;
  private final Map<String, Expression> parsed = new LinkedHashMap<>();
  private final List<List<Expression>> preferred;
  private final Scope scope;
  private long work;

  /** {@code wishes} are groups of conditions to meet too if that can be, the most wanted first. */
  WitnessFinder(
      Tract tract,
      SearchBounds bounds,
      SourceSchema schema,
      long budget,
      List<OclPrinter.Query> queries,
      List<List<String>> wishes) {
    this.tract = tract;
    this.bounds = bounds;
    this.schema = schema;
    this.budget = Math.min(budget, CONFLICTS);
    OclReader reader = new OclReader(tract.source().metamodel(), Optional.empty(), note -> {});
    reader.compile(Map.of());
    queries.forEach(
        query -> parse(query.text(), reader).ifPresent(tree -> parsed.put(query.text(), tree)));
    preferred =
        Lists.map(
            wishes, texts -> texts.stream().flatMap(text -> parse(text, reader).stream()).toList());
    scope =
        new Scope(
            tract.source().metamodel(),
            bounds.scope().declared(),
            Examples.NONE,
            Lists.concat(Lists.map(tract.source().all(), Invariant::body), parsed.values()),
            tract.definitions());
  }

  /** The XMI of any valid model with about as many objects of each class as this one. */
  public static Optional<byte[]> resembling(Model like, Tract tract, SearchBounds bounds) {
    Map<EClass, Integer> objects = new LinkedHashMap<>();
    like.objects().forEach(object -> objects.merge(object.eClass(), 1, Integer::sum));
    OclPrinter.Query any = new OclPrinter.Query("true", objects);
    WitnessFinder finder =
        new WitnessFinder(
            tract, bounds, new SourceSchema(bounds), CONFLICTS, List.of(any), List.of());
    return finder.find(any, finder.offered(any, FEW_OF_A_CLASS + 1));
  }

  private Optional<Expression> parse(String ocl, OclReader reader) {
    try {
      return Optional.of(
          reader.query(new OclText(ocl, offset -> Position.of(tract.file()), Dialect.PIVOT)));
    } catch (BadInputException illTyped) {
      // ATL checks no types, so OCL may refuse what it runs. The edits are left to reach it.
      return Optional.empty();
    }
  }

  /** The effort so far, in the solver's propagations. */
  long work() {
    return work;
  }

  /** The XMI of a model. It looks among the tiny ones first, which is much cheaper. */
  Optional<byte[]> find(OclPrinter.Query query) {
    Map<EClass, Integer> tiny = offered(query, FEW_OF_A_CLASS);
    Map<EClass, Integer> small = offered(query, MOST_OF_A_CLASS);
    return find(query, tiny).or(() -> small.equals(tiny) ? Optional.empty() : find(query, small));
  }

  private Optional<byte[]> find(OclPrinter.Query query, Map<EClass, Integer> offered) {
    if (!parsed.containsKey(query.text())
        || offered.values().stream().mapToInt(count -> count).sum() > MOST_OBJECTS) {
      return Optional.empty();
    }
    Tract within = tract.holding(tract.source().invariants()).drawnFrom(tract.population(), scope);
    Optional<Solution> solution;
    try {
      solution =
          new Classifier(within, new EncodingCache(), budget)
              .satisfying(
                  parsed.get(query.text()),
                  preferred,
                  type -> offered.getOrDefault(type, 0),
                  spent -> work += spent);
    } catch (BadInputException tooLarge) {
      return Optional.empty();
    }
    return solution
        .map(Solution::roots)
        .filter(roots -> bounds.admits(new Model(roots)))
        .map(roots -> new SampleValidator(within).validate(roots, List.of()))
        .filter(validation -> validation.objections().isEmpty())
        .map(SampleValidator.Validation::xmi);
  }

  /** The objects that the query speaks of, with containers and mandatory targets for them. */
  private Map<EClass, Integer> offered(OclPrinter.Query query, int most) {
    Map<EClass, Integer> counts = new LinkedHashMap<>();
    query.objects().forEach((type, count) -> counts.put(type, Math.min(count + 1, most)));
    for (EClass type : scope.classes()) {
      int least = scope.classes().size() <= FEW_CLASSES ? 2 : 0;
      int wanted =
          Math.max(Math.max(least, scope.objects(type).min()), counts.getOrDefault(type, 0));
      if (wanted > 0 && schema.kinds(type).contains(type)) {
        counts.put(type, wanted);
      }
    }
    Stream.concat(scope.roots().stream(), scope.sums().stream())
        .filter(bound -> bound.range().min() > 0 && !bound.classes().isEmpty())
        .filter(bound -> Collections.disjoint(bound.classes(), counts.keySet()))
        .forEach(bound -> counts.put(bound.classes().get(0), bound.range().min()));
    Deque<EClass> pending = new ArrayDeque<>(counts.keySet());
    while (!pending.isEmpty()) {
      EClass type = pending.remove();
      Map<EClass, Integer> needed = new LinkedHashMap<>();
      containers(type).forEach(whole -> needed.put(whole, 1));
      for (EReference link : type.getEAllReferences()) {
        int least = schema.entries(type, link).min();
        if (least > 0 && Features.isStored(type, link)) {
          simplest(link.getEReferenceType())
              .ifPresent(
                  target ->
                      needed.merge(
                          target,
                          link.isContainment() ? least * counts.get(type) : least,
                          Integer::sum));
        }
      }
      needed.forEach(
          (other, count) -> {
            int wanted = Math.min(count, MOST_OF_A_CLASS);
            if (counts.getOrDefault(other, 0) < wanted) {
              counts.put(other, wanted);
              pending.add(other);
            }
          });
    }
    counts.replaceAll(
        (type, count) ->
            Math.max(
                scope.objects(type).min(),
                Math.min(Math.min(count, MOST_OF_A_CLASS), scope.objects(type).max())));
    return counts;
  }

  /** The kind with the fewest mandatory references. */
  private Optional<EClass> simplest(EClass type) {
    return schema.kinds(type).stream()
        .min(
            Comparator.comparingLong(
                kind -> kind.getEAllReferences().stream().filter(EReference::isRequired).count()));
  }

  /** The classes on a shortest way up to a root. */
  private List<EClass> containers(EClass part) {
    Map<EClass, List<EClass>> ways = new HashMap<>(Map.of(part, List.of()));
    Deque<EClass> pending = new ArrayDeque<>(List.of(part));
    while (!pending.isEmpty()) {
      EClass next = pending.remove();
      if (scope.roots().stream().anyMatch(bound -> bound.classes().contains(next))) {
        return ways.get(next);
      }
      for (ClassFeature place : schema.places(next)) {
        if (!ways.containsKey(place.type())) {
          ways.put(place.type(), Lists.concat(ways.get(next), List.of(place.type())));
          pending.add(place.type());
        }
      }
    }
    return List.of();
  }
}
