package org.tracts.scope;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ComputedStringsTest {
  private static final String FEATURES =
      "attr String[1] a; attr String[1] b; attr String[1] x; attr int[1] n; attr Code[1] code; ref Box[*] parts;";

  @TempDir private Path folder;

  private Box box(String ocl, String values) {
    String code = Box.schemaType("Code", "java.lang.String", "baseType=xs:string, pattern=[PQ]7");
    return Box.of(folder, code, FEATURES, "context Box " + ocl, values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          inv: x = a + ':id';                                     v1:id v60:id a:id
          inv: a.concat('.').concat(b) = x;                       a.B B.a
          inv: x = a.toUpper();                                   V1 V60 A
          inv: x = 'n' + n.toString();                            n-1 n62
          inv: x = (n * 100).toString();                          6200
          inv: x = parts->size().toString();                      0 3
          inv: x = if n > 0 then a + '+' else b + '-' endif;      v7+ v7-
          inv: let y = a + '!' in parts.x->includes(y);           v7!
          inv: parts->collect(p | '#' + p.a)->includes(x);        #v7
          def: tag(s : String) : String = '<' + s + '>' inv: x = tag(a); <v7>
          inv one: b = a + '1' inv two: x = b + '2';              v712
          inv one: b = a + '1' inv two: x = b;                    v71
          inv: parts->forAll(p | p.x = x + '/');                  v7/ v7//
          inv: x = code;                                          P7 Q7
          inv: x.startsWith('get');                               getv1 getv60
          inv: x.matches('[KL]9');                                K9 L9
          inv: x.toInteger() = n;                                 7
          inv: 'k_' + x = 'k_users';                              users
          """)
  void anAttributeTakesWhatTheOclComputesForIt(String ocl, String expected) {
    assertThat(box(ocl, "").texts("x")).containsAll(List.of(expected.split(" ")));
  }

  @Test
  void givenValuesAreComputedWithAndGainNone() {
    Box box = box("inv: x = a + ':id' and b = a + '!'", "Box.a: [users]\n    Box.b: [z]");
    assertThat(box.texts("x")).contains("users:id").doesNotContain("v1:id");
    assertThat(box.texts("b")).containsExactly("z");
  }

  @Test
  void aFixedLengthLeavesEnoughValuesToBeUnique() {
    assertThat(box("inv: x.size() = 8", "").texts("x"))
        .filteredOn(text -> text.length() == 8)
        .hasSizeGreaterThanOrEqualTo(30);
  }

  @Test
  void aQualifiedNameStaysWithinWhatTheSolverCanJoin() {
    Box box = box("inv: x = a or parts->exists(p | x = p.x + '.' + self.a)", "");
    assertThat(box.texts("x")).contains("a.B");
    assertThat(box.domain("x").size() * box.domain("a").size()).isLessThan(20_000);
  }

  @Test
  void aLiteralThatIsOnlyJoinedDoesNotCrowdOutTheNames() {
    Domain joined = box("inv: x = a + ':id'", "").domain("a");
    assertThat(joined.share(joined.indexOf(":id"))).isLessThan(0.05);
    Domain compared = box("inv: x = a + ':id' and a <> ':id'", "").domain("a");
    assertThat(compared.share(compared.indexOf(":id"))).isGreaterThan(0.2);
  }

  @Test
  void aRecursiveDefinitionEnds() {
    Box box = box("def: path() : String = a + parts->first().path() inv: x = path() + b", "");
    assertThat(box.texts("x")).contains("v1");
  }
}
