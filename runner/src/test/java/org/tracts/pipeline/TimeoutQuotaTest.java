package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Results;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;

final class TimeoutQuotaTest {
  @TempDir private Path folder;

  @Test
  void anInverseThatHangsCountsToo() throws IOException {
    Boxes boxes = new Boxes(folder);
    Tract tract =
        boxes.tract(
            """
            source: {metamodel: Boxes.ecore}
            target: {metamodel: Boxes.ecore}
            transformation: {command: [cp, '{source}', '{target}']}
            inverse: {timeout: 100ms, command: [sh, -c, 'sleep 60', '{source}', '{target}']}
            """);
    Results results = boxes.run(tract, 1, IntStream.range(0, 20).toArray()).results();
    assertThat(results.strata().get(0).failed()).isEqualTo(5);
    assertThat(results.strata().get(0).notRun()).isEqualTo(15);
  }

  @Test
  void aStratumIsGivenUpAndItsOtherDrawsMayPassOrFail() throws IOException {
    Boxes boxes = new Boxes(folder);
    Tract tract =
        boxes.tract(
            Boxes.SIDES
                + "transformation: {timeout: 100ms, command: [sh, -c, 'sleep 60', '{source}', '{target}']}");

    Results results = boxes.run(tract, 1, IntStream.range(0, 20).toArray()).results();

    assertThat(results.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(results.strata().get(0).failed()).isEqualTo(5);
    assertThat(results.strata().get(0).notRun()).isEqualTo(15);
    assertThat(results.obstacles()).containsExactly("their stratum was given up after 5 time-outs");
    assertThat(results.estimate().rate()).isNull();
    assertThat(results.estimate().low()).isLessThan(0.25);
    assertThat(results.estimate().high()).isEqualTo(1);
  }
}
