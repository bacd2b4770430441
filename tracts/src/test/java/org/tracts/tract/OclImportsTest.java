package org.tracts.tract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.ocl.Invariant;

/** OCL files that name other OCL files. */
class OclImportsTest {
  private Books books;

  @BeforeEach
  void write(@TempDir Path folder) {
    books = new Books(folder);
    books.write("my rules/more.ocl", "context Book inv thick: pages > 8");
  }

  private static List<String> names(List<Invariant> invariants) {
    return invariants.stream().map(Invariant::name).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "include 'my rules/more.ocl'",
        "import 'my%20rules/more.ocl#/'",
        "library \"./my rules/more.ocl\";",
        "import more : 'my rules\\\\more.ocl'::*",
        "import 'platform:/resource/my rules/more.ocl'",
        "import '/resource/my rules/more.ocl'",
        "import 'library.ecore' include 'absent.ecore' import 'my rules/more.ocl'",
        "context Book def: home : Library = library\ninclude 'my rules/more.ocl'"
      })
  void readsTheFile(String line) {
    assertThat(names(books.withRules(line).source().invariants())).containsExactly("thick");
  }

  @Test
  void readsEachFileOfACycleOrDiamondOnce() {
    books.write("a/left.ocl", "import '../b/base.ocl' context Book inv left: twice > 0");
    books.write("b/right.txt", "import 'base.ocl' context Book inv right: twice > 1");
    books.write(
        "b/base.ocl",
        "import '../rules.ocl' context Book def: twice : Integer = 2 * pages inv base: true");
    Tract tract =
        books.withRules("import 'a/left.ocl' include 'b/right.txt' context Book inv top: true");
    assertThat(names(tract.source().all())).containsExactly("top", "left", "right", "base");
  }

  @Test
  void aListedFileKeepsItsPlaceAndTheHash() {
    Path file =
        books.write(
            "tract.yaml",
            "source: {metamodel: library.emf, invariants: rules.ocl, constraints: my rules/more.ocl}");
    String hash = TractReader.read(file).inputsHash();
    for (String path : List.of("my rules/more.ocl", "platform:/plugin/elsewhere/more.ocl")) {
      books.write("rules.ocl", "import '" + path + "'");
      Tract tract = TractReader.read(file);
      assertThat(tract.source().invariants()).isEmpty();
      assertThat(tract.inputsHash()).isEqualTo(hash);
    }
  }

  @Test
  void eachSideGetsTheFileAndBothDigestsSeeIt() {
    books.write("rules.ocl", "include 'my rules/more.ocl'");
    books.write("both.ocl", "import 'my rules/more.ocl'");
    String yaml =
        "target: {metamodel: library.emf, invariants: rules.ocl}\nsource-target: both.ocl";
    Tract before = books.with(yaml);
    assertThat(names(before.source().all())).containsExactly("src::thick");
    assertThat(names(before.checks())).containsExactly("trg::thick");
    books.write("my rules/more.ocl", "context Book inv thick: pages > 9");
    Tract after = books.with(yaml);
    assertThat(after.inputsHash()).isNotEqualTo(before.inputsHash());
    assertThat(Fingerprint.ofChecks(after)).isNotEqualTo(Fingerprint.ofChecks(before));
  }

  @Test
  void pointsAtAMissingFileAndIntoAFaultyOne() {
    assertThatThrownBy(() -> books.withRules("-- rules\ninclude 'gone.ocl'"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("rules.ocl:2:9: no such file as 'gone.ocl'");
    books.write("bad.ocl", "\ncontext Bok inv: true");
    assertThatThrownBy(() -> books.withRules("import 'bad.ocl'"))
        .hasMessageContaining("bad.ocl:2:9: unknown class 'Bok'");
  }
}
