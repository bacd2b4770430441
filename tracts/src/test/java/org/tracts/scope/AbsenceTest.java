package org.tracts.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.model.Conformance;
import org.tracts.model.Model;

final class AbsenceTest {
  private static final String TYPES =
      "enum Hue { red; blue; }"
          + Box.schemaType("Year", "int", "baseType=xs:int, minInclusive=1990, maxInclusive=1991");

  @TempDir private Path folder;

  /** What 400 drawn boxes hold once they are read from their file. */
  private List<String> drawn(String feature, String values) throws IOException {
    Box box = Box.of(folder, TYPES, feature + ";", "", values == null ? "" : "Box.x: " + values);
    Random random = new Random(1);
    Model model =
        box.read(
            box.write("x", IntStream.range(0, 400).map(i -> box.domain("x").draw(random)), random));
    assertThat(Conformance.check(model)).isEmpty();
    EAttribute x = box.attribute("x");
    return model.roots().stream()
        .map(root -> root.eIsSet(x) ? String.valueOf(root.eGet(x)) : "unset")
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          attr String x = "d";            [null, a];          null a
          attr Year x;                    ;                   unset 1990 1991
          unsettable attr Year x;         ;                   unset 1990 1991
          unsettable attr Year[1] x;      ;                   1990 1991
          unsettable attr boolean x;      ;                   unset false true
          unsettable attr Hue x;          ;                   unset red blue
          unsettable attr Hue x;          [null, red];        unset red
          unsettable attr int x;          [0, 1];             0 1
          unsettable attr int x;          [null, 1];          unset 1
          unsettable attr int x;          {(unset): 1, 0: 3}; unset 0
          unsettable attr String x;       [null, a];          unset a
          unsettable attr String x;       [null, (unset)];    unset null
          unsettable attr String x = "d"; [null, (unset), d]; unset null d
          unsettable attr String x = "d"; [(unset), {pattern: a|b}]; unset a b
          """)
  void theseAndNoOthersAreDrawn(String feature, String values, String expected) throws IOException {
    assertThat(drawn(feature, values)).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void byDefaultAnOptionalAttributeTakesItsDefaultAndANullThatEmfCanSave() throws IOException {
    assertThat(drawn("attr String x = \"d\"", null)).contains("unset", "a").doesNotContain("null");
    assertThat(drawn("unsettable attr String x = \"d\"", null)).contains("null", "unset", "d");
    assertThat(drawn("unsettable attr String x", null)).contains("null", "unset");
    assertThat(drawn("attr String[1] x = \"d\"", null)).doesNotContain("null");
    assertThat(
            drawn("@ExtendedMetaData(kind=\"attribute\") unsettable attr String x = \"d\"", null))
        .contains("unset", "d")
        .doesNotContain("null");
  }

  @Test
  void whatCannotBeAbsentIsRefused() {
    assertThatThrownBy(() -> drawn("attr Hue x", "[null]")).hasMessageContaining("cannot be null");
    assertThatThrownBy(() -> drawn("attr int x", "[null]")).hasMessageContaining("cannot be null");
    assertThatThrownBy(() -> drawn("attr String[1] x = \"d\"", "[null]"))
        .hasMessageContaining("cannot be null");
    assertThatThrownBy(() -> drawn("unsettable attr int[1] x", "[(unset)]"))
        .hasMessageContaining("cannot be unset");
  }
}
