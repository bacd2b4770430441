package org.tracts.machines.uml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.change;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.element;
import static org.tracts.machines.Uml.finalState;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.id;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.submachineState;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.input.BadInputException;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.flat.FlatMachine;

/** No path goes where an element that is left out would have a say in what happens. */
final class LeftOutPathsTest {
  private static final String GONE = "<submachine href='gone.uml#m'/>";
  private static final String P =
      state("P", region("P1", state("P1"), state("P3")), region("P2", state("P2")));

  @TempDir private Path folder;

  /** The event e leads to the vertex X, and f to a sound state. */
  private static String around(String faulty, String... machines) {
    return model(
        signals("e f") + change("full", "level > 0"),
        attribute("level", "Integer", "0"),
        machine(
            "M",
            region(
                "A",
                state("A"),
                state("B"),
                go("A", "X", on("e")),
                go("A", "B", on("f"), guard("level = 0")),
                faulty)),
        String.join("", machines));
  }

  private static String link(String feature, String name) {
    return "<" + feature + " xmi:idref='" + id(name) + "'/>";
  }

  static Stream<Arguments> faults() {
    String base = machine("Base", region("Old", state("Old"), go("Old", "Old", on("f"))));
    String sub = region("In", state("In"));
    return Stream.of(
        arguments("cannot be found at gone.uml#m", around(state("X", GONE))),
        arguments("cannot be found", around(state("X", GONE) + go("X", "B"))),
        arguments("cannot be found", around(state("X", region("S", state("S", GONE))))),
        arguments("no target", around(state("X") + go("X", "nowhere"))),
        arguments("no target", around(P + pseudo("fork", "X") + go("X", "P3") + go("X", "none"))),
        arguments("no target", around(state("X", region("nowhere", state("Only"))))),
        arguments(
            "no target",
            around(
                state("C", region("D", state("D"), pseudo("deepHistory", "X"), go("X", "none"))))),
        arguments(
            "choice 'C' has no outgoing",
            around(
                pseudo("fork", "X")
                    + state(
                        "Q",
                        region("Q1", state("Q1"), pseudo("choice", "C")),
                        region("Q2", state("Q2")))
                    + go("X", "C")
                    + go("X", "Q2"))),
        arguments(
            "no source",
            around(
                state("X") + pseudo("join", "J") + go("X", "J") + go("none", "J") + go("J", "B"))),
        arguments(
            "no source",
            around(
                state(
                    "X",
                    element(
                        "region",
                        "",
                        state("C"),
                        state("D"),
                        go("C", "D", on("f")),
                        go("none", "D"))))),
        arguments(
            "no source", around(submachineState("X", "Sub") + go("In", "B"), machine("Sub", sub))),
        arguments(
            "not in orthogonal regions",
            around(
                state("X")
                    + state("Y")
                    + pseudo("join", "J")
                    + go("X", "J")
                    + go("Y", "J")
                    + go("J", "B"))),
        arguments("may have no outgoing", around(finalState("X") + go("X", "B"))),
        arguments(
            "inherits from 'Base'",
            around(
                submachineState("X", "Sub"),
                machine("Sub", link("extendedStateMachine", "Base"), sub),
                base)),
        arguments("inherits from 'Old'", around(state("X", link("redefinedState", "Old")), base)),
        arguments("as it may change level", around(state("X", does("doActivity", "level = 1")))));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("faults")
  void noStepEndsWhereTheModelDoesNotSay(String said, String model) {
    Findings findings = new Findings();
    FlatMachine flat = new MachineFolder(folder).flatten(model, findings);
    assertThat(flat.edges()).extracting(edge -> edge.event().name()).doesNotContain("e");
    assertThat(flat.edges()).extracting(edge -> flat.name(edge.target())).contains("B");
    assertThat(findings.leftOut()).anyMatch(message -> message.contains(said));
    assertThat(findings.caveats()).noneMatch(caveat -> caveat.contains(folder.toString()));
  }

  @Test
  void aBranchWithNoTargetCostsOnlyItsOwnCase() {
    String model =
        around(pseudo("junction", "X") + go("X", "B", guard("level = 0")) + go("X", "nowhere"));
    FlatMachine flat = new MachineFolder(folder).flatten(model, new Findings());
    assertThat(flat.edges())
        .filteredOn(edge -> edge.event().name().equals("e"))
        .extracting(edge -> edge.label() + " " + flat.name(edge.target()))
        .containsExactly("e [level = 0] B");
  }

  @Test
  void noStepRaisesAChangeEventThatIsDeferred() {
    String deferring = on("full").replace("trigger", "deferrableTrigger");
    String model =
        around(
            state("X", deferring, does("entry", "level = 1"))
                + go("X", "A", on("f"))
                + go("A", "B", on("full")));
    FlatMachine flat = new MachineFolder(folder).flatten(model, new Findings());
    assertThat(flat.edges())
        .filteredOn(edge -> edge.event().name().equals("e"))
        .singleElement()
        .satisfies(
            edge ->
                assertThat(edge.clauses())
                    .anyMatch(clause -> clause.text().equals("the raising of on full fails")));
  }

  @Test
  void aMachineThatExtendsAnotherIsRefusedThoughItHasAStart() {
    String model =
        model(
            "",
            machine("M", link("extendedStateMachine", "Base"), region("A", state("A"))),
            machine("Base", region("Old", state("Old"))));
    assertThatThrownBy(() -> new MachineFolder(folder).flatten(model, new Findings()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("model.uml", "inherits from 'Base'");
  }
}
