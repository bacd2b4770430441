package org.tracts.population.generative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.testing.Drawn.all;
import static org.tracts.testing.Drawn.get;
import static org.tracts.testing.Drawn.linked;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

class GenerativePopulationTest {
  private static final String CLUB =
      """
      class Club { val Member[*] members; }
      class Member { attr int[1] age; attr int[1] joined; ref Member[*] friends; }
      """;

  /** Hardly any pair of values meets it, and neither is compared with a value that would. */
  private static final Sketch EQUATION =
      new Sketch(
          "class Sum { attr int[1] x; attr int[1] y; attr boolean[1] free; }",
          "context Sum inv solved: 3 * x + y = 12001 and x - y > 1000",
          "scope: {total: 1, values: {Sum.x: 1..5000, Sum.y: 2..5000}}");

  @TempDir Path folder;

  private Drawn draw(String classes, String invariants, String yaml, int size) {
    return Drawn.of(new Sketch(classes, invariants, yaml).read(folder), size);
  }

  private static SamplingOptions options(int size, int threads) {
    return new SamplingOptions(
        SampleSize.of(size), Method.RANDOM, 0, threads, SamplingOptions.DEFAULT_SOLVER_BUDGET);
  }

  @Test
  void valuesThatAreSettledInPlaceKeepKeysAndInvariants() {
    Drawn drawn =
        draw(
            CLUB,
"""
context Member inv grown: age > joined
context Member inv modest: friends->excludes(self)
context Club inv distinct: members->isUnique(age)
""",
            "scope: {total: 600, values: {Member.age: 0..9999, Member.joined: 0..9999}}",
            3);

    assertThat(drawn.suite().strata().get(0).fairness()).isEqualTo(Fairness.EXACT);
    for (Model model : drawn.models()) {
      assertThat(all(model, "Member"))
          .hasSize(599)
          .allMatch(member -> (int) get(member, "age") > (int) get(member, "joined"))
          .map(member -> get(member, "age"))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void rulesThatTieKeysAndRolesTogetherSeldomNeedTheSolver() {
    Drawn drawn =
        draw(
"""
class File { val Book[+] books; val Paper[+] papers; val Person[+] persons; }
class Book { attr int[1] title; ref Person[1]#edits editor; }
class Paper { attr int[1] book; ref Person[1]#writes author; }
class Person { ref Book[*]#editor edits; ref Paper[*]#author writes; }
""",
"""
context Book inv named: Book.allInstances()->isUnique(title)
context Paper inv placed: Book.allInstances()->exists(b | b.title = self.book)
context Person inv oneRole: edits->isEmpty() or writes->isEmpty()
""",
            "scope: {total: 20, objects: {Person: 2}, values: {Book.title: 0..999, Paper.book: 0..999}}",
            40);

    assertThat(drawn.suite().strata().get(0).fairness()).isEqualTo(Fairness.EXACT);
  }

  @Test
  void anInvariantOnEveryObjectLeavesTheSizesEven() {
    Drawn drawn =
        draw(
            CLUB,
            "context Member inv grown: age > joined",
            "scope: {total: 1..80, values: {Member.age: 0..9, Member.joined: 0..9}}",
            400);

    long[] quarters = new long[4];
    drawn.models().forEach(model -> quarters[(model.objects().size() - 1) / 20]++);
    assertThat(new ChiSquareTest().chiSquareTest(new double[] {1, 1, 1, 1}, quarters))
        .isGreaterThan(0.001);
    assertThat(drawn.suite().strata().get(0).fairness()).isEqualTo(Fairness.EXACT);
    assertThat(drawn.models())
        .flatMap(model -> all(model, "Member"))
        .allMatch(member -> (int) get(member, "age") > (int) get(member, "joined"));
  }

  @Test
  void linksDoNotGetDenserAsModelsGrow() {
    for (int size : new int[] {20, 400}) {
      IntSummaryStatistics friends =
          draw(CLUB, "", "scope: {total: " + size + "}", 40).models().stream()
              .flatMap(model -> all(model, "Member").stream())
              .mapToInt(member -> linked(member, "friends").size())
              .summaryStatistics();

      assertThat(friends.getAverage()).isBetween(0.4, 1.5);
      assertThat(friends.getMin()).isZero();
      assertThat(friends.getMax()).isGreaterThan(4);
    }
  }

  @Test
  void everyValidModelOfATinyScopeOccurs() {
    Drawn drawn =
        draw(
            "class Graph { val Node[*] nodes; } class Node { !ordered ref Node[*] next; }",
            "context Node inv noLoop: next->excludes(self)",
            "scope: {total: 4}",
            6_000);

    Set<List<Set<Integer>>> graphs = new HashSet<>();
    for (Model model : drawn.models()) {
      List<EObject> nodes = all(model, "Node");
      graphs.add(
          nodes.stream()
              .map(
                  node ->
                      linked(node, "next").stream().map(nodes::indexOf).collect(Collectors.toSet()))
              .toList());
    }
    assertThat(graphs).as("the loop-free graphs on three nodes").hasSize(64);
  }

  @Test
  void aClassThatMustBeAbsentTakesWithItAllThatNeedsOne() {
    Drawn drawn =
        draw(
            """
            class Net { val Place[*] places; val Step[*] steps; val Arc[*] arcs; val Tag[*] tags; }
            class Place {} class Step {}
            class Arc { ref Place[1] place; ref Step[1] step; }
            class Tag { ref Arc[1] arc; }
            """,
            "context Net inv still: Step.allInstances()->isEmpty()",
            "scope: {total: 20..30}",
            30);

    assertThat(drawn.suite().strata().get(0).repaired()).isZero();
    assertThat(drawn.models()).allMatch(model -> all(model, "Place").size() >= 19);
  }

  @Test
  void whatResamplingCannotMeetIsRepairedAndCounted() {
    Drawn drawn = Drawn.of(EQUATION.read(folder), options(40, 2));

    Stratum stratum = drawn.suite().strata().get(0);
    assertThat(stratum.fairness()).isEqualTo(Fairness.REPAIRED);
    assertThat(stratum.repaired()).isBetween(30, 40);
    assertThat(drawn.suite().isFair()).isTrue();
    List<EObject> sums = drawn.models().stream().map(model -> model.roots().get(0)).toList();
    assertThat(sums).allMatch(sum -> 3 * (int) get(sum, "x") + (int) get(sum, "y") == 12_001);
    assertThat(sums.stream().map(sum -> get(sum, "x")).distinct()).hasSizeGreaterThan(20);
    assertThat(sums.stream().filter(sum -> (boolean) get(sum, "free"))).hasSizeBetween(10, 30);
  }

  @Test
  void aRepairedDrawDependsOnNeitherTheThreadsNorTheOtherDraws() {
    Tract tract = EQUATION.read(folder);

    List<String> few = texts(Drawn.of(tract, options(10, 1)));

    assertThat(texts(Drawn.of(tract, options(24, 3)))).startsWith(few.toArray(String[]::new));
  }

  private static List<String> texts(Drawn drawn) {
    return drawn.suite().strata().get(0).draws().stream()
        .map(path -> new String(drawn.files().get(path), StandardCharsets.UTF_8))
        .toList();
  }

  @Test
  void everyDrawCompletesTheGivenModel() throws IOException {
    Files.writeString(
        folder.resolve("founder.xmi"),
        "<m:Club xmlns:m='urn:m'><members age='99' joined='98' friends='//@members.0'/></m:Club>");

    Drawn drawn =
        draw(
            CLUB,
            "context Member inv grown: age > joined",
            "scope: {total: 2..12, given: founder.xmi}",
            50);

    assertThat(drawn.models())
        .allSatisfy(
            model ->
                assertThat(all(model, "Member"))
                    .anyMatch(
                        member ->
                            get(member, "age").equals(99)
                                && get(member, "joined").equals(98)
                                && linked(member, "friends").contains(member)))
        .anyMatch(model -> model.objects().size() == 12);
  }

  private void given(String members) throws IOException {
    Files.writeString(
        folder.resolve("given.xmi"), "<m:Club xmlns:m='urn:m'>" + members + "</m:Club>");
  }

  @Test
  void aGivenValueMayBeAnyMatchOfItsPattern() throws IOException {
    given("<members code='QZ4711'/>");

    Drawn drawn =
        draw(
            "class Club { val Member[*] members; } class Member { attr String code; }",
            "",
            "scope: {total: 5, given: given.xmi, values: {Member.code: {pattern: '[A-Z]{2}[0-9]{4}'}}}",
            5);

    assertThat(drawn.models())
        .hasSize(5)
        .allMatch(model -> get(all(model, "Member").get(0), "code").equals("QZ4711"));
  }

  @Test
  void aGivenModelIsRefusedForWhatNoAdditionMends() throws IOException {
    given("<members friends='//@members.0'/>");

    assertThatThrownBy(
            () ->
                draw(
                    CLUB,
                    "",
                    "scope: {total: 5, given: given.xmi, acyclic: [Member.friends], values: {Member.age: 1..9}}",
                    1))
        .isInstanceOf(BadInputException.class)
        .hasMessageEndingWith("bounds:\nscope.acyclic.Member.friends: there is a cycle");
  }

  @Test
  void aStratumThatTheGivenModelRulesOutNamesIt() throws IOException {
    given("<members/>");

    Drawn drawn =
        draw(
            CLUB,
            "",
            "scope: {total: 1..5, given: given.xmi}\nterms: {none: Member.allInstances()->isEmpty()}",
            2);

    assertThat(drawn.suite().stratum("true").status()).isEqualTo(Status.UNKNOWN);
    assertThat(drawn.suite().notes()).anyMatch(note -> note.contains("does not see scope.given"));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 70})
  void modelsPastTheLastBinStayInThePopulation(int last) {
    Drawn drawn =
        draw(
            CLUB,
            "",
            "scope: {total: 1..90}\nterms: {n: {ocl: Member.allInstances()->size(), bins: [0, 1..%d]}}"
                .formatted(last),
            6);

    assertThat(drawn.models(drawn.suite().stratum("undefined")))
        .isNotEmpty()
        .allMatch(model -> all(model, "Member").size() > last);
  }

  @Test
  void theUniformPopulationSaysThatItIgnoresShares() {
    Drawn drawn =
        draw(CLUB, "", "population: uniform\nscope: {total: 2, shares: {Member: 0.1}}", 1);

    assertThat(drawn.suite().notes())
        .anyMatch(note -> note.startsWith("scope.shares has no effect"));
  }

  @Test
  void aStratumOfLargeModelsOnlyIsDrawnThoughTheSolverSeesNone() {
    Drawn drawn =
        draw(
            CLUB,
            "",
            "scope: {total: 1..150}\nterms: {large: Member.allInstances()->size() > 100}",
            20);

    assertThat(drawn.models(drawn.suite().stratum("true")))
        .hasSize(10)
        .allMatch(model -> all(model, "Member").size() > 100);
  }

  @Test
  void aStratumThatNeitherGeneratorNorSolverReachesIsNotCalledEmpty() {
    Drawn drawn =
        draw(
            CLUB,
            "",
            """
            scope: {total: 1..150, values: {Member.age: 0..100000, Member.joined: 0..100000}}
            terms:
              rare: Member.allInstances()->select(age * 7 = joined + 3)->size() > 100
            """,
            4);

    assertThat(drawn.suite().stratum("true").status()).isNotEqualTo(Status.INFEASIBLE);
  }

  @Test
  void aStratumIsProvedEmptyInAScopeTooLargeToEncode() {
    Drawn drawn =
        draw(
            CLUB,
            "context Member inv grown: age > joined",
            "scope: {total: 1..2000}\nterms:\n  early: Member.allInstances()->exists(age = joined)",
            2);

    assertThat(drawn.suite().stratum("true").status()).isEqualTo(Status.INFEASIBLE);
    assertThat(drawn.suite().stratum("true").conflict()).containsExactly("early = true", "grown");
  }

  @Test
  void anInvalidModelBreaksItsInvariantAloneEvenWhereARootSwitchesItOn() {
    Tract tract =
        new Sketch(
                """
                class Club { attr int[1] rule; val Member[*]#club members; }
                class Member { attr int[1] age; ref Club[1]#members club; }
                """,
                """
                context Member
                  inv adult: club.rule = 7 implies age >= 18
                  inv alive: age < 90
                """,
                "scope: {total: 80..100, values: {Club.rule: 0..50, Member.age: 0..99}}")
            .read(folder);

    Drawn drawn =
        Drawn.of(tract, options(10, 2).with(Method.RANDOM, true, EnumerationOptions.DEFAULT));

    Judge judge = new Judge(tract);
    assertThat(drawn.suite().strata())
        .filteredOn(stratum -> stratum.status() == Status.FEASIBLE)
        .map(
            stratum ->
                drawn.models(stratum).stream()
                    .flatMap(model -> judge.source(model).violations().stream())
                    .map(violation -> violation.name())
                    .collect(Collectors.toSet()))
        .containsExactlyInAnyOrder(Set.of(), Set.of("adult"), Set.of("alive"));
  }

  @Test
  void aRootThatCanHoldNothingRepeatsToReachTheTotal() {
    Drawn drawn =
        draw(
            """
            class Root { val Part[*]#root parts; }
            class Part { ref Root[1]#parts root; ref Part[1]#inner outer; val Part[*]#outer inner; }
            """,
            "",
            "scope: {total: 5}",
            3);

    assertThat(drawn.models()).hasSize(3).allMatch(model -> model.roots().size() == 5);
  }

  @Test
  void sharesMakeAClassRareAndTheStarLeavesTheOthersOut() {
    Drawn drawn =
        draw(
            """
            class Zoo { val Animal[*] animals; }
            abstract class Animal {}
            class Cat extends Animal {} class Dog extends Animal {} class Elk extends Animal {}
            """,
            "",
            "scope: {total: 50, objects: {Zoo: 1, Cat: 0..49, Dog: 0..49, '*': 0}, shares: {Dog: 0.02}}",
            100);

    assertThat(drawn.models()).flatMap(model -> all(model, "Elk")).isEmpty();
    assertThat(drawn.models()).flatMap(model -> all(model, "Dog")).hasSizeBetween(50, 700);
  }
}
