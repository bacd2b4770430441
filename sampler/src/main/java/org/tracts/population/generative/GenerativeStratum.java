package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.circuit.SatSolver;
import org.tracts.collect.Lists;
import org.tracts.edit.ModelRepairer;
import org.tracts.model.Model;
import org.tracts.population.DrawGroup;
import org.tracts.population.Seeds;
import org.tracts.population.StratumSampler;
import org.tracts.sampling.SampleValidator;
import org.tracts.sampling.SamplingContext;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.suite.Status;
import org.tracts.tract.TermValue;

/**
 * Draws the models of one stratum. A draw takes a size and has the generator try it a few times;
 * failing that, the solver repairs a try; failing that, the draw takes another size. Each step
 * depends on the seed, the stratum and the draw's index alone, so the draws are independent.
 */
final class GenerativeStratum implements StratumSampler {
  private static final int TRIES = 4;
  private static final int REPAIRS = 2;

  /**
   * So many sizes are drawn from the whole range, and as many more ever closer to the witness's.
   */
  private static final int SIZES = 12;

  /** Where in the range of sizes the first look tries, with the cheap ones early. */
  private static final double[] PROBED = {0.1, 0.3, 0.02, 0.6, 1, 0, 0.2, 0.45, 0.8, 0.05};

  private record Drawn(byte[] xmi, Model judged, int size, boolean repaired) {
    Witness asWitness() {
      return new Witness(xmi, size);
    }
  }

  private record Witness(byte[] xmi, int size) {}

  private final GenerativePopulation population;
  private final SamplingContext context;
  private final String id;
  private final List<TermValue> values;
  private final Range sizes;
  private final Map<Integer, StratumProver.SizeAnswer> answers = new ConcurrentHashMap<>();

  /** How often each invariant, term or bound kept a try of the first look out. */
  private final Map<String, Integer> obstacles = new TreeMap<>();

  /** One of its models, the same for every seed, which a draw falls back on. */
  private volatile Witness witness;

  private volatile boolean solved;

  GenerativeStratum(GenerativePopulation population, String id, List<TermValue> values) {
    this.population = population;
    this.context = population.context();
    this.id = id;
    this.values = values;
    this.sizes = population.tables.types().sizes();
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public List<TermValue> values() {
    return values;
  }

  @Override
  public void probe() {
    int[] probes = probes();
    for (int n = 0;
        n < probes.length && witness == null && (n < 2 || !context.limit().isOver());
        n++) {
      int i = probes[n];
      SplittableRandom random = Seeds.of(0, id, Seeds.Purpose.WITNESS, i);
      // Of a wide range, most probes take a size at which a try is cheap.
      double span = Math.min(sizes.max() - sizes.min(), i < PROBED.length ? 200 : Range.UNBOUNDED);
      int size = sizes.min() + (int) Math.round(PROBED[i % PROBED.length] * span);
      witness =
          generator(size, random)
              .generate()
              .flatMap(
                  found -> {
                    found.unmet().forEach(name -> obstacles.merge(name, 1, Integer::sum));
                    return found.rootsIfMet();
                  })
              .flatMap(roots -> judged(roots, size, false))
              .map(Drawn::asWitness)
              .orElse(null);
    }
  }

  /** Where the solver has seen all small models, a few tries do, at sizes that it has not seen. */
  private int[] probes() {
    if (sizes.isEmpty() || !population.prover.isRefuted(values)) {
      return IntStream.range(0, sizes.isEmpty() ? 0 : 2 * PROBED.length).toArray();
    }
    return population.prover.coversScope() ? new int[] {0, 1} : new int[] {3, 4, PROBED.length + 4};
  }

  @Override
  public Status decide() {
    if (witness != null) {
      return Status.FEASIBLE;
    }
    if (sizes.isEmpty()) {
      return Status.INFEASIBLE;
    }
    Classifier.Search search = population.prover.search(values);
    solved = search.solution().isPresent();
    witness =
        search
            .solution()
            .flatMap(found -> judged(found.roots(), Arrays.stream(found.counts()).sum(), true))
            .map(Drawn::asWitness)
            .orElse(null);
    boolean empty = search.answer() == SatSolver.Answer.UNSATISFIABLE && !liesPastBins();
    return witness != null ? Status.FEASIBLE : empty ? Status.INFEASIBLE : Status.UNKNOWN;
  }

  /** Such a stratum is not explained, so nothing else would show that the proof is too narrow. */
  private boolean liesPastBins() {
    return IntStream.range(0, values.size())
        .anyMatch(
            i ->
                values.get(i).equals(TermValue.UNDEFINED)
                    && population.prover.mayBeUndefinedUnseen(context.tract().terms().get(i)));
  }

  @Override
  public String whyUndecided() {
    String generator =
        obstacles.isEmpty()
            ? "the generator found no model"
            : "the generator found no model, mostly for "
                + Collections.max(obstacles.entrySet(), Map.Entry.comparingByValue()).getKey();
    if (solved && context.tract().scope().given().isPresent()) {
      return generator
          + ". The solver does not see scope.given, which may rule out such models. If it does, change it, or state what it implies as an invariant.";
    }
    if (population.prover.mayHaveLarger(values) || solved) {
      return generator
          + ", and the solver could neither find one nor rule out the whole scope. Narrow the scope, or choose scope.values that fit.";
    }
    return generator
        + ", and "
        + (context.limit().wasReached()
            ? OUT_OF_TIME
            : "the solver ran out of budget. Raise --solver-budget, or narrow the scope.");
  }

  @Override
  public List<DrawGroup> schedule(int draws, int threads) {
    int size =
        Math.min(Math.max(1, draws / DrawGroup.LEAST_GROUPS), DrawGroup.batchSize(sizes.max()));
    return Lists.map(
        Lists.partition(Lists.tabulate(draws, index -> index), size),
        batch -> new Group(this, batch));
  }

  private record Group(GenerativeStratum stratum, List<Integer> draws) implements DrawGroup {
    @Override
    public Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink) {
      List<Integer> own = Lists.filter(draws, wanted::contains);
      List<Drawn> drawn =
          stratum.drawAll(
              Lists.map(
                  own, index -> stratum.new Pending(attempt -> stratum.random(index, attempt))));
      sink.accept(
          Lists.tabulate(
              own.size(), i -> new Judged(own.get(i), drawn.get(i).xmi(), drawn.get(i).judged())));
      return new Outcome(Map.of(), Lists.filter(drawn, Drawn::repaired).size());
    }

    /** A try that fails is passed on too, if it has a model: it is as much work. */
    @Override
    public void drawUnjudged(Consumer<List<EObject>> sink) {
      List<ModelGenerator> generators = new ArrayList<>();
      for (int index : draws) {
        SplittableRandom random = stratum.random(index, 0);
        generators.add(stratum.generator(stratum.size(0, random), random));
      }
      ModelGenerator.generateAll(generators)
          .forEach(found -> found.ifPresent(result -> sink.accept(result.model().roots())));
    }
  }

  private SplittableRandom random(int index, int attempt) {
    return Seeds.of(context.seed(), id, Seeds.Purpose.GENERATION, index, attempt);
  }

  @Override
  public Draw drawAnother(long key) {
    Drawn drawn =
        drawAll(
                List.of(
                    new Pending(
                        attempt ->
                            Seeds.of(context.seed(), id, Seeds.Purpose.REDRAW, key, attempt))))
            .get(0);
    return new Draw(drawn.xmi(), drawn.repaired());
  }

  /** Makes one try for each draw that has no model yet, until all have one. */
  private List<Drawn> drawAll(List<Pending> all) {
    for (List<Pending> open = Lists.filter(all, Pending::isOpen);
        !open.isEmpty();
        open = Lists.filter(open, Pending::isOpen)) {
      List<Optional<List<EObject>>> tries = generateAll(open);
      Iterator<SampleValidator.Validation> validations =
          context
              .validator()
              .validateAll(tries.stream().flatMap(Optional::stream).toList(), values)
              .iterator();
      for (int i = 0; i < open.size(); i++) {
        Pending draw = open.get(i);
        draw.endTry(tries.get(i).flatMap(roots -> accepted(validations.next(), draw.size, false)));
      }
    }
    return Lists.map(all, draw -> draw.drawn);
  }

  /** The roots of the tries that met all, without their drafts, which would fill the heap. */
  private List<Optional<List<EObject>>> generateAll(List<Pending> draws) {
    List<Optional<ModelGenerator.Result>> results =
        ModelGenerator.generateAll(
            Lists.map(draws, draw -> generator(draw.size, draw.random.split())));
    for (int i = 0; i < draws.size(); i++) {
      if (draws.get(i).isRepairable()) {
        results.get(i).ifPresent(draws.get(i).broken::add);
      }
    }
    return Lists.map(results, result -> result.flatMap(ModelGenerator.Result::rootsIfMet));
  }

  /** A draw on its way through its sizes, and through the tries of each. */
  private final class Pending {
    private final IntFunction<SplittableRandom> ofAttempt;
    private final List<ModelGenerator.Result> broken = new ArrayList<>();
    private int attempt;
    private SplittableRandom random;
    private int size;
    private int tries;
    private Drawn drawn;

    Pending(IntFunction<SplittableRandom> ofAttempt) {
      this.ofAttempt = ofAttempt;
      takeSize();
    }

    boolean isOpen() {
      return drawn == null;
    }

    boolean isRepairable() {
      return size <= ModelRepairer.MAX_OBJECTS;
    }

    private void takeSize() {
      broken.clear();
      tries = 0;
      while (attempt < 2 * SIZES) {
        random = ofAttempt.apply(attempt);
        size = size(attempt++, random);
        // Whether another draw has met this size changes only how soon it is given up.
        if (!answers.containsKey(size) || !answers.get(size).proof()) {
          return;
        }
      }
      drawn =
          new Drawn(witness.xmi(), context.validator().read(witness.xmi()), witness.size(), true);
    }

    void endTry(Optional<Drawn> found) {
      if (found.isPresent() || ++tries == TRIES) {
        drawn =
            found
                .or(() -> isRepairable() ? repair(broken, size, random) : Optional.empty())
                .orElse(null);
        if (drawn == null) {
          takeSize();
        }
      }
    }
  }

  private int size(int attempt, SplittableRandom random) {
    if (attempt < SIZES) {
      return population.tables.grammar().drawSize(sizes, random);
    }
    int radius = (sizes.max() - sizes.min()) >> (attempt - SIZES + 1);
    Range near = sizes.within(new Range(witness.size() - radius, witness.size() + radius));
    return random.nextInt(near.min(), near.max() + 1);
  }

  /**
   * The solver changes little of the closest tries, or else fills in object counts that it finds.
   */
  private Optional<Drawn> repair(
      List<ModelGenerator.Result> broken, int size, SplittableRandom random) {
    if (!answers.containsKey(size)) {
      answers.put(size, population.prover.search(values, size));
    }
    StratumProver.SizeAnswer answer = answers.get(size);
    if (answer.refuted()) {
      return Optional.empty();
    }
    // A new one, since a solver's answers depend on what it was asked before.
    ModelRepairer repairer =
        new ModelRepairer(context.tract(), values, context.encodings(), random);
    broken.sort(Comparator.comparingInt(result -> result.unmet().size()));
    for (ModelGenerator.Result result : broken.subList(0, Math.min(REPAIRS, broken.size()))) {
      Optional<Drawn> drawn =
          repairer
              .repair(new Model(result.model().roots()), result.model()::isGiven)
              .flatMap(roots -> judged(roots, size, true));
      if (drawn.isPresent()) {
        return drawn;
      }
    }
    return answer.counts().flatMap(repairer::invent).flatMap(roots -> judged(roots, size, true));
  }

  private ModelGenerator generator(int size, SplittableRandom random) {
    return new ModelGenerator(
        context.tract(),
        values,
        population.tables.types(),
        population.tables.grammar(),
        size,
        random);
  }

  private Optional<Drawn> judged(List<EObject> roots, int size, boolean repaired) {
    return accepted(context.validator().validate(roots, values), size, repaired);
  }

  private Optional<Drawn> accepted(
      SampleValidator.Validation validation, int size, boolean repaired) {
    if (witness == null) {
      validation.objections().keySet().forEach(name -> obstacles.merge(name, 1, Integer::sum));
    }
    return Optional.of(new Drawn(validation.xmi(), validation.model(), size, repaired))
        .filter(drawn -> validation.objections().isEmpty());
  }
}
