package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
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

  @Test
  void runsOutOfStepsAreCheaperAndSoMoreAreTried() throws IOException {
    Boxes boxes = new Boxes(folder);
    Files.writeString(
        folder.resolve("loop.atl"),
        """
        module Loop; create OUT : Sacks from IN : Boxes;
        helper def : twice(n : Integer) : Integer =
          if n = 0 then 0 else thisModule.twice(n - 1) + thisModule.twice(n - 1) endif;
        entrypoint rule Start() { do { thisModule.twice(60); } }
        """);
    Tract tract = boxes.tract(Boxes.SIDES + "transformation: {atl: loop.atl, steps: 100}");
    Results results = boxes.run(tract, 1, IntStream.range(0, 25).toArray()).results();
    assertThat(results.strata().get(0).failed()).isEqualTo(20);
    assertThat(results.obstacles())
        .containsExactly("their stratum was given up after 20 runs out of steps");
    assertThat(results.estimate().rate()).isNull();
  }
}
