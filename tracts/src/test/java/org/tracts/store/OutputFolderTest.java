package org.tracts.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.input.BadInputException;

final class OutputFolderTest {
  @TempDir private Path out;
  private final List<String> warnings = new ArrayList<>();

  private Path folder() {
    return out.resolve("name");
  }

  private OutputFolder open(String... expected) {
    return OutputFolder.open(folder(), Optional.empty(), List.of(expected), warnings::add);
  }

  private void publish(String content, String... files) {
    try (OutputFolder output = open()) {
      for (String file : files) {
        output.write(Path.of(file), content.getBytes(StandardCharsets.UTF_8));
      }
      output.commit(file -> false);
    }
  }

  @Test
  void ourOldFilesGoAndTheUsersStay() throws IOException {
    publish("old", "suite.json", "models/a/1.xmi", "failures/x/source.xmi");
    Files.writeString(folder().resolve("models/a/mine.xmi"), "mine");
    publish("new", "suite.json", "models/b/1.xmi");

    assertThat(FileList.under(folder(), name -> false))
        .containsExactlyInAnyOrder(
            ".tracts-files", "suite.json", "models/a/mine.xmi", "models/b/1.xmi");
    assertThat(folder().resolve("suite.json")).hasContent("new");
    assertThat(folder().resolve("failures")).doesNotExist();
    assertThat(out.toFile().list()).containsExactly("name");
  }

  @Test
  void aCommandThatDoesNotFinishChangesNothing() {
    publish("old", "suite.json");
    try (OutputFolder output = open("suite.json")) {
      output.write(Path.of("suite.json"), new byte[1]);
    }

    assertThat(folder().resolve("suite.json")).hasContent("old");
    assertThat(out.toFile().list()).containsExactly("name");
  }

  @Test
  void aUsersFileInTheWayIsBadInputAndSurvives() throws IOException {
    publish("old", "suite.json");
    Files.writeString(folder().resolve("report.html"), "mine");

    assertThatThrownBy(() -> publish("new", "suite.json", "report.html"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("report.html: Tracts did not write this");
    assertThatThrownBy(() -> open("report.html")).isInstanceOf(BadInputException.class);
    assertThat(folder().resolve("report.html")).hasContent("mine");
    assertThat(folder().resolve("suite.json")).hasContent("old");
    assertThat(out.toFile().list()).containsExactly("name");
  }

  @Test
  void nothingOutsideTheFolderIsDeleted() throws IOException {
    publish("old", "suite.json");
    Path outside = Files.writeString(out.resolve("outside"), "mine");
    Files.createSymbolicLink(folder().resolve("link"), out);
    Files.write(
        folder().resolve(FileList.NAME),
        List.of("suite.json", "../outside", outside.toString(), "link/outside"));
    publish("new", "suite.json");

    assertThat(outside).hasContent("mine");
  }

  @Test
  void aSwapThatWasCutShortIsFinishedByTheNextCommand() throws IOException {
    publish("old", "a", "b", "c");
    Path staging = Files.createDirectories(out.resolve(".name.tracts-staging/new"));
    Files.writeString(folder().resolve("a"), "new");
    Files.writeString(staging.resolve("b"), "new");
    Files.write(staging.resolve(FileList.NAME), List.of("a", "b"));

    try (OutputFolder output = open()) {
      assertThat(output.previous()).containsExactlyInAnyOrder("a", "b");
    }
    assertThat(folder().resolve("b")).hasContent("new");
    assertThat(folder().resolve("c")).doesNotExist();
  }

  @Test
  void anEditedFileStaysWhereItIsUntilItsPlaceIsNeeded() throws IOException {
    publish("old", "suite.json", "failures/x/source.xmi");
    Path model = Files.writeString(folder().resolve("failures/x/source.xmi"), "mine");
    publish("new", "suite.json");
    assertThat(model).hasContent("mine");
    assertThat(warnings).isEmpty();

    publish("newer", "suite.json", "failures/x/source.xmi");
    Files.writeString(model, "mine again");
    publish("newest", "suite.json", "failures/x/source.xmi");
    publish("last", "suite.json");

    assertThat(model.resolveSibling("source.xmi.edited")).hasContent("mine");
    assertThat(model.resolveSibling("source.xmi.edited-2")).hasContent("mine again");
    assertThat(model).doesNotExist();
    assertThat(warnings).hasSize(2).first().asString().endsWith("kept as source.xmi.edited");
  }

  @Test
  void withoutDigestsAFileThatIsNewerThanTheListCountsAsEdited() throws IOException {
    publish("old", "a/1", "a/2");
    Path list = Files.write(folder().resolve(FileList.NAME), List.of("a/1", "a/2"));
    Files.setLastModifiedTime(
        folder().resolve("a/2"),
        FileTime.from(Files.getLastModifiedTime(list).toInstant().plusSeconds(5)));
    publish("new", "b");

    assertThat(FileList.under(folder(), name -> false))
        .containsExactlyInAnyOrder(FileList.NAME, "a/2", "b");
  }

  @Test
  void aSwapThatFailsHalfWayIsUndone() throws IOException {
    publish("old", "a/b/1", "c/2", "suite.json");
    try (OutputFolder output = open()) {
      output.write(Path.of("suite.json"), new byte[1]);
      // The first old file can be moved out, and the second cannot.
      Files.writeString(
          Files.createDirectory(output.staging().resolveSibling("old")).resolve("c"), "");
      assertThatThrownBy(() -> output.commit(file -> false)).isInstanceOf(BadInputException.class);
    }
    open().close();

    assertThat(FileList.under(folder(), name -> false))
        .containsExactlyInAnyOrder(FileList.NAME, "a/b/1", "c/2", "suite.json");
    assertThat(folder().resolve("suite.json")).hasContent("old");
    assertThat(out.toFile().list()).containsExactly("name");
  }

  @Test
  void aSecondWriterIsRefused() {
    try (OutputFolder first = open()) {
      assertThatThrownBy(() -> open()).hasMessageContaining("another command is writing here");
      assertThat(first.staging()).isDirectory();
    }
  }
}
