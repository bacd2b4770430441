package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.store.OutputFolder;

/** No command destroys what it did not make, or what it cannot put back. */
final class NoLostFileTest {
  private static final String RUN = "run @ --size 40 --out @out";
  private static final String ATL = "atl @M.atl --metamodel N=@n.emf --in I=@in.xmi --out O=@";

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.moduleWrongOn(10);
  }

  @ParameterizedTest
  @CsvSource({
    "sample @ --size 4, run @ --suite @out --shard 1/2, a drawn suite",
    "sample @ --size 4, mutate @ --suite @out --shard 1/2, a drawn suite",
    "enumerate @, sample @ --shard 1/2, an enumeration",
    "run @ --size 4, sample @ --size 9, the results of a run",
    "run @ --size 4, sample @ --shard 1/2, the results of a run",
    "run @ --size 4 --shard 1/1, sample @, a shard",
    "run @ --size 4 --shard 1/1, merge @out, a shard"
  })
  void aCommandThatCouldNotPutThemBackLeavesTheFilesAlone(String first, String second, String held)
      throws IOException {
    assertThat(project.tracts(first + " --out @out")).isLessThan(2);
    Map<String, String> before = project.files("out");

    project.expect(2, second + " --out @out", "this holds " + held);
    assertThat(project.files("out")).isEqualTo(before);
  }

  @Test
  void resultsMutantsAndAnEnumerationShareAFolder() throws IOException {
    project.expect(1, "mutate @ --size 40 --out @out");
    Map<String, String> mutated = project.files("out/copy");
    mutated.remove(OutputFolder.MARK);
    project.expect(0, "enumerate @ --out @out");
    assertThat(project.files("out/copy")).containsAllEntriesOf(mutated);

    project.expect(1, RUN);
    assertThat(project.files("out/copy"))
        .containsKeys("mutation.json", "enumeration.json", "models/valid/0000001.xmi");
  }

  @Test
  void anEditedFailureModelOutlivesTheNextRun() throws IOException {
    project.expect(1, RUN);
    project.write("out/copy/failures/constraint-same/source.xmi", Project.number(77));
    project.expect(1, RUN, "kept as source.xmi.edited");

    assertThat(project.path("out/copy/failures/constraint-same/source.xmi.edited"))
        .hasContent(Project.number(77));
  }

  @Test
  void anEditedDrawOutlivesAReplayInPlace() throws IOException {
    project.expect(0, "sample @ --size 40 --out @out");
    project.write("out/copy/models/1/01.xmi", Project.number(2));
    project.expect(1, "run @ --suite @out --out @out");
    project.expect(1, RUN);

    assertThat(project.path("out/copy/models/1/01.xmi.edited")).hasContent(Project.number(2));
  }

  @Test
  void twoTractsOfOneNameDoNotShareTheirResults() throws IOException {
    project.write("a/model/tract.yaml", "extends: ../../tract.yaml");
    project.write("b/model/tract.yaml", "extends: ../../tract.yaml");
    project.expect(1, "run @a/model --size 40 --out @out");
    Map<String, String> first = project.files("out");

    project.expect(
        2, "run @b/model --size 4 --out @out", "holds the results of", "a/model/tract.yaml");
    assertThat(project.files("out")).isEqualTo(first);

    Files.move(project.path("a"), project.path("moved"));
    project.expect(1, "run @moved/model --size 40 --out @out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.xmi", "./in.xmi", "link.xmi", "n.emf", "M.atl"})
  void atlDoesNotWriteOverWhatItReads(String output) throws IOException {
    Files.createSymbolicLink(project.path("link.xmi"), project.write("in.xmi", Project.number(10)));
    Map<String, String> before = project.files("");

    project.expect(2, ATL + output, "--out O would replace");
    assertThat(project.files("")).isEqualTo(before);
  }

  @Test
  void atlReplacesItsOwnEarlierOutput() throws IOException {
    for (int value : List.of(3, 4)) {
      project.write("in.xmi", Project.number(value));
      project.expect(0, ATL + "made/out.xmi");
      assertThat(project.files("made"))
          .hasSize(1)
          .extractingByKey("out.xmi")
          .asString()
          .contains("value=\"" + value);
    }
  }
}
