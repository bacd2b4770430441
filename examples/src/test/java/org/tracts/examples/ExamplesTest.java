package org.tracts.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.io.ModelFiles;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.pipeline.ModelCheck;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.results.AtlCoverage;
import org.tracts.results.CodeCoverage;
import org.tracts.results.Estimate;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.StratumResult;
import org.tracts.results.Verdict;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class ExamplesTest {
  private static final Path PLATFORMS = Path.of("families2persons/platforms");
  private static final Path DROPS_EDITORS =
      Path.of("bibtex2docbook/variants/drops-editors.tract.yaml");
  private static final double DROPS_EDITORS_RATE = 0.698;

  /** For an example itself, and for a variant, which shares its scope and its contract. */
  private static final int MANY = 150;

  private static final int FEW = 40;

  @TempDir private Path out;

  /** It does not shrink, and on one thread it starts no second worker. */
  private Pipeline pipeline(int size) {
    return new Pipeline(
            new SamplingOptions(
                SampleSize.of(size), Method.RANDOM, 0, 1, SamplingOptions.DEFAULT_SOLVER_BUDGET),
            out,
            Progress.SILENT,
            Duration.ZERO)
        .on(WorkerHost.THREAD);
  }

  private Run run(Path path) {
    return run(path, TractReader.Overrides.NONE, FEW);
  }

  private Run run(Path path, TractReader.Overrides overrides, int size) {
    List<Tract> tracts = Pipeline.read(path, overrides);
    assertThat(tracts).hasSize(1);
    return pipeline(size).run(tracts.get(0), Map.of());
  }

  @ParameterizedTest
  @CsvSource({"bibtex2docbook, 0", "families2persons, 1", "class2relational, 2", "prune-states, 0"})
  void eachExampleHoldsAndExercisesAllOfItself(String name, int emptyStrata) {
    Run run = run(Path.of(name), TractReader.Overrides.NONE, MANY);

    assertThat(run.results().failures()).isEmpty();
    assertThat(run.results().verdict()).isEqualTo(Verdict.PASS);
    assertThat(run.results().unexercised()).isEmpty();
    AtlCoverage coverage = run.atl().orElseThrow();
    // The guard of a last subrule is asked only where it holds.
    assertThat(IntStream.range(0, coverage.probes().size()))
        .filteredOn(probe -> coverage.hits().get(probe) == 0)
        .allMatch(probe -> coverage.probes().get(probe).kind() == Probe.Kind.GUARD_FALSE);
    assertThat(run.unusedInSource().count()).isZero();
    assertThat(run.warnings()).isEmpty();
    assertThat(run.suite().strata())
        .filteredOn(stratum -> stratum.status() == Status.INFEASIBLE)
        .hasSize(emptyStrata);
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "always-true-term"})
  void theSoundVariantsHold(String name) {
    Run run = run(Path.of("bibtex2docbook/variants", name + ".tract.yaml"));

    assertThat(run.results().verdict()).isEqualTo(Verdict.PASS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "command"})
  void otherPlatformsAgreeWithAtl(String name) {
    Run run = run(PLATFORMS.resolve(name + ".tract.yaml"));

    assertThat(run.results().verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void onlyTheSearchFindsTheFaultOfTheSqlGenerator() {
    Pipeline pipeline = pipeline(5);
    Tract tract = TractReader.read(Path.of("ecore2sql/tract.yaml"));
    Run run = pipeline.with(SearchOptions.of(80)).run(tract, Map.of());

    assertThat(run.results().failed()).isZero();
    assertThat(run.results().failures()).map(Failure::place).containsExactly("namesAreQuotedWhole");
    Path source = out.resolve(tract.name()).resolve(run.results().failures().get(0).minimal());
    assertThat(source.resolveSibling("target/schema.sql")).content().contains("\"_pk PRIMARY KEY");

    Tract sqlite = TractReader.read(Path.of("ecore2sql/variants/sqlite.tract.yaml"));
    assertThat(ModelCheck.of(pipeline, sqlite, source, Optional.empty()).findings().orElseThrow())
        .map(Finding::place)
        .containsExactly("namesAreQuotedWhole", "sqlite: near _ syntax error");
  }

  @Test
  void theChainGivesItsExpectedTargetAndLosesOnlyTheNotes() {
    Run run = run(Path.of("plan2sheet"));
    assertThat(run.results().verdict()).isEqualTo(Verdict.PASS);
    assertThat(run.notes()).noneMatch(note -> note.contains("expected target"));
    assertThat(run(Path.of("plan2sheet/variants")).results().failures())
        .extracting(Failure::id)
        .containsExactly("round-trip-Task.note");
  }

  @Test
  void soDoesTheServer() throws IOException {
    Process server =
        new ProcessBuilder("python3", PLATFORMS.resolve("server.py").toString(), "0").start();
    try {
      String yaml =
          "extends: '%s'\ntransformation: {http: '%s'}"
              .formatted(
                  PLATFORMS.resolve("http.tract.yaml").toAbsolutePath(),
                  server.inputReader().readLine());

      assertThat(run(Files.writeString(out.resolve("served.tract.yaml"), yaml)).results().verdict())
          .isEqualTo(Verdict.PASS);
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void theFaultyVariantFailsOnExactlyTheFilesWhereAnAuthorEditsTheBook() {
    Run run = run(DROPS_EDITORS, TractReader.Overrides.NONE, 60);

    assertThat(run.results().failures())
        .extracting(Failure::constraint)
        .containsExactly("sameChaptersInBooks");
    assertThat(run.results().strata().stream().map(stratum -> stratum.failed() > 0))
        .containsExactly(true, true, false, false, true, true, false, false);
    Tract tract = TractReader.read(DROPS_EDITORS);
    Path folder = out.resolve(tract.name());
    assertThat(run.suite().strata())
        .map(
            stratum ->
                (int)
                    stratum.draws().stream()
                        .map(
                            draw ->
                                ModelFiles.read(tract.source().metamodel(), folder.resolve(draw)))
                        .filter(ExamplesTest::anAuthorEditsTheBook)
                        .count())
        .isEqualTo(run.results().strata().stream().map(StratumResult::failed).toList());
  }

  @Test
  void theIntervalOfUniformDrawsCoversTheFaultyVariantsTrueRate() {
    TractReader.Overrides uniform =
        new TractReader.Overrides(List.of(), Optional.of("uniform"), List.of());

    Estimate estimate = run(DROPS_EDITORS, uniform, MANY).results().estimate();

    assertThat(DROPS_EDITORS_RATE).isBetween(estimate.low(), estimate.high());
  }

  private static boolean anAuthorEditsTheBook(Model model) {
    return model.objects().stream()
        .filter(object -> object.eClass().getName().equals("Person"))
        .anyMatch(
            person ->
                !Collections.disjoint(
                    collect(person, "proc", "title"), collect(person, "inProc", "booktitle")));
  }

  private static List<?> collect(EObject owner, String reference, String attribute) {
    return Features.values(owner, owner.eClass().getEStructuralFeature(reference)).stream()
        .map(EObject.class::cast)
        .map(entry -> entry.eGet(entry.eClass().getEStructuralFeature(attribute)))
        .toList();
  }

  @Test
  void withoutItsAssumptionClassToRelationalMakesTwoColumnsOfOneName() throws IOException {
    Path tract =
        Files.writeString(
            out.resolve("unassuming.tract.yaml"),
            "extends: '%s'\nsource: {constraints: null}"
                .formatted(Path.of("class2relational/tract.yaml").toAbsolutePath()));

    assertThat(run(tract, TractReader.Overrides.NONE, MANY).results().failures())
        .extracting(Failure::constraint)
        .contains("distinctColumns");
  }

  @ParameterizedTest
  @CsvSource({"tract.yaml,", "variants/lax.tract.yaml, naryHasNoAggregation"})
  void onlyTheLaxValidatorAcceptsACounterexample(String file, String broken) {
    Tract tract = Pipeline.read(Path.of("associations", file), TractReader.Overrides.NONE).get(0);
    SamplingOptions sampling =
        SamplingOptions.of(SampleSize.DEFAULT, 0)
            .with(Method.EXHAUSTIVE, true, EnumerationOptions.DEFAULT);
    Results results =
        new Pipeline(sampling, out, Progress.SILENT, Duration.ZERO)
            .on(WorkerHost.THREAD)
            .run(tract, Map.of())
            .results();
    assertThat(results.exact().complete()).isTrue();
    assertThat(results.failures())
        .extracting(Failure::constraint)
        .isEqualTo(Stream.ofNullable(broken).toList());
  }

  @Test
  void theSearchFindsTheNeedleThatNoDrawDoes() {
    Tract tract = Pipeline.read(Path.of("needle"), TractReader.Overrides.NONE).get(0);
    Results results = pipeline(FEW).with(SearchOptions.of(600)).run(tract, Map.of()).results();

    assertThat(results.failures())
        .singleElement()
        .satisfies(
            failure -> {
              assertThat(failure.place()).isEqualTo("NullPointerException at Net2Plan.java:27");
              assertThat(failure.foundBy()).containsExactly(ModelOrigin.SEARCH);
            });
    CodeCoverage coverage = results.coverage().orElseThrow();
    assertThat(coverage.lines()).contains(new CodeCoverage.Reach(20, 21));
    assertThat(coverage.branches()).contains(new CodeCoverage.Reach(13, 14));
    // No valid host has a negative port.
    assertThat(coverage.unreached())
        .extracting(CodeCoverage.Point::place)
        .containsExactly("Net2Plan.java:15", "Net2Plan.java:16");
  }
}
