package org.tracts.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.input.Limit;
import org.tracts.model.Conformance;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.tract.TractReader;

class TextFilesTest {
  private final Metamodel metamodel = TextFiles.metamodel();
  private final XmiResource target = ModelFiles.newResource(metamodel, Path.of("target.xmi"));

  @TempDir Path folder;

  private Model throughXmi() throws IOException {
    Model model = ModelFiles.read(metamodel, Path.of("target.xmi"), target.write(link -> {}));
    assertThat(Conformance.check(model)).isEmpty();
    return model;
  }

  private static Object get(EObject file, String feature) {
    return file.eGet(file.eClass().getEStructuralFeature(feature));
  }

  @Test
  void anyTextSurvivesXmi() throws IOException {
    Map<String, String> files =
        Map.of(
            "b/my file#1.txt", "a\r\n\r\n  \n\tb <&> ]]> \uD83D\uDE00\u0085\u2028 \rb\na",
            "empty", "",
            "control", "\f\0\u001b\uFFFF");
    files.forEach((path, text) -> TextFiles.add(target, path, text));
    Model model = throughXmi();
    assertThat(TextFiles.of(model.roots())).isEqualTo(files);
    assertThat(model.roots()).map(TextFiles::path).isSorted();
    assertThat(get(model.roots().get(0), "lines"))
        .isEqualTo(files.get("b/my file#1.txt").lines().toList());
    assertThat(Model.describe(model.roots().get(0))).isEqualTo("File b/my file#1.txt");
    assertThat(get(model.roots().get(0), "name")).isEqualTo("my file#1.txt");
    assertThat(model.roots()).allMatch(file -> get(file, "utf8").equals(true));
  }

  @Test
  void noOutputIsAnEmptyModel() throws IOException {
    TextFiles.read(folder.resolve("missing"), target);
    assertThat(throughXmi().roots()).isEmpty();
  }

  @Test
  void bytesThatAreNoUtf8AreKeptAndMarked() throws IOException {
    byte[] latin = "caf\u00e9".getBytes(StandardCharsets.ISO_8859_1);
    Files.write(Files.createDirectory(folder.resolve("a")).resolve("b.txt"), latin);
    TextFiles.read(folder, target);
    List<EObject> files = throughXmi().roots();
    assertThat(TextFiles.bytes(files).get("a/b.txt")).isEqualTo(latin);
    assertThat(TextFiles.content(files.get(0))).isEqualTo("caf\uFFFD");
    assertThat(get(files.get(0), "utf8")).isEqualTo(false);
  }

  @Test
  void aPathStaysInsideItsFolderAndIsNotTaken() {
    TextFiles.add(target, ".\\a//b", "");
    assertThat(TextFiles.of(target)).containsOnlyKeys("a/b");
    for (String path : List.of("../x", "/x", "C:\\x", "", "x/", "x\n", "a/b", "a", "a/b/c")) {
      assertThatThrownBy(() -> TextFiles.add(target, path, ""))
          .as(path)
          .isInstanceOf(TextFiles.RefusedException.class);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsNotFollowed() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Files.createSymbolicLink(out.resolve("link"), Files.writeString(folder.resolve("other"), "x"));
    assertThatThrownBy(() -> TextFiles.read(out, target)).hasMessageContaining("'link' is a link");
  }

  @Test
  void theLimitIsOnAllFilesTogether() {
    TextFiles.add(target, "a", "xx");
    assertThatThrownBy(() -> TextFiles.add(target, "b", new byte[Limit.GENERATED_BYTES.max() - 1]))
        .hasMessage("the output is past the limit of 8,388,608 bytes of text from one model");
  }

  @Test
  void aTractNamesTextOrAMetamodel() throws IOException {
    Files.writeString(folder.resolve("a.emf"), "package a; class A {}");
    Path file = folder.resolve("tract.yaml");
    Files.writeString(file, "source: {metamodel: a.emf}\ntarget: {text: True}");
    assertThat(TextFiles.isText(TractReader.read(file).target().orElseThrow().metamodel()))
        .isTrue();
    Files.writeString(file, "source: {metamodel: a.emf}\ntarget: {text: true, metamodel: a.emf}");
    assertThatThrownBy(() -> TractReader.read(file))
        .hasMessageContainingAll("tract.yaml:2", "a target of text has no 'metamodel'");
  }
}
