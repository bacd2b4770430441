package org.tracts.machines.uml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.call;
import static org.tracts.machines.Uml.change;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.element;
import static org.tracts.machines.Uml.finalState;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.id;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.many;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.operation;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.query;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.rule;
import static org.tracts.machines.Uml.signal;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.transition;
import static org.tracts.machines.Uml.typed;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.report.MachineReport;
import org.tracts.machines.report.MachineResults;

/** A faulty element is read in its one sensible way, or left out by name. */
final class FaultyElementsTest {
  @TempDir private Path folder;

  private static String with(String... parts) {
    return model(
        signals("e f")
            + element(
                "packagedElement",
                "xmi:type='uml:SignalEvent' xmi:id='" + id("on bare") + "' name='knock'")
            + element(
                "packagedElement", "xmi:type='uml:AnyReceiveEvent' xmi:id='" + id("on any") + "'")
            + change("hot", "levle > 3"),
        attribute("level", "Integer", "0"),
        attribute("odd", "Integer", "many"),
        attribute("title", "String"),
        many("tags", "Set", "Integer"),
        query("again", "Boolean", rule("bodyCondition", "again()")),
        machine("M", region("A", state("A"), state("B"), String.join("", parts))));
  }

  private static String promising(String feature, String attributes, String postcondition) {
    return element(
        feature,
        "xmi:type='uml:OpaqueBehavior' postcondition='post' " + attributes,
        rule("ownedRule", postcondition).replaceFirst(" >", " xmi:id='post'>"));
  }

  private static String guarded(String guard) {
    return with(go("A", "B", on("e"), guard(guard)));
  }

  private static String twoRegions(String name, String one, String other) {
    return state(name, region(one, state(one)), region(other, state(other)));
  }

  static Stream<Arguments> readings() {
    return Stream.of(
        arguments(guarded(" "), "is empty, and is read as no guard", "A —e→ B"),
        arguments(guarded("levle > 0"), "did you mean 'level'?", "A —e [levle > 0]→ B"),
        arguments(guarded("level == 0"), "OCL compares with one =", "A —e [level == 0]→ B"),
        arguments(guarded("level + 1"), "must be Boolean", "A —e (refused)→ A"),
        arguments(guarded("level = true"), "'true' is not of the same type", "A —e (refused)→ A"),
        arguments(
            guarded("title.toUpper() = 'A'"),
            "outside the OCL that can be solved",
            "A —e (refused)→ A"),
        arguments(
            guarded("tags->asSequence()->first() = 1"),
            "depends on the order",
            "A —e (refused)→ A"),
        arguments(guarded("again()"), "recursion cannot be solved", "A —e [again()]→ B"),
        arguments(guarded("odd > 0"), "the test chooses its value", "A —e [odd > 0]→ B"),
        arguments(with(go("A", "B", on("bare"))), "has no signal", "A —knock→ B"),
        arguments(with(go("A", "B", "<trigger/>")), "has no event", "A —A to B→ B"),
        arguments(with(go("A", "B", on("hot"))), "is read as a plain event", "A —on hot→ B"),
        arguments(with(go("A", "B"), go("B", "A")), "is read as a sketch", "B —B to A→ A"),
        arguments(
            with(go("A", "B", on("e")), go("B", "to A", on("e"))),
            "as the initial state does",
            "B —e→ A"),
        arguments(
            with(transition("internal", "A", "B", on("e"))), "is read as external", "A —e→ B"),
        arguments(
            with(pseudo("choice", "C"), go("A", "C", on("e")), go("C", "A"), go("C", "B")),
            "one of several without a guard",
            "A —e [C to B]→ B"),
        arguments(
            with(
                state("C", element("region", "", state("E"), state("D"), go("D", "E", on("f")))),
                go("A", "C", on("e"))),
            "taken to start in state 'D'",
            "A —e→ D"),
        arguments(
            with(
                state("C", element("region", "", finalState("Z"), state("D"))),
                go("A", "C", on("e"))),
            "taken to start in state 'D'",
            "A —e→ D"),
        arguments(
            with(
                twoRegions("P", "P1", "P2"),
                twoRegions("Q", "Q1", "Q2"),
                pseudo("join", "J"),
                go("A", "P", on("e")),
                go("P1", "J"),
                go("P2", "J"),
                go("J", "Q1"),
                go("J", "Q2")),
            "a join and then a fork",
            "A —e→ Q1, Q2"),
        arguments(
            with(
                twoRegions("P", "P1", "P2"),
                pseudo("join", "J"),
                pseudo("join", "K"),
                go("A", "P", on("e")),
                go("P1", "J"),
                go("J", "K"),
                go("P2", "K"),
                go("K", "B")),
            "the two are read as one",
            "A —e→ B"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("readings")
  void aReadingIsSaidAndTested(String model, String said, String goal) {
    MachineResults results = new MachineFolder(folder).generate(model).results();

    assertThat(results.readings())
        .isNotEmpty()
        .allSatisfy(
            reading -> assertThat(reading).containsPattern("model.uml:\\d+").contains(said));
    assertThat(results.leftOut()).isEmpty();
    assertThat(results.goals())
        .filteredOn(row -> row.status().equals("covered"))
        .extracting(MachineResults.GoalRow::goal)
        .contains(goal);
  }

  static Stream<Arguments> leftOut() {
    return Stream.of(
        arguments(go("A", "nowhere", on("e")), "it has no target"),
        arguments(
            element("subvertex", "xmi:type='uml:ConnectionPointReference' xmi:id='" + id("R") + "'")
                + go("A", "R", on("e")),
            "it belongs on a submachine state"),
        arguments(pseudo("choice", "C") + go("A", "C", on("e")), "choice 'C' has no outgoing"),
        arguments(
            pseudo("choice", "C") + go("A", "C", on("e")) + go("C", "A", on("e")),
            "it has a trigger"),
        arguments(
            pseudo("junction", "J") + go("A", "J", on("e")) + go("J", "J"),
            "junction 'J' is on a cycle"),
        arguments(
            pseudo("fork", "F") + go("A", "F", on("e")) + go("F", "A") + go("F", "B"),
            "not in orthogonal regions"),
        arguments(pseudo("join", "J") + go("A", "J", on("e")) + go("J", "B"), "it enters a join"),
        arguments(finalState("Z") + go("Z", "A", on("e")), "may have no outgoing"),
        arguments(state("C") + go("A", "C", on("e")) + go("C", "C"), "never waits for an event"),
        arguments(
            state("C", element("region", "", state("D"), state("E"))) + go("A", "C", on("e")),
            "has no initial transition"),
        arguments(
            go("A", "B", on("e"), does("effect", "level = levle + 1")),
            "so is every step that runs it, as it may change level"),
        arguments(
            go("A", "B", on("e"), promising("effect", "", "java:level == 1")),
            "as it may change level: it is not OCL"));
  }

  /** No test sends e either: an implementation may well act on it. */
  @ParameterizedTest(name = "{1}")
  @MethodSource("leftOut")
  void whatHasNoReadingIsNamedAndTheRestIsTested(String faulty, String said) {
    MachineResults results =
        new MachineFolder(folder)
            .generate(with(faulty, go("A", "B", on("f"), guard("level = 0"))))
            .results();

    assertThat(results.leftOut()).anyMatch(message -> message.contains(said));
    assertThat(results.tests())
        .extracting(MachineResults.TestRow::steps)
        .containsExactly("start, f");
    assertThat(MachineReport.verdict(results)).isEqualTo("Parts of the model are left out");
  }

  private static String about(String element, String text) {
    return rule("ownedRule", text).replaceFirst(" >", " constrainedElement='" + id(element) + "'>");
  }

  static Stream<Arguments> constraints() {
    String plain = machine("M", region("A", state("A")));
    return Stream.of(
        arguments(
            with(state("C", invariant("level > 0 and lost"))),
            "invariant of C [level > 0 and lost]"),
        arguments(model("", rule("ownedRule", "lost"), plain), "invariant of Owner [lost]"),
        arguments(with(state("C", invariant("java:lost"))), "no test checks it: it is not OCL"),
        arguments(
            model("", operation("op", rule("ownedRule", "lost")), plain), "constraint [lost]"),
        arguments(model("", about("A", "false"), plain), "constraint [false]"),
        arguments(model(about("op", "lost"), operation("op"), plain), "constraint [lost]"),
        arguments(with(state("C", rule("ownedRule", "lost"))), "constraint [lost]"),
        arguments(
            with(go("A", "B", on("e"), does("effect", "lost = 1"))),
            "effect [lost = 1] is left out, and no test checks it"),
        arguments(
            model(
                call("op"),
                operation("op", rule("postcondition", "lost")),
                machine("M", region("A", state("A"), go("A", "A", on("op"))))),
            "postcondition of op [lost]"),
        arguments(
            model(
                "",
                "<generalization><general xmi:type='uml:Class' href='gone.uml#c'/></generalization>",
                plain),
            "inherits from gone.uml#c"),
        arguments(
            model(
                signal("e"),
                attribute("n", "Integer", "0"),
                machine(
                    "M",
                    region(
                        "A",
                        state("A"),
                        state("B", does("entry", "n = 0")),
                        go("A", "B", on("e"), does("effect", "n > 3"))))),
            "[effect: n > 3]"),
        arguments(
            model(
                call("op"),
                query("op", "Integer"),
                promising("ownedBehavior", "specification='" + id("op") + "'", "lost"),
                machine("M", region("A", state("A"), go("A", "A", on("op"))))),
            "postcondition of op [lost]"),
        arguments(model(about("Owner", "lost"), plain), "invariant of Owner [lost]"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("constraints")
  void noConstraintIsDroppedInSilence(String model, String said) {
    MachineResults results = new MachineFolder(folder).generate(model).results();

    assertThat(results.leftOut()).singleElement().asString().contains(said);
    assertThat(results.findings()).containsAll(results.leftOut());
  }

  private MachineResults called(String... members) {
    return new MachineFolder(folder)
        .generate(
            model(
                call("op") + signal("e"),
                attribute("n", "Integer", "0"),
                many("orders", "Set", "Owner"),
                String.join("", members),
                machine(
                    "M",
                    region(
                        "A",
                        state("A"),
                        state("B"),
                        go("A", "A", on("op")),
                        go("A", "B", on("e"), guard("n = 1"))))))
        .results();
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders->notEmpty()", "orders->size() = orders@pre->size() + 1"})
  void whatAPostconditionSaysOfTheFakedIsNamedAndTheRestHolds(String part) {
    MachineResults results = called(operation("op", rule("postcondition", part + " and n = 1")));

    assertThat(results.leftOut()).singleElement().asString().contains("says of orders.size");
    assertThat(results.tests()).extracting(MachineResults.TestRow::steps).contains("start, op, e");
  }

  @Test
  void aCallMeetsThePostconditionOfItsMethod() {
    MachineResults results =
        called(
            operation("op"),
            promising("ownedBehavior", "specification='" + id("op") + "'", "n = 1"));

    assertThat(results.tests()).extracting(MachineResults.TestRow::steps).contains("start, op, e");
  }

  @Test
  void aCallMeetsThePreconditionOfItsMethod() {
    String method =
        promising("ownedBehavior", "specification='" + id("op") + "'", "java:ready")
            .replace("postcondition=", "precondition=");
    assertThat(called(operation("op"), method).tests())
        .extracting(MachineResults.TestRow::steps)
        .contains("start, op(ready=true)");
  }

  @Test
  void aStringLiteralWithNoValueIsNoDefault() {
    String model =
        model(
            "",
            typed(
                "ownedAttribute",
                "title",
                "String",
                "<defaultValue xmi:type='uml:LiteralString'/>"),
            machine("M", region("A", state("A", invariant("title.size() < 9")))));
    assertThat(new MachineFolder(folder).generate(model).results().tests())
        .extracting(MachineResults.TestRow::steps)
        .containsExactly("start(title='ash')");
  }

  @Test
  void aPreconditionInAnotherLanguageIsFaked() {
    MachineResults results = called(operation("op", rule("precondition", "java:ready")));

    assertThat(results.tests())
        .extracting(MachineResults.TestRow::steps)
        .contains("start, op(ready=true)");
  }

  static Stream<Arguments> refused() {
    String loop = state("A") + state("B") + go("A", "B", on("e")) + go("B", "A", on("e"));
    String unclear = "where it starts is not plain";
    return Stream.of(
        arguments(machine("M", element("region", "", loop)), unclear),
        arguments(machine("M", element("region", "", loop, state("Stray"))), unclear),
        arguments(
            machine(
                "M",
                element(
                    "region",
                    "",
                    state("A"),
                    state("B", region("C", state("C"))),
                    go("A", "C", on("e")),
                    go("B", "A", on("e")))),
            unclear),
        arguments(
            many("xs", "Sequence", "Integer", "Sequence{1..9}")
                + machine("M", region("A", state("A", invariant("xs->notEmpty()")))),
            "has 9 elements, which is more than --elements allows"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource("refused")
  void noStartIsGuessed(String members, String said) {
    assertThatThrownBy(() -> new MachineFolder(folder).generate(model(signal("e"), members)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(said);
  }

  @Test
  void aStatePastABoundIsNotCalledUnreachableWithoutIt() {
    MachineResults results =
        new MachineFolder(folder)
            .generate(
                model(
                    signal("e", attribute("x", "Integer")),
                    machine(
                        "M",
                        region(
                            "A",
                            state("A"),
                            state("B"),
                            go("A", "B", on("e"), guard("x > 20000"))))))
            .results();

    assertThat(results.findings())
        .hasSize(2)
        .allMatch(finding -> finding.endsWith("within --bound"));
  }

  @Test
  void anyReceiveTakesTheMessagesForWhichItsStateHasNoOtherTransition() {
    MachineResults results =
        new MachineFolder(folder)
            .generate(with(go("A", "A", on("e")), go("A", "B", on("any")), go("B", "A", on("f"))))
            .results();

    assertThat(results.goals())
        .extracting(MachineResults.GoalRow::goal)
        .contains("A —e→ A", "A —f→ B", "A —all→ B")
        .doesNotContain("A —e→ B");
  }
}
