package org.tracts.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.Shard;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.SuitePart;
import org.tracts.testing.Sketch;

final class SamplerListenerTest {
  /** The order breaks ties between draws that are run at once and those that are run later. */
  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void aFreshDrawHasTheOrderThatItsShardsSuiteGivesIt(String population, @TempDir Path folder) {
    Sketch sketch =
        new Sketch(
            "class Switch { attr boolean on; }",
            "",
            """
            population: %s
            scope: {total: 1..4}
            terms: {lit: 'Switch.allInstances()->exists(on)'}
            """
                .formatted(population));
    Plan plan =
        Plan.of(
            SamplingContext.of(
                sketch.read(folder), SamplingOptions.of(SampleSize.of(30), 0), Progress.SILENT));
    Map<String, Integer> heard = new ConcurrentHashMap<>();

    SuitePart part =
        Sampler.draw(
            plan,
            new Shard(2, 3),
            (path, xmi) -> {},
            Deadline.NONE,
            batch -> batch.forEach(one -> heard.put(one.draw().path(), one.draw().order())));

    assertThat(heard)
        .hasSize(10)
        .isEqualTo(
            part.own().models().stream()
                .collect(Collectors.toMap(DrawnModel::path, DrawnModel::order)));
  }
}
