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
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
import org.tracts.atl.ast.Span;
import org.tracts.atl.mutation.Footprint;
import org.tracts.atl.mutation.Mutant;
import org.tracts.atl.mutation.Mutants;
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
import org.tracts.results.Mutation;
import org.tracts.results.Mutation.Fate;
import org.tracts.results.Mutation.Killer;
import org.tracts.results.Mutation.Witness;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.ObjectDiagram.Role;
import org.tracts.store.OutputFolder;
import org.tracts.tract.Tract;

/** Decides the fate of each mutant on the models that the original passes. Threads may share it. */
final class MutationAnalysis {

  /** A mutant is taken to be endless after so many times the original's steps, and the margin. */
  private static final int SLOWDOWN = 100;

  private static final long MARGIN_STEPS = 1_000_000;
  private static final long MOST_STEPS_WHILE_SHRINKING = 100_000_000;
  private static final int MAX_DIFFERENCES = 5;

  /** A source, and what the original does with it. */
  private record Case(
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
  private final Mutants mutants;
  private final CompositeOracle plain;
  private final CompositeOracle comparing;
  private final List<Case> cases;

  /** {@code passed} are the paths of models that are staged in {@code output}. */
  MutationAnalysis(
      Tract tract,
      Pipeline pipeline,
      List<String> passed,
      List<UndrawnRun> examples,
      OutputFolder output) {
    this.tract = tract;
    this.shrinkBudget = pipeline.shrinkBudget();
    this.output = output;
    this.atl = new MeteredAtl(tract);
    this.mutants = new Mutants(atl.program());
    List<Oracle> oracles = pipeline.extensions().oracles();
    this.plain = new CompositeOracle(tract.with(tract.transformation(), Optional.empty()), oracles);
    this.comparing =
        new CompositeOracle(tract.with(tract.transformation(), tract.transformation()), oracles);
    Function<String, byte[]> staged =
        path -> TextFile.bytes(output.staging().resolve(path), Limit.XML_BYTES);
    Function<String, Case> prepared =
        path -> prepare(path, staged.apply(path), StepBudget.unlimited());
    this.cases = new ArrayList<>(Parallel.map(pipeline.sampling().threads(), passed, prepared));
    cases.addAll(
        Parallel.map(
            pipeline.sampling().threads(),
            examples,
            example -> prepare(example.label(), example.source(), StepBudget.unlimited())));
    cases.sort(Comparator.comparingInt(Case::objects));
  }

  private Case prepare(String path, byte[] source, StepBudget meter) {
    WorkerRequest.Transform request = TestExecutor.request(tract, source, false);
    WorkerReply.Ran original = atl.run(mutants.original(), meter, request);
    Model model = ModelFiles.read(tract.source().metamodel(), request.file().toPath(), source);
    Footprint footprint = new Footprint(original.coverage(), atl.classes(request));
    long budget = SLOWDOWN * meter.steps() + MARGIN_STEPS;
    return new Case(path, request, model.objects().size(), original, footprint, budget);
  }

  int size() {
    return mutants.all().size();
  }

  /** Empty if the change with this index does not compile. */
  Optional<Mutation.Mutant> fate(int index) {
    Mutant mutant = mutants.all().get(index);
    return mutants.compile(mutant).map(program -> fate(index + 1, mutant, program));
  }

  private Mutation.Mutant fate(int id, Mutant mutant, AtlProgram program) {
    int runs = 0;
    Case changed = null;
    for (Case next : cases) {
      if (!mutant.reach().test(next.footprint())) {
        continue;
      }
      runs++;
      // Once a change is known, only a kill is news, and comparing would be wasted.
      Optional<TestOutcome> outcome = runMutant(program, next, changed == null);
      Optional<Finding> killer = outcome.flatMap(this::killer);
      if (killer.isPresent()) {
        Killer by = new Killer(killer.get().kind(), killer.get().place(), next.path());
        return describe(id, mutant, Fate.KILLED, runs, by, null);
      }
      changed = outcome.filter(one -> !one.differences().isEmpty()).isPresent() ? next : changed;
    }
    return changed == null
        ? describe(id, mutant, runs == 0 ? Fate.UNREACHED : Fate.UNCHANGED, runs, null, null)
        : describe(id, mutant, Fate.UNNOTICED, runs, null, witness(id, program, changed));
  }

  /** Empty where the mutant gives the very bytes of the original. */
  private Optional<TestOutcome> runMutant(AtlProgram program, Case source, boolean compare) {
    WorkerReply.Ran run = atl.run(program, new StepBudget(source.budget()), source.request());
    return run.findings().isEmpty() && Arrays.equals(run.target(), source.original().target())
        ? Optional.empty()
        : Optional.of(judge(compare ? comparing : plain, source, run, source.original()));
  }

  /** An oracle that asks for a second run of the source gets {@code other}. */
  private static TestOutcome judge(
      CompositeOracle oracle, Case source, WorkerReply.Ran run, WorkerReply.Ran other) {
    TransformationRunner runner = (which, requests) -> Collections.nCopies(requests.size(), other);
    return oracle.judge(List.of(source.request()), List.of(run), runner).get(0);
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
          Case smaller = prepare("", source, new StepBudget(MOST_STEPS_WHILE_SHRINKING));
          return runMutant(program, smaller, true)
                  .filter(outcome -> killer(outcome).isEmpty() && !outcome.differences().isEmpty())
                  .isPresent()
              && judge(plain, smaller, smaller.original(), smaller.original()).findings().isEmpty();
        };
    BooleanSupplier late = () -> System.nanoTime() - start >= shrinkBudget.toNanos();
    Path file = drawn.request().file().toPath();
    byte[] source = Shrinker.shrink(tract, file, drawn.request().source(), shows, late).source();
    Case smallest = prepare("", source, StepBudget.unlimited());
    TestOutcome mutated = runMutant(program, smallest, true).orElseThrow();
    TestOutcome original = judge(comparing, smallest, smallest.original(), mutated.run());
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
      int id, Mutant mutant, Fate fate, int runs, Killer killer, Witness witness) {
    Span span = mutant.span();
    String text = mutants.original().units().get(mutant.unit()).text();
    return new Mutation.Mutant(
        id,
        mutant.operator().word(),
        span.file(),
        span.line(),
        span.column(),
        text.substring(span.start(), span.end()),
        mutant.replacement(),
        fate,
        runs,
        killer,
        witness);
  }
}
