package org.tracts.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

@ParameterizedClass
@ValueSource(strings = {"generative", "uniform"})
class PlanTest {
  private static final String PEOPLE =
      """
      enum Mood { calm; cross; glad; }
      class Club { val Person[*] people; ref Person chair; }
      class Person { attr int[1] age; attr Mood[1] mood; attr String[1] name; }
      """;
  private static final String SCOPE =
      "scope: {objects: {Person: 0..3}, values: {Person.age: 0..9, Person.name: [a, b]}}\n";

  @Parameter String population;

  @TempDir Path folder;

  private Suite plan(String invariants, String terms) {
    return Plan.of(
            new Sketch(PEOPLE, invariants, SCOPE + "terms:\n" + terms.indent(2))
                .in(population)
                .read(folder),
            SamplingOptions.of(SampleSize.of(100), 0))
        .suite();
  }

  /** The columns of Table 2 in Burgueño, Hilken, Vallecillo and Gogolla's paper. */
  @ParameterizedTest
  @CsvSource({
    "0.95, , 0.05, 0.05, 14 33 6 14 2 4 1 2",
    "0.99, 2.58, 0.05, 0.05, 24 56 11 24 3 7 2 3",
    "0.95, , 0.05, 0.03, 39 90 17 39 5 10 2 5",
    "0.99, 2.58, 0.05, 0.03, 67 155 29 67 8 18 4 8",
    "0.95, , 0.5, 0.05, 73 170 32 73 9 19 4 9",
    "0.99, 2.58, 0.5, 0.05, 126 294 54 126 14 33 6 14",
    "0.95, , 0.5, 0.03, 202 471 87 202 23 53 10 23",
    "0.99, 2.58, 0.5, 0.03, 350 816 150 350 39 91 17 39"
  })
  void sizesAreThePapers(
      BigDecimal confidence, BigDecimal z, BigDecimal rate, BigDecimal precision, String column) {
    String terms =
        """
        terms:
          a: {ocl: 'Switches.allInstances()->exists(a)', probability: 0.9}
          b: {ocl: 'Switches.allInstances()->exists(b)', probability: 0.7}
          c: {ocl: 'Switches.allInstances()->exists(c)', probability: 0.3}
        """;
    Tract tract =
        new Sketch("class Switches { attr boolean a; attr boolean b; attr boolean c; }", "", terms)
            .in(population)
            .read(folder);
    SampleSize sizing =
        new SampleSize(
            confidence,
            precision,
            rate,
            Optional.ofNullable(z),
            OptionalInt.empty(),
            SampleSize.Allocation.PROPORTIONAL);
    assertThat(
            Plan.of(tract, SamplingOptions.of(sizing, 0)).suite().strata().stream()
                .map(s -> "" + s.planned()))
        .containsExactly(column.split(" "));
  }

  @Test
  void anExactSizeIsNotRoundedUp() {
    SampleSize sizing =
        new SampleSize(
            new BigDecimal("0.99"),
            new BigDecimal("0.03"),
            new BigDecimal("0.5"),
            Optional.of(new BigDecimal("2.58")),
            OptionalInt.empty(),
            SampleSize.Allocation.EQUAL);
    assertThat(sizing.draws(BigFraction.ZERO, 1)).isEqualTo(1849);
  }

  @Test
  void theSolverFindsTheValuesOfAnIntegerTerm() {
    Suite suite = plan("", "n: Person.allInstances()->size() * 2 - 3");
    assertThat(suite.strata()).extracting(Stratum::id).containsExactly("-3", "-1", "1", "3");
    assertThat(suite.strata()).extracting(Stratum::planned).containsOnly(25);
  }

  @Test
  void undefinedIsListedOnlyWhereItHasModels() {
    String mood =
        "mood: {ocl: 'Club.allInstances()->any(true).chair.mood', probabilities: {calm: 0.6, glad: 0}}";
    Suite suite = plan("", mood);
    assertThat(suite.strata())
        .extracting(Stratum::id)
        .containsExactly("calm", "cross", "glad", "undefined");
    assertThat(suite.strata()).extracting(Stratum::planned).containsExactly(60, 40, 1, 1);
    assertThat(plan("context Club inv: chair <> null", mood).strata())
        .extracting(Stratum::id)
        .containsExactly("calm", "cross", "glad");
  }

  @Test
  void weightsLeaveOutEmptyStrata() {
    Suite suite =
        plan(
            "",
            "any: {ocl: Person.allInstances()->notEmpty(), probability: 0.5}\nold: {ocl: Person.allInstances()->exists(age > 5), probability: 0.2}");
    assertThat(suite.strata()).extracting(Stratum::planned).containsExactly(12, 45, 0, 45);
    assertThat(suite.strata().get(2).conflict()).containsExactly("any = false", "old = true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          Person.allInstances()->exists(age > 50) => t = true, scope.values.Person.age
          Person.allInstances()->exists(age < 2) => t = true, adult
          Person.allInstances()->size() > 6 => t = true, scope.objects.Person
          Club.allInstances()->size() > 1 => t = true, scope.roots.Club
          Person.allInstances()->exists(age = 7 and mood = Mood::glad) => t = true, sevensAreCross
          """)
  void aConflictNamesWhatIsNeededAndNoMore(String term, String conflict) {
    String invariants =
        "context Person inv adult: age >= 2 inv idle: age <> 4 inv sevensAreCross: age = 7 implies mood = Mood::cross";
    Stratum empty = plan(invariants, "t: " + term).strata().get(0);
    assertThat(empty.status()).isEqualTo(Status.INFEASIBLE);
    assertThat(String.join(", ", empty.conflict())).isEqualTo(conflict);
  }

  @Test
  void aConflictIsGoneWithoutAnyOneOfItsInvariants() {
    Map<String, String> invariants =
        Map.of(
            "a",
            "age > 3",
            "b",
            "age < 6",
            "c",
            "age <> 4",
            "d",
            "mood = Mood::calm",
            "e",
            "age <> 5",
            "f",
            "age <> 8");
    Function<Collection<String>, Stratum> some =
        names ->
            plan(
                    names.stream()
                        .sorted()
                        .map(n -> "context Person inv " + n + ": " + invariants.get(n) + "\n")
                        .collect(Collectors.joining()),
                    "t: Person.allInstances()->notEmpty()")
                .strata()
                .get(0);
    List<String> conflict =
        some.apply(invariants.keySet()).conflict().stream()
            .filter(invariants::containsKey)
            .toList();
    assertThat(some.apply(conflict).status()).isEqualTo(Status.INFEASIBLE);
    assertThat(conflict)
        .hasSize(4)
        .allSatisfy(
            dropped ->
                assertThat(
                        some.apply(conflict.stream().filter(n -> !n.equals(dropped)).toList())
                            .status())
                    .isEqualTo(Status.FEASIBLE));
  }

  /** The solver is offered far too few objects or values to meet any of these but the last two. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          beads->size() = 40 => scope.objects.Bead
          beads->size() > 1000 => scope.objects.Bead
          beads->size() = 3 * 4 => scope.objects.Bead
          beads->size() = limit => scope.values.Box.limit, scope.objects.Bead
          beads->select(red)->size() = 6 and beads->reject(red)->size() = 5 => scope.objects.Bead
          Lid.allInstances()->size() = 9 => scope.objects.Lid
          limit * 2 = 1000 => scope.values.Box.limit
          name.toUpperCase() = 'QUITE' => scope.values.Box.name
          tags->size() = 10 => scope.links.Box.tags
          beads->size() > 3 and beads->select(red)->size() < 2 and beads->forAll(red) => ''
          limit + 1 > 5 and limit < 2 => ''
          """)
  void aConflictNamesTheBoundThatKeepsLargerModelsOut(String condition, String bounds) {
    Sketch sketch =
        new Sketch(
            """
            class Box {
              val Bead[*] beads;
              attr int limit; attr String[1] name; attr String[*] tags;
            }
            class Bead { attr boolean red; val Lid lid; }
            class Lid {}
            """,
            "",
            """
            scope:
              objects: {Bead: 0..3, Lid: 0..3}
              values: {Box.limit: 50..60, Box.name: [a, b]}
            terms:
              t: "Box.allInstances()->exists(%s)"
            """
                .formatted(condition));
    List<String> conflict =
        Plan.of(sketch.in(population).read(folder), SamplingOptions.of(SampleSize.of(1), 0))
            .suite()
            .strata()
            .get(0)
            .conflict();
    assertThat(conflict.get(0)).isEqualTo("t = true");
    assertThat(String.join(", ", conflict.subList(1, conflict.size()))).isEqualTo(bounds);
  }

  @Test
  void onlyTheGeneratorListsAnObjectTwice() {
    Sketch sketch =
        new Sketch(
            "class Box { val Bead[*] beads; !unique ref Bead[*] tour; } class Bead {}",
            "",
            "scope: {objects: {Bead: 0..3}}\nterms: {t: 'Box.allInstances()->exists(tour->size() = 4 and tour->asSet()->size() = 1)'}");
    Stratum repeating =
        Plan.of(sketch.in(population).read(folder), SamplingOptions.of(SampleSize.of(1), 0))
            .suite()
            .strata()
            .get(0);
    if (population.equals("uniform")) {
      assertThat(repeating.conflict())
          .containsExactly("t = true", "Box.tour {drawn without repeats}");
    } else {
      assertThat(repeating.status()).isEqualTo(Status.FEASIBLE);
    }
  }

  @Test
  void aMultiplicityPastTheScopeIsNamedWithTheBound() {
    Sketch sketch =
        new Sketch(
            "class Box { val Bead[40..*] beads; } class Bead {}",
            "",
            "scope: {objects: {Bead: 0..5}}");
    assertThatThrownBy(
            () ->
                Plan.of(
                    sketch.in(population).read(folder), SamplingOptions.of(SampleSize.of(1), 0)))
        .hasMessageEndingWith("hold: Box.beads [40..*], scope.roots.Box, scope.objects.Bead");
  }

  @Test
  void aScopeWithNoModelIsBadInput() {
    assertThatThrownBy(
            () ->
                plan(
                    "context Person inv unique: Person.allInstances()->isUnique(name) context Club inv full: people->size() = 3",
                    ""))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "tract.yaml:3:8: no valid model is in scope",
            "unique",
            "full",
            "scope.values.Person.name");
  }

  @Test
  void aConflictOverDefaultValuesSaysSo() {
    Sketch sketch =
        new Sketch(
            "class Code { attr String[1] text; }",
            "context Code inv: text.substring(2, 3) = 'pq'",
            "");
    assertThatThrownBy(
            () ->
                Plan.of(
                    sketch.in(population).read(folder), SamplingOptions.of(SampleSize.of(1), 0)))
        .hasMessageContaining("tried only the default values of Code.text");
  }

  @Test
  void aStratumIsExplainedEvenIfTheWiderValuesAreTooManyToEncode() {
    String yaml =
        "scope: {values: {L.price: [1.5, 2], L.qty: [1, 2], L.tax: [0.1, 0.2]}}\nterms: {dear: L.allInstances()->exists(price * qty * (1 + tax) > 100)}";
    Tract tract =
        new Sketch(
                "class L { attr double[1] price; attr int[1] qty; attr double[1] tax; }", "", yaml)
            .in(population)
            .read(folder);
    assertThat(
            Plan.of(tract, SamplingOptions.of(SampleSize.of(1), 0))
                .suite()
                .strata()
                .get(0)
                .conflict())
        .containsExactly("dear = true", "scope");
  }

  @Test
  void runningOutOfBudgetIsUnknownAndNeverInfeasible() {
    Sketch pigeons =
        new Sketch(
            "class Pigeon { attr int[1] hole; }",
            "",
            "scope: {objects: {Pigeon: 9}, values: {Pigeon.hole: 1..8}}\nterms: {apart: Pigeon.allInstances()->isUnique(hole)}");
    LongFunction<Stratum> apart =
        budget ->
            Plan.of(
                    pigeons.in(population).read(folder),
                    new SamplingOptions(SampleSize.of(10), Method.RANDOM, 0, 1, budget))
                .suite()
                .strata()
                .get(0);
    assertThat(apart.apply(5))
        .extracting(Stratum::status, Stratum::planned, Stratum::weight)
        .containsExactly(Status.UNKNOWN, 0, 0.5);
    assertThat(apart.apply(SamplingOptions.DEFAULT_SOLVER_BUDGET).status())
        .isEqualTo(Status.INFEASIBLE);
  }

  @Test
  void valuesThatTheSolverMayHaveMissedKeepAWeight() {
    String yaml =
        "scope: {objects: {Pigeon: 9}, values: {Pigeon.hole: 1..8}}\nterms: {holes: Pigeon.allInstances().hole->asSet()->size()}";
    Tract tract =
        new Sketch("class Pigeon { attr int[1] hole; }", "", yaml).in(population).read(folder);
    List<Stratum> strata =
        Plan.of(tract, new SamplingOptions(SampleSize.of(10), Method.RANDOM, 0, 1, 20))
            .suite()
            .strata();
    Stratum missed = strata.get(strata.size() - 1);
    assertThat(missed.status()).isEqualTo(Status.UNKNOWN);
    assertThat(missed.weight()).isPositive();
    assertThat(missed.terms()).containsOnlyKeys("holes");
  }

  @Test
  void tooManyStrataAreRefused() {
    String terms =
        IntStream.range(0, 13)
            .mapToObj(i -> "t" + i + ": 'true'")
            .collect(Collectors.joining("\n"));
    assertThatThrownBy(() -> plan("", terms))
        .hasMessageContaining("past the limit of 4,096 strata");
  }

  @Test
  void aClassThatCannotExistIsNamed() {
    Tract tract =
        new Sketch(
                "class A { val C[*]#a cs; val B[*] bs; } class B { val C[*]#b cs; } class C { ref A[1]#cs a; ref B[1]#cs b; }",
                "",
                "")
            .in(population)
            .read(folder);
    assertThat(Plan.of(tract, SamplingOptions.of(SampleSize.of(1), 0)).suite().notes())
        .singleElement()
        .asString()
        .contains("instance of C: C.a and C.b each make a container mandatory");
  }
}
