package org.tracts.mutation;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
import org.tracts.atl.mutation.Footprint;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.concurrent.Parallel;
import org.tracts.diagnosis.ObjectDiagrams;
import org.tracts.diagnosis.shrink.Shrinker;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.CompositeOracle;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.pipeline.Pipeline;
import org.tracts.pipeline.ShardRun;
import org.tracts.population.Seeds;
import org.tracts.results.ExampleResult;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Mutation;
import org.tracts.results.Mutation.Fate;
import org.tracts.results.Mutation.Killer;
import org.tracts.results.Mutation.Witness;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.ObjectDiagram.Role;
import org.tracts.search.SearchSpace;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/** Decides the fate of each mutant on the models that the original passes. Threads may share it. */
final class MutationAnalysis {

  /** A mutant is taken to be endless after so many times the original's steps, and the margin. */
  private static final int SLOWDOWN = 100;

  private static final long MARGIN_STEPS = 1_000_000;
  private static final long MOST_STEPS_OF_AN_EDIT = 100_000_000;
  private static final int MAX_DIFFERENCES = 5;

  /** A survivor's search starts from at most so many kept models, and as many others. */
  private static final int SEEDS = 12;

  /** A source, and what the original does with it. */
  private record Case(
      ModelOrigin origin,
      String path,
      WorkerRequest.Transform request,
      int objects,
      WorkerReply.Ran original,
      Footprint footprint,
      long budget) {}

  private final Tract tract;
  private final Duration shrinkBudget;
  private final OutputFolder output;
  private final MeteredAtl atl;
  private final MutantSource mutants;
  private final CompositeOracle plain;
  private final CompositeOracle comparing;
  private final List<Case> cases;

  private final TestExecutor executor;
  private final SearchSpace space;
  private final long seed;
  private final int searchEach;

  /**
   * @param original whose models are staged in {@code output}
   * @param searchEach the most runs of the search for one survivor
   */
  MutationAnalysis(
      TestExecutor executor,
      MeteredAtl atl,
      MutantSource mutants,
      Pipeline pipeline,
      ShardRun.Outcome original,
      int searchEach,
      OutputFolder output) {
    this.executor = executor;
    this.tract = executor.tract();
    this.space = SearchSpace.of(tract);
    this.seed = original.part().run().suite().seed();
    this.searchEach = searchEach;
    this.shrinkBudget = pipeline.shrinkBudget();
    this.output = output;
    this.atl = atl;
    this.mutants = mutants;
    List<Oracle> oracles = pipeline.extensions().oracles();
    this.plain = new CompositeOracle(tract.with(tract.transformation(), Optional.empty()), oracles);
    this.comparing =
        new CompositeOracle(tract.with(tract.transformation(), tract.transformation()), oracles);
    Function<String, byte[]> staged =
        path -> TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES);
    int threads = pipeline.sampling().threads();
    this.cases =
        new ArrayList<>(
            Parallel.map(
                threads,
                original.passed(),
                path ->
                    prepare(ModelOrigin.SAMPLE, path, staged.apply(path), StepBudget.unlimited())));
    cases.addAll(
        Parallel.map(
            threads,
            original.passedExamples(),
            example ->
                prepare(
                    ModelOrigin.EXAMPLE,
                    example.label(),
                    example.source(),
                    StepBudget.unlimited())));
    cases.sort(Comparator.comparingInt(Case::objects));
    // Last, so that the search is credited only with what nothing else shows.
    Parallel.map(
            threads,
            original.part().run().results().search().kept(),
            path -> searched(path, staged.apply(path)))
        .stream()
        .filter(this::passes)
        .sorted(Comparator.comparingInt(Case::objects))
        .forEach(cases::add);
  }

  /** How many models all mutants share. */
  int models() {
    return cases.size();
  }

  private Case searched(String path, byte[] source) {
    return prepare(ModelOrigin.SEARCH, path, source, new StepBudget(MOST_STEPS_OF_AN_EDIT));
  }

  /** Whether the original passes. Only a worker can run the tract's reference. */
  private boolean passes(Case source) {
    if (!judge(plain, mutants.original(), source, source.original(), source.original())
        .findings()
        .isEmpty()) {
      return false;
    }
    if (tract.reference().isEmpty()) {
      return true;
    }
    TestOutcome outcome = executor.execute(Validity.VALID, source.request());
    return outcome.findings().isEmpty() && !outcome.isUndecided();
  }

  private Case prepare(ModelOrigin origin, String path, byte[] source, StepBudget meter) {
    // An example with an expected target is known by its file.
    WorkerRequest.Transform request =
        tract.expectations().expected().pairs().stream()
            .filter(
                pair ->
                    origin == ModelOrigin.EXAMPLE && path.equals(ExampleResult.label(pair.name())))
            .findFirst()
            .map(pair -> UndrawnRun.request(tract, pair.example().files(), false))
            .orElseGet(() -> TestExecutor.request(tract, source, false));
    WorkerReply.Ran original = atl.run(mutants.original(), meter, request);
    Model model =
        ModelFiles.read(tract.source().metamodel(), request.file().toPath(), request.source());
    Footprint footprint = new Footprint(original.coverage(), atl.classes(request));
    long budget = SLOWDOWN * meter.steps() + MARGIN_STEPS;
    return new Case(origin, path, request, model.objects().size(), original, footprint, budget);
  }

  int size() {
    return mutants.size();
  }

  /** Empty if the change with this index does not compile. */
  Optional<Mutation.Mutant> fate(int index) {
    return mutants.variant(index).map(mutant -> fate(index + 1, mutant));
  }

  /** What some models have shown of one mutant. */
  private final class Evidence {
    private final AtlProgram program;
    private int runs;

    /** The first model that exposed it, or null. */
    private Case exposing;

    private Killer killer;

    Evidence(AtlProgram program) {
      this.program = program;
    }

    void add(Case next) {
      runs++;
      // Once a change is known, only a kill is news, and comparing would be wasted.
      Optional<TestOutcome> outcome = runMutant(program, next, exposing == null);
      killer =
          outcome
              .flatMap(MutationAnalysis.this::killer)
              .map(finding -> new Killer(finding.kind(), finding.place(), next.path()))
              .orElse(null);
      if (exposing == null && outcome.filter(MutationAnalysis.this::exposes).isPresent()) {
        exposing = next;
      }
    }

    Fate fate() {
      return killer != null
          ? Fate.KILLED
          : exposing != null ? Fate.UNNOTICED : runs > 0 ? Fate.UNCHANGED : Fate.UNREACHED;
    }
  }

  private boolean exposes(TestOutcome outcome) {
    return killer(outcome).isPresent() || !outcome.differences().isEmpty();
  }

  private Mutation.Mutant fate(int id, MutantSource.Variant mutant) {
    AtlProgram program = mutant.program();
    Evidence evidence = new Evidence(program);
    List<Case> reaching = Lists.filter(cases, next -> mutant.reach().test(next.footprint()));
    for (int i = 0; i < reaching.size() && evidence.killer == null; i++) {
      evidence.add(reaching.get(i));
    }
    int searched = 0;
    if (evidence.exposing == null && searchEach > 0 && !cases.isEmpty()) {
      String path = Mutation.FOLDER + id + "/source.xmi";
      MutantSearch search = new MutantSearch(space, atl, mutants.original(), program);
      Predicate<byte[]> shows =
          source -> {
            Case next = searched(path, source);
            return passes(next) && runMutant(program, next, true).filter(this::exposes).isPresent();
          };
      Optional<byte[]> found =
          search.find(
              seeds(reaching),
              Seeds.of(seed, "", Seeds.Purpose.SEARCH, -id).nextLong(),
              searchEach,
              () -> false,
              shows);
      found.ifPresent(source -> evidence.add(searched(path, source)));
      found
          .filter(source -> evidence.killer != null)
          .ifPresent(source -> output.write(Path.of(path), source));
      searched = search.runs();
    }
    return describe(id, mutant, evidence, searched);
  }

  /** Models of all sizes among those that reach a mutant, and those that the search kept. */
  private List<Model> seeds(List<Case> reaching) {
    List<Case> near = reaching.isEmpty() ? cases : reaching;
    int count = Math.min(SEEDS, near.size());
    Stream<Case> spread =
        IntStream.range(0, count).mapToObj(i -> near.get(i * near.size() / count));
    Stream<Case> kept =
        near.stream().filter(each -> each.origin() == ModelOrigin.SEARCH).limit(SEEDS);
    return Stream.concat(kept, spread)
        .distinct()
        .map(Case::request)
        .map(
            request ->
                ModelFiles.read(
                    tract.source().metamodel(), request.file().toPath(), request.source()))
        .toList();
  }

  /** Empty where the mutant gives the very bytes of the original. */
  private Optional<TestOutcome> runMutant(AtlProgram program, Case source, boolean compare) {
    WorkerReply.Ran run = atl.run(program, new StepBudget(source.budget()), source.request());
    return run.findings().isEmpty() && Arrays.equals(run.target(), source.original().target())
        ? Optional.empty()
        : Optional.of(judge(compare ? comparing : plain, program, source, run, source.original()));
  }

  /**
   * {@code program} gave {@code run}. An oracle that asks for the reference's run gets {@code
   * other}.
   */
  private TestOutcome judge(
      CompositeOracle oracle,
      AtlProgram program,
      Case source,
      WorkerReply.Ran run,
      WorkerReply.Ran other) {
    TransformationRunner runner =
        (which, requests) -> {
          if (which.transformation().orElseThrow() == tract.expectations().inverse().orElse(null)) {
            return executor.run(which, requests);
          }
          // Only the judged tract itself has properties, and its target may be larger than the
          // source.
          return which.expectations().properties().isEmpty()
              ? Collections.nCopies(requests.size(), other)
              : Lists.map(
                  requests,
                  again -> atl.run(program, new StepBudget(SLOWDOWN * source.budget()), again));
        };
    return oracle.judge(source.request(), run, runner);
  }

  /** The original agrees with any reference here, so to differ from one is to differ from both. */
  private Optional<Finding> killer(TestOutcome outcome) {
    return outcome.findings().stream()
        .filter(
            finding -> finding.kind() != Finding.Kind.DIFFERENCE || tract.reference().isPresent())
        .findFirst();
  }

  private Witness witness(int id, AtlProgram program, Case drawn) {
    long start = System.nanoTime();
    Predicate<byte[]> shows =
        source -> {
          Case smaller = searched("", source);
          return runMutant(program, smaller, true)
                  .filter(outcome -> killer(outcome).isEmpty() && !outcome.differences().isEmpty())
                  .isPresent()
              && judge(plain, mutants.original(), smaller, smaller.original(), smaller.original())
                  .findings()
                  .isEmpty();
        };
    BooleanSupplier late = () -> System.nanoTime() - start >= shrinkBudget.toNanos();
    Path file = drawn.request().file().toPath();
    byte[] source = Shrinker.shrink(tract, file, drawn.request().source(), shows, late).source();
    Case smallest = prepare(drawn.origin(), "", source, StepBudget.unlimited());
    TestOutcome mutated = runMutant(program, smallest, true).orElseThrow();
    TestOutcome original =
        judge(comparing, mutants.original(), smallest, smallest.original(), mutated.run());
    String folder = Mutation.FOLDER + id + "/";
    output.write(Path.of(folder, "source.xmi"), source);
    output.write(Path.of(folder, "original.xmi"), original.run().target());
    output.write(Path.of(folder, "mutant.xmi"), mutated.run().target());
    Stream<Difference> first = mutated.differences().stream().limit(MAX_DIFFERENCES);
    List<String> differences = first.map(difference -> difference.message("original")).toList();
    ObjectDiagram input = ObjectDiagrams.of(mutated.source(), object -> Role.NONE);
    List<ObjectDiagram> pictures = List.of(input, picture(original), picture(mutated));
    return new Witness(folder + "source.xmi", smallest.objects(), differences, pictures);
  }

  private static ObjectDiagram picture(TestOutcome outcome) {
    List<EObject> differing =
        outcome.differences().stream().flatMap(difference -> difference.object().stream()).toList();
    return ObjectDiagrams.of(
        outcome.target().orElseThrow(),
        object -> differing.contains(object) ? Role.INVOLVED : Role.NONE);
  }

  private Mutation.Mutant describe(
      int id, MutantSource.Variant mutant, Evidence evidence, int searched) {

    return new Mutation.Mutant(
        id,
        mutant.operator(),
        mutant.file(),
        mutant.line(),
        mutant.column(),
        mutant.original(),
        mutant.replacement(),
        evidence.fate(),
        evidence.runs,
        searched,
        Optional.ofNullable(evidence.exposing).map(Case::origin),
        evidence.killer,
        evidence.fate() == Fate.UNNOTICED
            ? witness(id, evidence.program, evidence.exposing)
            : null);
  }
}
