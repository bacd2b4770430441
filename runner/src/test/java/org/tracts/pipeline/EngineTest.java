package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;
import org.tracts.input.Yaml;
import org.tracts.progress.Progress;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import org.tracts.tract.TransformationReader;

/** The main source knows nothing of the toy engine, but for one line among the test resources. */
final class EngineTest extends BoxesFixture {
  private Tract toy(String module) throws IOException {
    boxes.write("m.toy", module);
    return boxes.tract(
        Boxes.SIDES
            + """
        source-target: same.ocl
        transformation: {toy: m.toy}
        scope: {objects: {Box: 1}, total: 1, values: {Box.size: 1..3}}
        """);
  }

  private Run run(Tract tract, WorkerHost host) {
    return new Pipeline(
            SamplingOptions.of(SampleSize.of(30), 0), folder.resolve("out"), Progress.SILENT)
        .on(host)
        .run(tract, Map.of());
  }

  @Test
  void aNewEngineRunsInAWorkerWithItsCoverageAndItsSuspects() throws IOException {
    Run run = run(toy("1\ncrash\n7\n4"), WorkerHost.JVM);

    assertThat(run.results().failures())
        .map(Failure::place)
        .containsExactlyInAnyOrder("m.toy:2", "sameSize");
    assertThat(run.examples().values())
        .flatMap(example -> example.explanation().suspects())
        .containsExactlyInAnyOrder(
            new Explanation.Suspect(new CodeLocation("size 2", "m.toy", 2), "crash", "was running"),
            new Explanation.Suspect(
                new CodeLocation("size 3", "m.toy", 3),
                "7",
                "was reached by 2 of 2 failing models and 0 of 1 others"));
    assertThat(run.atl().orElseThrow().hits())
        .map(hits -> hits > 0)
        .containsExactly(true, true, true, false);
  }

  @Test
  void aBareFileOfANewEngineServesAsAReference() throws IOException {
    Tract tract = TractReader.against(toy("1\n2\n3"), boxes.write("old.toy", "1\n2\n9"));

    assertThat(run(tract, WorkerHost.THREAD).results().failures())
        .map(Failure::kind)
        .containsExactly(Finding.Kind.DIFFERENCE);
  }

  @Test
  void theFingerprintFollowsTheFilesOfANewEngine() throws IOException {
    String first = Fingerprint.of(toy("1").transformation().orElseThrow());

    assertThat(Fingerprint.of(toy("2").transformation().orElseThrow())).isNotEqualTo(first);
  }

  @Test
  void messagesListTheEnginesThatAreRegistered() {
    assertThatThrownBy(() -> boxes.tract(Boxes.SIDES + "transformation: {timeout: 1s}"))
        .hasMessageContainingAll(
            "exactly one of", "'toy'", "'atl', 'java', 'etl', 'egl', 'command'");
    assertThatThrownBy(() -> TractReader.against(toy("1"), folder.resolve("same.ocl")))
        .hasMessageEndingWith(
            "--against takes an .atl, .egl, .egx, .etl, .java or .toy file, or a tract file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{atl: m, libraries: [m], inputs: {IN: source}, metamodels: {M: m}, inter-model-references: true}",
        "{java: Copy, classpath: [.], timeout: 2s}",
        "{etl: m, models: {source: A, target: B}}",
        "{command: [sh, '{source}'], rejects: [3]}",
        "{http: 'http://localhost/', rejects: 409}"
      })
  void damagedSettingsAreReadOrRefusedWithTheirPlace(String good) throws IOException {
    boxes.write("m", "");
    read(good);
    int refused = 0;
    for (MatchResult token : Pattern.compile("[\\w-]+|\\S").matcher(good).results().toList()) {
      for (String other :
          List.of(
              "", "null", "[]", "{}", "[[m]]", "{a: b}", "*", "99999999999999999999", "\"\\0\"")) {
        String text = good.substring(0, token.start()) + other + good.substring(token.end());
        Throwable thrown = catchThrowable(() -> read(text));
        if (thrown != null) {
          assertThat(thrown)
              .as(text)
              .isInstanceOf(BadInputException.class)
              .hasMessageMatching("(?s).*t\\.yaml:\\d+.*")
              .hasMessageNotContaining("Exception");
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  private void read(String yaml) {
    TransformationReader.read(
        Yaml.read(new TextFile(folder.resolve("t.yaml"), yaml)), StandardCharsets.UTF_8);
  }
}
