package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Tract;

final class JavaSuspectsTest {
  @TempDir private Path folder;

  /** The statements begin on line 10. */
  @Test
  void theLinesThatOnlyFailingModelsReachAreSuspected() throws IOException {
    Boxes boxes = new Boxes(folder);
    boxes.writeJava(
        """
        if (size == 3) {
          target.getContents().add(make(target, "urn:tracts:sacks", "Sack"));
          set(sack, "size", -1);
        }
        label(size).length();
        }
        static String label(int size) {
          if (size == 2) {
            return null;
          }
          return "box";\
        """);
    Tract tract =
        boxes.tract(
            Boxes.SIDES
                + """
                source-target: same.ocl
                transformation: {java: Subject.java}
                scope: {objects: {Box: 1, Crate: 0}, values: {Box.size: [1, 2, 3, 4]}}
                """);

    Run run =
        Boxes.pipeline(folder).with(SamplingOptions.of(SampleSize.of(24), 0)).run(tract, Map.of());

    assertThat(run.results().failures()).hasSize(2);
    List<Explanation.Suspect> ofViolation = suspects(run, "sameSize");
    assertThat(ofViolation.get(0).site().line()).isEqualTo(12);
    assertThat(ofViolation.get(0).text()).isEqualTo("set(sack, \"size\", -1);");
    assertThat(ofViolation)
        .extracting(suspect -> suspect.site().line())
        .contains(10, 11)
        .doesNotContain(14);
    assertThat(suspects(run, "NullPointer"))
        .extracting(suspect -> suspect.site().line())
        .containsExactly(14, 17, 18);
  }

  private static List<Explanation.Suspect> suspects(Run run, String name) {
    String id =
        run.results().failures().stream()
            .map(Failure::id)
            .filter(each -> each.contains(name))
            .findFirst()
            .orElseThrow();
    return run.examples().get(id).explanation().suspects();
  }
}
