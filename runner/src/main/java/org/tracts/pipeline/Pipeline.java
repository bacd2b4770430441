package org.tracts.pipeline;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.estimate.RunPart;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.progress.Progress;
import org.tracts.regression.Baseline;
import org.tracts.regression.ExpectedFiles;
import org.tracts.regression.Regression;
import org.tracts.results.OutputKind;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.shard.JobFingerprint;
import org.tracts.shard.ShardFolder;
import org.tracts.source.SuiteSource;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;
import org.tracts.tract.TractFiles;
import org.tracts.tract.TractReader;

/**
 * The steps from a tract to its results, for the command line and JUnit alike.
 *
 * @param out the folder in which each tract has a folder of its name
 * @param shrinkBudget the time that shrinking may take on each failure
 * @param together the names of all the tracts that the command was given, for a merge to expect
 * @param host where the transformations run
 */
public record Pipeline(
    SamplingOptions sampling,
    Path out,
    Progress progress,
    Duration shrinkBudget,
    List<String> together,
    WorkerHost host,
    Extensions extensions,
    SearchOptions search) {
  public static final int DEFAULT_SHRINK_SECONDS = 15;

  public Pipeline {
    if (shrinkBudget.isNegative()) {
      throw new BadInputException("--shrink-budget must be at least 0");
    }
  }

  /** One that does not search. */
  public Pipeline(SamplingOptions sampling, Path out, Progress progress, Duration shrinkBudget) {
    this(
        sampling,
        out,
        progress,
        shrinkBudget,
        List.of(),
        WorkerHost.JVM,
        Extensions.BUILT_IN,
        SearchOptions.NONE);
  }

  public Pipeline(SamplingOptions sampling, Path out, Progress progress) {
    this(sampling, out, progress, Duration.ofSeconds(DEFAULT_SHRINK_SECONDS));
  }

  /** Reads all the tracts at a path, so that bad input in any is found before work on the first. */
  public static List<Tract> read(Path path, TractReader.Overrides overrides) {
    return read(TractFiles.find(path), overrides);
  }

  /** The same for these files. */
  public static List<Tract> read(List<Path> files, TractReader.Overrides overrides) {
    Map<String, Tract> tracts = new LinkedHashMap<>();
    for (Path file : files) {
      Tract tract = TractReader.read(file, overrides);
      // Some file systems do not tell case apart.
      Tract other = tracts.putIfAbsent(tract.name().toLowerCase(Locale.ROOT), tract);
      if (other != null) {
        throw new BadInputException(
            Position.of(file),
            String.format(
                "this tract and %s are both called '%s', and would share a folder; give one another 'name'",
                Position.shown(other.file()), tract.name()));
      }
    }
    return List.copyOf(tracts.values());
  }

  /** What the user should know of the tract and of its population. */
  public static List<String> notes(Tract tract, Suite suite) {
    return Stream.concat(tract.notes().stream(), suite.notes().stream()).distinct().toList();
  }

  /** The same steps for another kind of suite. */
  public Pipeline with(SamplingOptions other) {
    return new Pipeline(other, out, progress, shrinkBudget, together, host, extensions, search);
  }

  /** The same steps with the transformations on another host. */
  public Pipeline on(WorkerHost other) {
    return new Pipeline(sampling, out, progress, shrinkBudget, together, other, extensions, search);
  }

  /** The same steps with other suite sources and oracles. */
  public Pipeline with(Extensions others) {
    return new Pipeline(sampling, out, progress, shrinkBudget, together, host, others, search);
  }

  /** The same steps with another search. */
  public Pipeline with(SearchOptions other) {
    return new Pipeline(sampling, out, progress, shrinkBudget, together, host, extensions, other);
  }

  /** The same steps for these tracts, one after the other. */
  public Pipeline over(List<Tract> tracts) {
    return new Pipeline(
        sampling,
        out,
        progress,
        shrinkBudget,
        tracts.stream().map(Tract::name).toList(),
        host,
        extensions,
        search);
  }

  public Path folder(Tract tract) {
    return out.resolve(tract.name());
  }

  /**
   * A suite without draws.
   *
   * @param stored false if the folder holds a drawn suite, which is then left alone
   */
  public record Planned(Suite suite, boolean stored) {}

  public Planned plan(Tract tract) {
    try (OutputFolder output =
        OutputFolder.open(
            folder(tract), Optional.of(tract.file()), List.of(Suite.FILE), progress::warn)) {
      Suite suite = plan(tract, Optional.empty()).outline();
      boolean store = !OutputKind.holdsDraws(output) && !output.holds(OutputKind.MANIFEST);
      if (store) {
        suite.write(output);
        OutputKind.SUITE.commit(output);
      }
      return new Planned(suite, store);
    }
  }

  public Suite sample(Tract tract) {
    try (OutputFolder output = open(OutputKind.SUITE, tract, List.of())) {
      Suite suite = plan(tract, Optional.empty()).draw(Shard.WHOLE, output).own();
      suite.write(output);
      OutputKind.SUITE.commit(output);
      return suite;
    }
  }

  /** Draws one shard of the suite, for {@link Merger}. */
  public SuitePart sample(Tract tract, Shard shard) {
    JobFingerprint job = new JobFingerprint("sample", tract, together);
    try (OutputFolder output = open(shard, tract)) {
      SuitePart part = plan(tract, Optional.empty()).draw(shard, output);
      ShardFolder.commit(output, job.with(part.outline()), shard, part);
      return part;
    }
  }

  /**
   * Samples, transforms, checks, and shrinks and explains each failure.
   *
   * @param reports by file name, what else to write beside the results
   */
  public Run run(Tract tract, Map<String, Function<Run, String>> reports) {
    return run(tract, Regression.NONE, reports);
  }

  /** The same with a stored suite, a baseline or another reference. */
  public Run run(Tract given, Regression regression, Map<String, Function<Run, String>> reports) {
    Tract tract = against(given, regression);
    try (OutputFolder output = open(OutputKind.RESULTS, tract, reports.keySet())) {
      Run run = new ShardRun(this, tract, Shard.WHOLE, output).run(regression).part().run();
      stage(run, reports, output);
      OutputKind.RESULTS.commit(output);
      return run;
    }
  }

  /** Does one shard of a run, for {@link Merger}. */
  public RunPart run(Tract given, Regression regression, Shard shard) {
    if (regression.failFast()) {
      throw new BadInputException("--fail-fast cannot stop the other shards; drop it, or --shard");
    }
    Tract tract = against(given, regression);
    JobFingerprint job = new JobFingerprint("run", tract, together).withTransformation();
    try (OutputFolder output = open(shard, tract)) {
      RunPart part = new ShardRun(this, tract, shard, output).run(regression).part();
      job.with(part.suite().outline())
          .with("--shrink-budget", shrinkBudget)
          .with("--max-failure-rate", regression.maxFailureRate().orElse(0.0))
          .with("--min-coverage", regression.minCoverage().toString())
          .with("--search", search.asked(tract).toString())
          .with("--baseline", part.sums().baseline().map(Baseline::failures).toString())
          .with("--fail-on-new", part.sums().baseline().flatMap(Baseline::accepted).toString());
      ShardFolder.commit(output, job, shard, part);
      return part;
    }
  }

  /** Stores the targets of the examples as the expected ones. */
  public List<ExpectedFiles.Change> updateExpected(Tract tract) {
    try (TestExecutor executor = executor(tract)) {
      return ExpectedFiles.update(executor);
    }
  }

  /** Asks the sources for a suite: a stored one, or a new one. */
  SuiteSource.Planned plan(Tract tract, Optional<Path> stored) {
    SuiteSource.Request request = new SuiteSource.Request(tract, sampling, stored, progress);
    return extensions.sources().stream()
        .map(source -> source.plan(request))
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow();
  }

  /** For the caller to close. */
  public TestExecutor executor(Tract tract) {
    return new TestExecutor(tract, host, extensions.oracles());
  }

  private static Tract against(Tract tract, Regression regression) {
    return regression.against().map(other -> TractReader.against(tract, other)).orElse(tract);
  }

  /** {@code reports} are the files to be written beside the command's own. */
  public OutputFolder open(OutputKind kind, Tract tract, Collection<String> reports) {
    return kind.open(folder(tract), Optional.of(tract.file()), reports, progress::warn);
  }

  public OutputFolder open(Shard shard, Tract tract) {
    return ShardFolder.reserve(open(OutputKind.SHARD, tract, List.of()), shard);
  }

  /** Writes a run's files, to be committed. */
  public static void stage(
      Run run, Map<String, Function<Run, String>> reports, OutputFolder output) {
    run.suite().write(output);
    JsonFile.write(output.staging().resolve(Results.FILE), run.results());
    write(reports, run, output);
  }

  /** Renders each report on {@code content} into the file of its name. */
  public static <T> void write(
      Map<String, Function<T, String>> reports, T content, OutputFolder output) {
    reports.forEach(
        (file, report) ->
            output.write(Path.of(file), report.apply(content).getBytes(StandardCharsets.UTF_8)));
  }
}
