package org.tracts.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.collect.Lists;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.mutation.MutantSearch;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.search.SearchSpace;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Gives draws and the search the same CPU time to expose each of some mutants that others made.
 * Every tract in the folder has an ATL original, and its mutants in {@code mutants/} beside it.
 */
final class ForeignMutants {
  private static final int BATCH = 500;
  private static final int SEEDS = 10;
  private static final long STEPS = 5_000_000;
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** A drawn model, and the CPU seconds that it took to draw. */
  private record Draw(byte[] source, double cost) {}

  private final Tract tract;
  private final double limit;
  private final MeteredAtl atl;
  private final AtlProgram original;
  private final SearchSpace space;
  private final List<Draw> draws = new ArrayList<>();

  ForeignMutants(Tract tract, double limit) {
    this.tract = tract;
    this.limit = limit;
    atl = new MeteredAtl(tract);
    original = atl.program().metered(atl.program().units());
    space = SearchSpace.of(tract);
  }

  /** {@code limit} is in CPU seconds, for each mutant and each way. */
  static void run(Path folder, double limit) {
    for (Path each : list(folder)) {
      if (Files.isDirectory(each.resolve("mutants"))) {
        new ForeignMutants(TractReader.read(each.resolve("tract.yaml")), limit)
            .measure(list(each.resolve("mutants")));
      }
    }
  }

  static List<Path> list(Path folder) {
    try (Stream<Path> files = Failable.get(() -> Files.list(folder))) {
      return files.sorted().toList();
    }
  }

  private static double cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  private void measure(List<Path> files) {
    // Nothing exposes the original, so each way warms up for its whole time.
    sample(original);
    search(original);
    draws.clear();
    List<Double> sampled = new ArrayList<>();
    List<Double> searched = new ArrayList<>();
    for (Path file : files) {
      compile(file)
          .ifPresent(
              mutant -> {
                double bySample = sample(mutant);
                double bySearch = search(mutant);
                sampled.add(bySample);
                searched.add(bySearch);
                if (Math.max(bySample, bySearch) > limit) {
                  Benchmarks.print(
                      "  %s: the sample %s, the search %s",
                      file.getFileName(), shown(bySample), shown(bySearch));
                }
              });
    }
    for (double seconds : new double[] {limit / 4, limit}) {
      Benchmarks.print(
          "%s, %d mutants, %.2f s each: the sample exposes %d, the search %d",
          tract.name(),
          sampled.size(),
          seconds,
          sampled.stream().filter(time -> time <= seconds).count(),
          searched.stream().filter(time -> time <= seconds).count());
    }
  }

  private String shown(double seconds) {
    return seconds > limit ? "misses it" : String.format(Locale.ROOT, "takes %.2f s", seconds);
  }

  Optional<AtlProgram> compile(Path file) {
    List<Unit> units = new ArrayList<>(original.units());
    try {
      units.set(
          0,
          AtlParser.parse(
              units.get(0).file(),
              new String(
                  TextFile.bytes(file, Limit.TEXT_BYTES),
                  ((AtlTransformation) DeclaredTransformation.of(tract)).encoding())));
      return Optional.of(original.metered(units));
    } catch (InvalidAtlException e) {
      Benchmarks.print("  %s does not compile: %s", file.getFileName(), e.getMessage());
      return Optional.empty();
    }
  }

  /** Mutants share the draws, and each is charged for those that it uses. */
  private Draw draw(int index) {
    while (index >= draws.size()) {
      Pipeline pipeline =
          new Pipeline(
              Benchmarks.sampling(Method.RANDOM, BATCH, draws.size()),
              Benchmarks.OUT.resolve("foreign"),
              Progress.SILENT);
      double start = cpu();
      List<String> paths =
          pipeline.sample(tract).strata().stream()
              .flatMap(stratum -> stratum.draws().stream())
              .toList();
      double cost = (cpu() - start) / paths.size();
      List<Draw> batch =
          new ArrayList<>(
              Lists.map(
                  paths,
                  path ->
                      new Draw(
                          TextFile.bytes(pipeline.folder(tract).resolve(path), Limit.XML_BYTES),
                          cost)));
      Collections.shuffle(batch, new Random(0));
      draws.addAll(batch);
    }
    return draws.get(index);
  }

  /** The CPU seconds until a draw exposes the mutant. */
  private double sample(AtlProgram mutant) {
    double spent = 0;
    for (int index = 0; spent < limit; index++) {
      Draw draw = draw(index);
      double start = cpu();
      boolean exposed = exposes(mutant, draw.source());
      spent += draw.cost() + cpu() - start;
      if (exposed) {
        return spent;
      }
    }
    return NEVER;
  }

  /** The same for a search from the first few draws. */
  private double search(AtlProgram mutant) {
    List<Draw> first = Lists.tabulate(SEEDS, this::draw);
    double start = cpu() - first.stream().mapToDouble(Draw::cost).sum();
    List<Model> seeds =
        Lists.map(
            first,
            draw ->
                ModelFiles.read(
                    tract.source().metamodel(),
                    request(draw.source()).file().toPath(),
                    draw.source()));
    return new MutantSearch(space, atl, original, mutant)
        .find(
            seeds,
            0,
            Integer.MAX_VALUE,
            () -> cpu() - start > limit,
            source -> exposes(mutant, source))
        .map(source -> cpu() - start)
        .orElse(NEVER);
  }

  private WorkerRequest.Transform request(byte[] source) {
    return TestExecutor.request(tract, source, false);
  }

  /** Whether the original gives a target, and the mutant none or another. */
  boolean exposes(AtlProgram mutant, byte[] source) {
    WorkerRequest.Transform request = request(source);
    byte[] expected = atl.run(original, new StepBudget(STEPS), request).target();
    if (expected.length == 0) {
      return false;
    }
    byte[] actual = atl.run(mutant, new StepBudget(STEPS), request).target();
    return actual.length == 0
        || !Arrays.equals(actual, expected)
            && !ModelComparison.of(target(request, actual), target(request, expected)).isEmpty();
  }

  private Model target(WorkerRequest.Transform request, byte[] xmi) {
    return ModelFiles.read(tract.target().orElseThrow().metamodel(), request.targetFile(), xmi);
  }
}
