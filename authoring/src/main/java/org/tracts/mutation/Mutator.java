package org.tracts.mutation;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tracts.atl.mutation.Mutants;
import org.tracts.collect.Lists;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.pipeline.Pipeline;
import org.tracts.pipeline.ShardRun;
import org.tracts.regression.Regression;
import org.tracts.results.Mutation;
import org.tracts.results.OutputKind;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.Verdict;
import org.tracts.shard.JobFingerprint;
import org.tracts.shard.ShardFolder;
import org.tracts.shard.Shards;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/**
 * Runs a tract, and then the mutants of its ATL module. Shards share out the mutants; each draws
 * the whole suite and runs the original on it.
 *
 * @param suite a stored one, to take in place of drawing
 * @param searchEach the most runs of the search for each mutant that no other model exposes; by
 *     default some, if the original is searched
 * @param folder holds the user's own mutants, to take in place of generated ones
 */
public record Mutator(
    Pipeline pipeline,
    Tract tract,
    Optional<Path> suite,
    Optional<Double> minScore,
    Optional<Integer> searchEach,
    Optional<Path> folder) {
  public static final int DEFAULT_SEARCH_EACH = 500;

  /** The original's run, and what became of the mutants: all of them, or a shard's. */
  public record Outcome(Run run, Mutation mutation) {
    public Verdict verdict() {
      return run.results().verdict().worse(mutation.verdict());
    }
  }

  public Mutator {
    if (minScore.filter(score -> !(score >= 0 && score <= 1)).isPresent()) {
      throw new BadInputException("--min-score must lie between 0 and 1, as 0.8 does for 80%");
    }
    if (searchEach.orElse(0) < 0) {
      throw new BadInputException("--search-each must be at least 0");
    }
    Transformation transformation = DeclaredTransformation.of(tract);
    if (!(transformation instanceof AtlTransformation)) {
      throw new BadInputException(
          transformation.position(),
          transformation.intermediates().isEmpty()
              ? "only an ATL transformation can be mutated"
              : "a chain cannot be mutated; give one step a tract of its own, and mutate that");
    }
    if (tract.target().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "to tell what a mutant changes, the tract needs a 'target' with a 'metamodel'");
    }
  }

  /** {@code reports} are, by file name, what else to write beside the results. */
  public Outcome whole(Map<String, Function<Outcome, String>> reports) {
    MeteredAtl atl = new MeteredAtl(tract);
    MutantSource mutants = mutants(atl);
    try (OutputFolder output = pipeline.open(OutputKind.MUTATION, tract, reports.keySet())) {
      return publish(
          analyse(atl, mutants, runOriginal(output), Shard.WHOLE, output), reports, output);
    }
  }

  public Outcome shard(Shard shard) {
    JobFingerprint job =
        new JobFingerprint("mutate", tract, pipeline.together()).withTransformation();
    MeteredAtl atl = new MeteredAtl(tract);
    MutantSource mutants = mutants(atl);
    job.with(
        "--mutants",
        folder
            .map(given -> Digest.of(Lists.map(MutantFolder.files(given), Fingerprint::of)))
            .orElse(""));
    try (OutputFolder output = pipeline.open(shard, tract)) {
      ShardRun.Outcome original = runOriginal(output);
      Outcome part = analyse(atl, mutants, original, shard, output);
      byte[] passed = original.passed().toString().getBytes(StandardCharsets.UTF_8);
      job.with(part.run().suite())
          .with("--shrink-budget", pipeline.shrinkBudget())
          .with("--min-score", minScore.toString())
          .with("--search", part.run().results().search().toString())
          .with("--search-each", searchEach.toString())
          .with("the models that the original passes", Digest.of(passed));
      ShardFolder.commit(output, job, shard, part);
      return part;
    }
  }

  public static Outcome merge(
      Shards shards, Path folder, Map<String, Function<Outcome, String>> reports) {
    List<Outcome> parts = shards.parts(Outcome.class);
    Outcome first = parts.get(0);
    List<Mutation.Mutant> mutants = new ArrayList<>();
    parts.forEach(part -> mutants.addAll(part.mutation().mutants()));
    mutants.sort(Comparator.comparingInt(Mutation.Mutant::id));
    int discarded = parts.stream().mapToInt(part -> part.mutation().discarded()).sum();
    Optional<Double> minScore = Optional.ofNullable(first.mutation().minScore());
    Mutation mutation = Mutation.of(mutants, discarded, first.mutation().models(), minScore);
    try (OutputFolder output = shards.open(OutputKind.MUTATION, folder, reports.keySet())) {
      shards.copy(0, "models/", output);
      shards.copy(0, "failures/", output);
      shards.copy(0, SearchSummary.FOLDER, output);
      shards.copyAll(Mutation.FOLDER, output);
      return publish(new Outcome(shards.located(first.run()), mutation), reports, output);
    }
  }

  private ShardRun.Outcome runOriginal(OutputFolder output) {
    return new ShardRun(pipeline, tract, Shard.WHOLE, output).run(Regression.replaying(suite));
  }

  private MutantSource mutants(MeteredAtl atl) {
    Charset encoding = ((AtlTransformation) DeclaredTransformation.of(tract)).encoding();
    return folder.isPresent()
        ? new MutantFolder(atl.program(), folder.get(), encoding, pipeline.progress()::warn)
        : new MutantSource.Generated(new Mutants(atl.program()));
  }

  private Outcome analyse(
      MeteredAtl atl,
      MutantSource mutants,
      ShardRun.Outcome original,
      Shard shard,
      OutputFolder output) {
    Run run = original.part().run();
    if (run.suite().hasCounterexamples()) {
      throw new BadInputException("this suite holds invalid models; mutants are run on valid ones");
    }
    int each = searchEach.orElse(run.results().search().runs() > 0 ? DEFAULT_SEARCH_EACH : 0);
    try (TestExecutor executor = pipeline.executor(tract)) {
      MutationAnalysis analysis =
          new MutationAnalysis(executor, atl, mutants, pipeline, original, each, output);
      List<Integer> own = IntStream.range(0, analysis.size()).filter(shard::owns).boxed().toList();
      List<Optional<Mutation.Mutant>> fates =
          pipeline.progress().map("Mutating", pipeline.sampling().threads(), own, analysis::fate);
      List<Mutation.Mutant> compiled = fates.stream().flatMap(Optional::stream).toList();
      return new Outcome(
          run, Mutation.of(compiled, own.size() - compiled.size(), analysis.models(), minScore));
    }
  }

  private static Outcome publish(
      Outcome outcome, Map<String, Function<Outcome, String>> reports, OutputFolder output) {
    JsonFile.write(output.staging().resolve(Mutation.FILE), outcome.mutation());
    Pipeline.write(reports, outcome, output);
    Pipeline.stage(outcome.run(), Map.of(), output);
    OutputKind.MUTATION.commit(output);
    return outcome;
  }
}
