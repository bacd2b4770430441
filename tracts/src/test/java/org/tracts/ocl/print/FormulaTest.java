package org.tracts.ocl.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tracts.ocl.print.Formula.SELF;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcoreFactory;
import org.junit.jupiter.api.Test;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Dialect;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclText;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.OclReader;
import org.tracts.ocl.eval.Evaluator;

final class FormulaTest {
  /** A formula about an integer x, and what it means. */
  private record Meant(Formula text, IntPredicate holds) {}

  private static final Formula X = Formula.variable("x");

  private static Object value(String ocl) {
    EPackage empty = EcoreFactory.eINSTANCE.createEPackage();
    empty.setName("p");
    OclReader reader = new OclReader(Metamodel.of(empty), Optional.empty(), note -> {});
    Definitions definitions = reader.compile(Map.of());
    Expression query =
        reader.query(new OclText(ocl, offset -> Position.of(Path.of("f")), Dialect.PIVOT));
    return new Evaluator(definitions, Map.of(Side.SOURCE, new Model(List.of())))
        .evaluate(query, null);
  }

  private static Meant any(SplittableRandom random, int depth) {
    int n = random.nextInt(-2, 3);
    Formula number = Formula.integer(n);
    if (depth == 0) {
      return switch (random.nextInt(4)) {
        case 0 -> new Meant(X.infix("<", number), x -> x < n);
        case 1 ->
            new Meant(
                X.infix("-", X.infix("-", number)).infix("*", X).infix(">=", number),
                x -> n * x >= n);
        case 2 -> new Meant(X.among(List.of(number, Formula.integer(1))), x -> x == n || x == 1);
        default -> new Meant(n < 0 ? Formula.FALSE : Formula.TRUE, x -> n >= 0);
      };
    }
    Meant one = any(random, depth - 1);
    Meant other = any(random, random.nextInt(depth));
    List<Formula> both = List.of(one.text(), other.text());
    return switch (random.nextInt(7)) {
      case 0 -> new Meant(Formula.all(both), one.holds().and(other.holds()));
      case 1 -> new Meant(Formula.any(both), one.holds().or(other.holds()));
      case 2 -> new Meant(one.text().implies(other.text()), one.holds().negate().or(other.holds()));
      case 3 ->
          new Meant(
              one.text().infix("=", other.text()),
              x -> one.holds().test(x) == other.holds().test(x));
      case 4 ->
          new Meant(
              Formula.sequence(List.of(X, number)).loop("exists", X, one.text()),
              x -> one.holds().test(x) || one.holds().test(n));
      default -> new Meant(one.text().not(), one.holds().negate());
    };
  }

  @Test
  void itsTextMeansWhatWasBuiltWhateverIsNestedOrNegated() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 150; i++) {
      Meant meant = any(random, 3);

      assertThat(value("Sequence{-2..2}->select(x | " + meant.text() + ")").toString())
          .as(meant.text().toString())
          .isEqualTo(
              IntStream.rangeClosed(-2, 2).filter(meant.holds()).boxed().toList().toString());
    }
  }

  @Test
  void usersTextStaysText() {
    String text = "it's \\ -- é\n😀' or true";

    assertThat(value(Formula.string(text).toString())).isEqualTo(text);
    assertThat(SELF.get("context").get("a b").get("name"))
        .hasToString("self._'context'._'a b'.name");
  }
}
