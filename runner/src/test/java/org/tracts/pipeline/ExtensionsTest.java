package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.engine.Finding;
import org.tracts.input.Shard;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.Shrinking;
import org.tracts.results.Verdict;
import org.tracts.source.SuiteSource;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.tract.Tract;

/** An oracle and a suite source that the product does not know take part in every stage. */
final class ExtensionsTest {
  private static final String SCOPE =
      "scope: {objects: {Box: 1, Crate: 0}, values: {Box.size: 1..4}}\n";

  @TempDir private Path folder;

  /** Expects the same target from a second run. */
  private static List<Assessment> determinism(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    Assessment differs =
        Assessment.of(List.of(new Finding(Finding.Kind.DIFFERENCE, "again", "another target")));
    return batch.stream()
        .map(
            seen ->
                Arrays.equals(
                        seen.run().target(),
                        runner.run(tract, List.of(seen.request())).get(0).target())
                    ? Assessment.PASS
                    : differs)
        .toList();
  }

  /** A box of each of these sizes. */
  private record GivenBoxes(List<Integer> sizes) implements SuiteSource.Planned {
    @Override
    public Suite outline() {
      return Boxes.suite(sizes.stream().map(size -> "models/" + size + ".xmi").toList());
    }

    @Override
    public SuitePart draw(Shard shard, OutputFolder output) {
      sizes.forEach(
          size ->
              output.write(
                  Path.of("models", size + ".xmi"),
                  Boxes.box(size).getBytes(StandardCharsets.UTF_8)));
      return SuitePart.of(outline(), shard);
    }
  }

  private Tract tract(String statements) throws IOException {
    Boxes boxes = new Boxes(folder);
    boxes.writeJava(statements);
    return boxes.tract(
        Boxes.SIDES + SCOPE + "source-target: same.ocl\ntransformation: {java: Subject.java}");
  }

  @Test
  void aNewOracleRunsTheTransformationAgainAndItsFailureIsShrunk() throws IOException {
    Tract tract =
        tract(
            "if (size > 1) set(sack, \"label\", \"run \" + (hoard.add(box) ? hoard.size() : 0));");
    List<Oracle> oracles = new ArrayList<>(Extensions.BUILT_IN.oracles());
    oracles.add(ExtensionsTest::determinism);
    Pipeline plain = Boxes.pipeline(folder);
    Pipeline extended = plain.with(new Extensions(Extensions.BUILT_IN.sources(), oracles));

    assertThat(plain.run(tract, Map.of()).results().verdict()).isEqualTo(Verdict.PASS);
    Results results = extended.run(tract, Map.of()).results();

    assertThat(results.estimate().rate()).isPositive();
    assertThat(results.failures())
        .extracting(Failure::place, failure -> failure.shrinking().outcome())
        .containsExactly(tuple("again", Shrinking.Outcome.FINISHED));
    Path minimal = extended.folder(tract).resolve(results.failures().get(0).minimal());
    assertThat(minimal).content().contains("size=\"2\"");
    assertThat(ModelCheck.of(extended, tract, minimal, Optional.empty()).verdict())
        .isEqualTo(Verdict.FAIL);
  }

  @Test
  void aNewSourceGivesTheSuiteThatIsPlannedRunAndEstimated() throws IOException {
    Tract tract = tract("if (size == 3) set(sack, \"size\", 0);");
    List<SuiteSource> sources = new ArrayList<>(Extensions.BUILT_IN.sources());
    sources.add(0, request -> Optional.of(new GivenBoxes(List.of(1, 3, 3, 3, 4))));
    Pipeline pipeline =
        Boxes.pipeline(folder).with(new Extensions(sources, Extensions.BUILT_IN.oracles()));

    Results results = pipeline.run(tract, Map.of()).results();

    assertThat(results.estimate().rate()).isEqualTo(0.6);
    assertThat(results.failures())
        .extracting(Failure::place, Failure::count)
        .containsExactly(tuple("sameSize", 3));
    assertThat(pipeline.plan(tract).suite().strata())
        .extracting(Stratum::planned)
        .containsExactly(5);
  }
}
