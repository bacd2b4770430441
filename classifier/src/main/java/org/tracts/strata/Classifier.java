package org.tracts.strata;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClass;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.SatSolver;
import org.tracts.circuit.Slot;
import org.tracts.collect.Lists;
import org.tracts.encoding.Encoding;
import org.tracts.encoding.EncodingCache;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.ocl.Expression;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.Atom;
import org.tracts.universe.ConstraintSink;
import org.tracts.universe.Universe;

/** The questions about a tract's strata that take a solver over its whole scope. */
public final class Classifier {
  /**
   * What the solver says of a stratum.
   *
   * @param solution present if the answer is that there is one
   * @param certain whether no filter has a say on that solution, so that the judge must accept it
   */
  public record Search(SatSolver.Answer answer, Optional<Solution> solution, boolean certain) {}

  /**
   * The strata with a solution, in the order found.
   *
   * @param complete whether the solver proved that there are no others
   */
  public record Strata(Map<List<TermValue>, Search> found, boolean complete) {}

  /** Enough objects of a class to see what becomes of an invariant. */
  private static final int PROBE_OBJECTS = 10;

  /** Past this effort on one circuit, no further preferred query is encoded. */
  private static final long PREFERRED_WORK = 1_000_000;

  /** Making a gate and its clauses takes about as long as so many propagations. */
  private static final long PROPAGATIONS_PER_GATE = 20;

  private static final int SMALL = 4;
  private static final int SHARE_FOR_SIDE_QUESTIONS = 10;

  private final Tract tract;
  private final EncodingCache cache;
  private final long budget;

  /** {@code budget} is in conflicts, for each question. */
  public Classifier(Tract tract, EncodingCache cache, long budget) {
    this.tract = tract;
    this.cache = cache;
    this.budget = budget;
  }

  /** Looks among small models first, where most strata are found, and then in the whole scope. */
  public Strata strata() {
    Map<List<TermValue>, Search> found = new LinkedHashMap<>();
    ModelFinder small =
        ModelFinder.within(tract, cache, budget / SHARE_FOR_SIDE_QUESTIONS + 1, SMALL);
    findMore(small, found);
    long defined =
        found.keySet().stream().filter(values -> !values.contains(TermValue.UNDEFINED)).count();
    LongStream sizes = tract.terms().stream().mapToLong(term -> term.values().size());
    boolean allDefined =
        tract.terms().stream().noneMatch(Term::isOpen)
            && defined == sizes.reduce(1, Math::multiplyExact);
    if (allDefined && termsThatMayBeUndefined().isEmpty()) {
      return new Strata(found, true);
    }
    ModelFinder whole =
        ModelFinder.of(tract, cache, allDefined ? budget / SHARE_FOR_SIDE_QUESTIONS + 1 : budget);
    // The rules that ended the search among small models are likely to end this one too.
    whole.encode(small.encoded());
    return new Strata(found, findMore(whole, found));
  }

  /**
   * Finds a model, reads its terms, blocks those values with a clause and asks again, until none is
   * left.
   */
  private boolean findMore(ModelFinder finder, Map<List<TermValue>, Search> found) {
    List<TermDecoder> decoders =
        tract.terms().stream().map(term -> new TermDecoder(finder, term)).toList();
    Consumer<List<TermValue>> ruleOut =
        values -> {
          int[] differs = new int[values.size()];
          Arrays.setAll(differs, i -> decoders.get(i).is(values.get(i)) ^ 1);
          finder.solver().require(differs);
        };
    found.keySet().forEach(ruleOut);
    SatSolver.Answer answer = finder.solve(List.of());
    for (; answer == SatSolver.Answer.SATISFIABLE; answer = finder.solve(List.of())) {
      List<TermValue> values = decoders.stream().map(TermDecoder::value).toList();
      found.put(values, witness(finder, () -> finder.stratum(values)));
      Limit.STRATA.check(found.size(), Position.of(tract.file()));
      ruleOut.accept(values);
    }
    return answer == SatSolver.Answer.UNSATISFIABLE;
  }

  /** Looks in one stratum, among the models of a given size if there is one. */
  public Search search(List<TermValue> stratum, OptionalInt total) {
    ModelFinder finder = ModelFinder.of(tract, cache, budget);
    List<Integer> assumed = new ArrayList<>(finder.stratum(stratum));
    total.ifPresent(objects -> assumed.add(finder.total(objects)));
    SatSolver.Answer answer = finder.solve(assumed);
    return answer == SatSolver.Answer.SATISFIABLE
        ? witness(finder, () -> assumed)
        : new Search(answer, Optional.empty(), false);
  }

  /**
   * Looks for a model on which a query holds, with at most so many objects of each class.
   *
   * @param preferred groups of further queries, each met too if it can be with those before it
   * @param spent hears the effort, in the solver's propagations
   */
  public Optional<Solution> satisfying(
      Expression query,
      List<List<Expression>> preferred,
      ToIntFunction<EClass> most,
      LongConsumer spent) {
    ModelFinder finder = ModelFinder.over(tract, cache, budget, most);
    Gates gates = finder.universe().circuit().gates();
    TermValue holds = new TermValue.Truth(true);
    Function<Expression, Integer> literal =
        one ->
            finder.watched(
                finder.encoding().mayBe(new Term("query", one, List.of(holds), Map.of()), holds));
    List<Integer> assumed = new ArrayList<>(List.of(literal.apply(query)));
    Optional<Solution> found = Optional.empty();
    if (finder.solve(assumed) == SatSolver.Answer.SATISFIABLE) {
      found = witness(finder, () -> assumed).solution();
      for (List<Expression> group : Lists.filter(preferred, some -> !some.isEmpty())) {
        List<Integer> more = new ArrayList<>();
        for (int i = 0; i < group.size() && gates.work() < PREFERRED_WORK; i++) {
          more.add(literal.apply(group.get(i)));
        }
        if (finder.solve(Lists.concat(assumed, more)) == SatSolver.Answer.SATISFIABLE) {
          assumed.addAll(more);
          found = witness(finder, () -> assumed).solution();
        }
      }
    }
    spent.accept(PROPAGATIONS_PER_GATE * gates.size() + finder.solver().propagations());
    return found;
  }

  /** The last solution, or if filters have a say on some models, one on which they have none. */
  private static Search witness(ModelFinder finder, Supplier<List<Integer>> assumed) {
    Solution first = finder.solution();
    Gates gates = finder.universe().circuit().gates();
    BooleanValue ruledOut = Gates.FALSE;
    // A class that the solver meets on the way may bring doubts of its own.
    for (BooleanValue doubt = gates.any(finder.encoding().doubts().values());
        doubt != ruledOut;
        doubt = gates.any(finder.encoding().doubts().values())) {
      ruledOut = doubt;
      if (finder.solve(
              Stream.concat(assumed.get().stream(), Stream.of(finder.watched(doubt) ^ 1)).toList())
          != SatSolver.Answer.SATISFIABLE) {
        return new Search(SatSolver.Answer.SATISFIABLE, Optional.of(first), false);
      }
    }
    return new Search(
        SatSolver.Answer.SATISFIABLE,
        Optional.of(ruledOut == Gates.FALSE ? first : finder.solution()),
        true);
  }

  /**
   * For each of the scope's classes, bounds that every model of a stratum keeps. The solver
   * tightens them for the classes that OCL speaks of.
   */
  public List<Range> bounds(List<TermValue> stratum) {
    ModelFinder finder = ModelFinder.of(tract, cache, budget);
    finder.stratum(stratum).forEach(finder.solver()::require);
    Set<EClass> mentioned = MentionedFeatures.of(tract).classes();
    return tract.scope().classes().stream()
        .map(type -> mentioned.contains(type) ? bounds(finder, type) : tract.scope().objects(type))
        .toList();
  }

  private Range bounds(ModelFinder finder, EClass type) {
    Range range = tract.scope().objects(type);
    List<Integer> exists =
        finder.universe().layout().atoms().stream()
            .filter(atom -> atom.type() == type)
            .map(atom -> finder.watched(finder.universe().exists(atom)))
            .toList();
    int min = range.min();
    while (min < exists.size()
        && finder.solve(List.of(exists.get(min) ^ 1)) == SatSolver.Answer.UNSATISFIABLE) {
      min++;
    }
    // Doubling finds a class that has few objects quickly, and asks little about one that has many.
    for (int max = min; max < exists.size(); max = 2 * max + 1) {
      SatSolver.Answer answer = finder.solve(List.of(exists.get(max)));
      if (answer != SatSolver.Answer.SATISFIABLE) {
        return new Range(min, answer == SatSolver.Answer.UNSATISFIABLE ? max : range.max());
      }
    }
    return new Range(min, range.max());
  }

  /** The terms that, by their form, might be undefined on some model. */
  public List<Term> termsThatMayBeUndefined() {
    ModelFinder finder = tract.terms().isEmpty() ? null : ModelFinder.of(tract, cache, budget);
    return tract.terms().stream()
        .filter(term -> finder.encoding().mayBe(term, TermValue.UNDEFINED) != Gates.FALSE)
        .toList();
  }

  /** The invariants and terms that are left to the judge on some models, each with the reason. */
  public Map<String, Encoding.Doubt> filters() {
    if (tract.source().all().isEmpty() && tract.terms().isEmpty()) {
      return Map.of();
    }
    Scope scope = tract.scope();
    int[] most =
        scope.classes().stream()
            .mapToInt(type -> Math.min(scope.objects(type).max(), PROBE_OBJECTS))
            .toArray();
    Universe universe = Universe.open(scope, most, scope::values);
    Encoding encoding = new Encoding(tract, cache, universe, ConstraintSink.IGNORED);
    int[] peers = universe.layout().peers();
    encoding.encodeInvariants(
        universe.layout().atoms().stream().filter(atom -> peers[atom.index()] < 0).toList());
    tract.terms().forEach(term -> encoding.mayBe(term, TermValue.UNDEFINED));
    return encoding.reasons();
  }

  /** A stratum's solutions in the solver's order, each ruled out once found, until none is left. */
  public Supplier<Optional<Solution>> solutions(List<TermValue> stratum) {
    ModelFinder finder = ModelFinder.of(tract, cache, budget);
    List<Integer> assumed = finder.stratum(stratum);
    Circuit circuit = finder.universe().circuit();
    SatSolver solver = finder.solver();
    return () -> {
      while (finder.solve(assumed) == SatSolver.Answer.SATISFIABLE) {
        Set<Integer> present = finder.present().map(Atom::index).collect(Collectors.toSet());
        Predicate<Slot.Role> counts =
            role ->
                role.kind() == Slot.Kind.EXISTS
                    || role.kind() != Slot.Kind.RANK && present.contains(role.object());
        List<Slot> slots =
            Lists.filter(
                circuit.slots(), slot -> counts.test(slot.role()) && slot.options().size() > 1);
        if (slots.stream().allMatch(solver::reads)) {
          Solution solution = finder.solution();
          solver.require(
              slots.stream()
                  .flatMapToInt(slot -> Arrays.stream(slot.inputs()))
                  .map(node -> 2 * node + (solver.holds(2 * node) ? 1 : 0))
                  .toArray());
          return Optional.of(solution);
        }
        slots.forEach(slot -> circuit.bits(slot).forEach(finder::watched));
      }
      return Optional.empty();
    };
  }
}
