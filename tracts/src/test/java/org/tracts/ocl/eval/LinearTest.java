package org.tracts.ocl.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;

/** The memo and the joins save work, and change no value. */
class LinearTest {
  private static final String DEFINITIONS =
      """
      context Item
      def: all : Set(Item) = Item.allInstances()
      def: named(n : String) : Set(Item) = Item.allInstances()->select(i | i.name = n)
      def: depth : Integer = if next = null then 0 else next.depth + 1 endif
      def: stuck : Boolean = next <> null and (let s = next.stuck in s.oclIsInvalid() or not s)
      """;

  private static final List<String> IDIOMS =
      List.of(
          "Item.allInstances()->isUnique(name)",
          "Item.allInstances()->includes(self) and all->isUnique(qty) and shop.items->isUnique(name)",
          "Item.allInstances()->exists(t | t.name = self.name)",
          "Item.allInstances()->select(o | o.name = self.name)->size() = 1 and named(name)->size() = 1",
          "Item.allInstances()->forAll(a, b | a <> b implies a.name <> b.name)",
          "Item.allInstances()->forAll(a | Item.allInstances()->one(b | b.price = a.price and a.qty = b.qty))",
          "shop.items->excluding(self)->forAll(o | o.name <> self.name)",
          "let others = all in others->forAll(o | o = self or not (self.name = o.name))",
          "all->select(o | o.next <> null and o.next.name = self.name)->size() <= 1",
          "all->select(o | o.parts->includes(self)) = wholes and shop.items.name->count(name) = 1",
          "depth >= 0 and parts->forAll(p | shop.items->select(qty >= 0)->includes(p))");

  @TempDir Path folder;

  private Shop shop(List<String> invariants) {
    return shop("shop.ocl", invariants);
  }

  private Shop shop(String file, List<String> invariants) {
    return Shop.of(
        folder,
        file,
        DEFINITIONS
            + invariants.stream().map(i -> "inv: " + i + "\n").collect(Collectors.joining()),
        "");
  }

  @Test
  void tenTimesTheObjectsTakeTenTimesTheSteps() {
    Shop shop = shop(IDIOMS);
    Shop small = shop.with(chain(50));
    Shop large = shop.with(chain(500));
    for (Invariant invariant : shop.tract().source().all()) {
      assertThat(steps(large, invariant))
          .as(invariant.body().words())
          .isLessThan(11 * steps(small, invariant));
    }
  }

  @Test
  void theExplanationOfALargeModelNamesWhatIsRepeated() {
    Shop shop = shop(IDIOMS.subList(0, 1)).with(chain(1_100) + "<items name='n7'/>");
    List<ViolationCause> causes =
        ViolationExplainer.into(
            shop.tract().source().all().get(0),
            shop.model().objects().get(1),
            shop.tract().definitions(),
            Map.of(Side.SOURCE, shop.model()));
    assertThat(causes.get(0).facts())
        .extracting(fact -> fact.name() + " = " + OclValues.show(fact.value()))
        .containsExactly(
            "Item.allInstances() = Set{1101 elements}", "repeated name = Sequence{'n7'}");
  }

  private static String chain(int size) {
    return IntStream.range(1, size)
        .mapToObj(
            i ->
                "<items name='n%d' qty='%1$d' next='//@items.%1$d' parts='//@items.%1$d'/>"
                    .formatted(i))
        .collect(Collectors.joining("", "", "<items qty='0'/>"));
  }

  private static long steps(Shop shop, Invariant invariant) {
    Evaluator evaluator = shop.evaluator();
    long steps = 0;
    for (EObject object : evaluator.contexts(invariant)) {
      assertThat(evaluator.evaluate(invariant.body(), object))
          .as(invariant.body().words())
          .isEqualTo(true);
      steps += evaluator.steps;
    }
    return steps;
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop.ocl", "shop.use"})
  void everyValueIsThatOfTheNaiveEvaluation(String file) {
    SplittableRandom random = new SplittableRandom(Long.getLong("seed", 1));
    List<String> invariants = new ArrayList<>(IDIOMS);
    Stream.generate(() -> loop(random))
        .limit(Integer.getInteger("expressions", 90))
        .forEach(invariants::add);
    Shop empty = shop(file, invariants);
    Set<Object> seen = new HashSet<>();
    for (int round = 0; round < 3; round++) {
      Shop shop = empty.with(items(random, round));
      Evaluator quick = shop.evaluator();
      Evaluator naive = shop.evaluator();
      naive.cache = new EvaluationCache(false);
      for (Invariant invariant : shop.tract().source().all()) {
        // An invariant must be Boolean, so a loop of any type stands inside a comparison with null.
        Expression body = invariant.body();
        Expression part =
            Connectives.is(body.tree(), "=")
                ? new Expression(
                    Connectives.operands(body.tree()).get(0), body.text(), body.words())
                : body;
        for (EObject object : quick.contexts(invariant).subList(0, 6)) {
          String expected = OclValues.show(naive.evaluate(part, object));
          assertThat(OclValues.show(quick.evaluate(part, object)))
              .as(body.words())
              .isEqualTo(expected);
          seen.add(expected);
        }
      }
    }
    assertThat(seen).contains("true", "false", "null").hasSizeGreaterThan(30);
    assertThat(seen.contains("invalid")).isEqualTo(file.endsWith(".ocl"));
  }

  /** In round 0 no link is missing, so that few values are invalid. */
  private static String items(SplittableRandom random, int round) {
    StringBuilder items = new StringBuilder();
    int size = 18;
    for (int i = 0; i < size; i++) {
      items.append("<items price='").append(pick(random, "0|1|2|-0.0|2.5|NaN")).append("'");
      for (String feature :
          List.of(
              "name='n" + random.nextInt(12),
              "qty='" + random.nextInt(4),
              "debit='" + pick(random, "1.0|1.00|2|2.5"),
              "next='//@items." + random.nextInt(size),
              "parts='//@items." + random.nextInt(size))) {
        items.append(random.nextInt(12) < round ? "" : " " + feature + "'");
      }
      items.append("/>");
    }
    return items.toString();
  }

  private static String loop(SplittableRandom random) {
    String source =
        pick(
            random,
            "all|shop.items|shop.items.next|all.next|all->excluding(self)|all.next->excluding(next)|all.next?");
    if (random.nextInt(6) == 0) {
      return "(%s->%s) = null"
          .formatted(
              pick(random, "shop.items.price|shop.items.debit"),
              pick(random, "count|includes|indexOf")
                  + "("
                  + pick(random, "price|qty|debit|next.qty")
                  + ")");
    }
    String head =
        pick(random, "forAll(o|exists(o|select(o|reject(o|one(o|any(o|forAll(p, o|exists(p, o");
    String body = test(random, head.contains("p,") ? "p" : "self", random.nextInt(3));
    return "(%s->%s | %s)) = null".formatted(source, head, body);
  }

  private static String test(SplittableRandom random, String other, int depth) {
    if (depth > 0) {
      return "%s(%s %s %s)"
          .formatted(
              pick(random, "||not "),
              test(random, other, depth - 1),
              pick(random, "and|and|or|implies|xor"),
              test(random, other, random.nextInt(depth)));
    }
    String sort =
        pick(
            random,
            ".name|.next.name;.qty|.price|.debit|.next.qty|.depth;|.next;.parts;.stuck".split(";"));
    String own = "o" + pick(random, sort);
    String theirs = pick(random, other + "|" + other + "|self|o") + pick(random, sort);
    return switch (random.nextInt(7)) {
      case 2 ->
          "(if " + own + " = " + theirs + " then null else " + random.nextBoolean() + " endif)";
      case 0 -> "(o.parts->%s(%s.next))".formatted(pick(random, "includes|excludes"), other);
      case 1 -> "(" + theirs + pick(random, " = | <> ") + own + ")";
      default -> "(" + own + pick(random, " = | <> ") + theirs + ")";
    };
  }

  private static String pick(SplittableRandom random, String choices) {
    return pick(random, choices.split("\\|", -1));
  }

  private static String pick(SplittableRandom random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
