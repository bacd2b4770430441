package org.tracts.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tracts.testing.Drawn.get;
import static org.tracts.testing.Drawn.linked;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Fingerprint;

/** Draws hold the values that the OCL computes or spells out. */
@ParameterizedClass
@ValueSource(strings = {"generative", "uniform"})
class DerivedDrawsTest {
  private static final String BILL =
      """
      class Bill {
        attr int net; attr int gross; attr String[1] name; attr String label;
        val Bill[*] parts; ref Bill head; attr EBigDecimal[1] cap;
      }
      """;

  @Parameter String population;

  @TempDir Path folder;

  @Test
  void aDrawStoresItsDerivations() {
    String ocl =
        """
        context Bill::gross derive: net * 100 + parts.gross->sum()
        context Bill::label derive: name.concat('!')
        context Bill::head derive: if parts->isEmpty() then null else parts->first() endif
        context Bill inv: cap = 1234567890123456.01
        """;
    List<EObject> bills =
        Drawn.of(
                new Sketch(BILL, ocl, "scope: {objects: {Bill: 1..4}}").in(population).read(folder),
                20)
            .models()
            .stream()
            .flatMap(model -> model.objects().stream())
            .toList();
    for (EObject bill : bills) {
      List<EObject> parts = linked(bill, "parts");
      int inner = parts.stream().mapToInt(part -> (int) get(part, "gross")).sum();
      assertThat(get(bill, "gross")).isEqualTo((int) get(bill, "net") * 100 + inner);
      assertThat(get(bill, "label")).isEqualTo(get(bill, "name") + "!");
      assertThat(get(bill, "head")).isEqualTo(parts.isEmpty() ? null : parts.get(0));
      assertThat(get(bill, "cap")).isEqualTo(new BigDecimal("1234567890123456.01"));
    }
    assertThat(bills).anyMatch(bill -> get(bill, "head") != null);
  }

  @Test
  void aTargetsDerivationIsAmongItsChecks() {
    assertThat(checks("net + 1")).isNotEqualTo(checks("net + 2"));
  }

  private String checks(String gross) {
    String target = "target: {metamodel: m.emf, invariants: m.ocl}";
    return Fingerprint.ofChecks(
        new Sketch(BILL, "context Bill::gross derive: " + gross, target)
            .in(population)
            .read(folder));
  }
}
