package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.ocl.Invariant;

final class AssumptionsFileTest {
  private static final String INVARIANT = "context A\ninv big: self.n > 0\n";

  @TempDir private Path folder;

  @BeforeEach
  void writeMetamodel() throws IOException {
    Files.writeString(
        folder.resolve("m.emf"),
        "@namespace(uri=\"m\", prefix=\"m\") package m; class A { attr int n; }");
    Files.writeString(folder.resolve("own.ocl"), "context A inv small: n < 9");
    Files.writeString(
        folder.resolve("base.yaml"), "source: {metamodel: m.emf, constraints: own.ocl}");
  }

  private AssumptionsFile of(String yaml) throws IOException {
    return new AssumptionsFile(
        TractReader.read(Files.writeString(folder.resolve("tract.yaml"), yaml)));
  }

  /** A bar stands for a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          source:|  metamodel: m.emf # 😀|; source:|  metamodel: m.emf # 😀|  constraints: assumed.ocl|
          source:|  metamodel:|  - m.emf; source:|  constraints: assumed.ocl|  metamodel:|  - m.emf
          source: {metamodel: m.emf}; source: {constraints: assumed.ocl, metamodel: m.emf}
          source:|  constraints:|  metamodel: m.emf; source:|  constraints: assumed.ocl|  metamodel: m.emf
          source: {constraints: [], metamodel: m.emf}; source: {constraints: assumed.ocl, metamodel: m.emf}
          source: {metamodel: m.emf, constraints: "own.ocl"} # c; source: {metamodel: m.emf, constraints: [own.ocl, assumed.ocl]} # c
          source: {metamodel: m.emf, constraints: [own.ocl,]}; source: {metamodel: m.emf, constraints: [own.ocl, assumed.ocl,]}
          source:|  constraints:|    - own.ocl # c|  metamodel: m.emf; source:|  constraints:|    - own.ocl # c|    - assumed.ocl|  metamodel: m.emf
          extends: base.yaml; extends: base.yaml|source: {constraints: [own.ocl, assumed.ocl]}
          """)
  void theFileIsListedAndAllElseStaysAsItWasWritten(String before, String after)
      throws IOException {
    Tract now = of(before.replace('|', '\n')).append(INVARIANT, 1);

    assertThat(Files.readString(now.file())).isEqualTo(after.replace('|', '\n'));
    assertThat(now.source().constraints()).extracting(Invariant::name).endsWith("big");
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsStay() throws IOException {
    Tract now = of("\uFEFFsource:\r\n  metamodel: m.emf\r\n").append(INVARIANT, 1);

    assertThat(Files.readString(now.file()))
        .isEqualTo("\uFEFFsource:\r\n  metamodel: m.emf\r\n  constraints: assumed.ocl\r\n");
  }

  @Test
  void aListedFileIsAppendedToInItsEncoding() throws IOException {
    Path file = Files.writeString(folder.resolve("assumed.ocl"), "-- é", StandardCharsets.UTF_16);

    of("encoding: UTF-16\nsource: {metamodel: m.emf, constraints: assumed.ocl}")
        .append(INVARIANT, 1);

    assertThat(Files.readString(file, StandardCharsets.UTF_16)).isEqualTo("-- é\n\n" + INVARIANT);
  }

  @Test
  void aNamesakeThatIsNotListedIsLeftAlone() throws IOException {
    Path other = Files.writeString(folder.resolve("assumed.ocl"), "mine");

    of("source: {metamodel: m.emf}").append(INVARIANT, 1);

    assertThat(other).hasContent("mine");
    assertThat(folder.resolve("assumed2.ocl")).hasContent(INVARIANT);
  }

  @Test
  void aChangeThatWouldReachTheTargetIsUndone() throws IOException {
    String yaml = "source: &both {metamodel: m.emf}\ntarget: *both";
    AssumptionsFile file = of(yaml);

    assertThatThrownBy(() -> file.append(INVARIANT, 1)).hasMessageContaining("nothing was assumed");
    assertThat(folder.resolve("tract.yaml")).hasContent(yaml);
    assertThat(file.path()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"a.tract.yml, a.assumed.ocl", "contract.yaml, contract.assumed.ocl"})
  void itIsNamedAfterTheTract(String tract, String name) {
    assertThat(AssumptionsFile.place(folder.resolve(tract), List.of())).hasFileName(name);
  }
}
