package org.tracts.machines.flat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.call;
import static org.tracts.machines.Uml.change;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.element;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.id;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.operation;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.reference;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.rule;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.submachineState;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.chart.Event;
import org.tracts.machines.chart.Findings;

/** What the drawn machines leave out: the order of behaviours, submachines and change events. */
final class SemanticsTest {
  private final Findings findings = new Findings();
  @TempDir private Path folder;

  private FlatMachine flatten(String packaged, String... members) {
    return new MachineFolder(folder)
        .flatten(
            model(
                signals("e f g") + packaged,
                attribute("n", "Integer", "0"),
                String.join("", members)),
            findings);
  }

  private static String digit(String feature, int digit) {
    return does(feature, "n = 10 * n@pre + " + digit);
  }

  @Test
  void exitsRunOutwardsThenTheEffectThenEntriesInwards() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "A",
                    state("A", digit("exit", 2), region("A1", state("A1", digit("exit", 1)))),
                    state("B", digit("entry", 4), region("B1", state("B1", digit("entry", 5)))),
                    go("A1", "B", on("e"), digit("effect", 3)))));
    assertThat(new FlatRun(flat).then("e").value("n")).isEqualTo("12345");
  }

  @Test
  void effectsAroundAnExitPointRunBeforeAndAfterTheStatesExit() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "A",
                    state(
                        "A",
                        pseudo("exitPoint", "out"),
                        digit("exit", 3),
                        region("A1", state("A1", digit("exit", 1)))),
                    state("B"),
                    go("A1", "out", on("e"), digit("effect", 2)),
                    go("out", "B", digit("effect", 4)))));
    assertThat(new FlatRun(flat).then("e").value("n")).isEqualTo("1234");
  }

  @Test
  void eachUseOfASubmachineHasItsOwnStatesAndPoints() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "Part",
                pseudo("entryPoint", "in"),
                pseudo("exitPoint", "out"),
                region(
                    "X",
                    state("X"),
                    state("Y"),
                    go("in", "Y"),
                    go("X", "Y", on("e")),
                    go("Y", "out", on("e")))),
            machine(
                "M",
                region(
                    "A",
                    submachineState("A", "Part", reference("A.out", "exit", "out")),
                    submachineState(
                        "B",
                        "Part",
                        reference("B.in", "entry", "in"),
                        reference("B.out", "exit", "out")),
                    go("A.out", "B.in"),
                    go("B.out", "A"))));
    FlatRun run = new FlatRun(flat);
    assertThat(run.then("e").state()).containsExactly("A.Y");
    assertThat(run.then("e").state()).containsExactly("B.Y");
    assertThat(run.then("e").state()).containsExactly("A.X");
  }

  @Test
  void connectionPointsOfAnOrthogonalStateForkAndJoin() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("Z"),
                    state(
                        "B",
                        pseudo("entryPoint", "in"),
                        pseudo("exitPoint", "out"),
                        region(
                            "L0", state("L0"), state("L1"), state("L2"), go("L1", "L2", on("f"))),
                        region(
                            "R0", state("R0"), state("R1"), state("R2"), go("R1", "R2", on("g")))),
                    go("A", "in", on("e")),
                    go("in", "L1"),
                    go("in", "R1"),
                    go("L2", "out"),
                    go("R2", "out"),
                    go("out", "Z"))));
    FlatRun run = new FlatRun(flat);
    assertThat(run.then("e f").state()).containsExactly("L2", "R1");
    assertThat(run.then("g").state()).containsExactly("Z");
  }

  @Test
  void anEmptyHistoryTakesItsDefaultTransition() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state(
                        "B",
                        region(
                            "B1",
                            state("B1"),
                            state("B2"),
                            pseudo("shallowHistory", "H"),
                            go("H", "B2"),
                            go("B2", "B1", on("g")))),
                    go("A", "H", on("e")),
                    go("B", "A", on("f")))));
    FlatRun run = new FlatRun(flat);
    assertThat(run.then("e").state()).containsExactly("B2");
    assertThat(run.then("g f e").state()).containsExactly("B1");
  }

  @Test
  void theMachinesOwnEffectRaisesAChangeEvent() {
    FlatMachine flat =
        flatten(
            change("full", "n >= 2"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    go("A", "A", on("e"), does("effect", "n = n@pre + 1")),
                    go("A", "B", on("full")),
                    go("B", "A", on("f")))));
    FlatRun run = new FlatRun(flat);
    assertThat(run.then("e").state()).containsExactly("A");
    assertThat(run.then("e").state()).containsExactly("B");
    assertThat(run.then("f e").state())
        .as("the condition never fell, so it cannot rise")
        .containsExactly("A");
    assertThat(flat.edges()).noneMatch(edge -> edge.event().kind() == Event.Kind.CHANGE);
  }

  @Test
  void whatAPostconditionOnlyReadsKeepsItsValue() {
    FlatMachine flat =
        flatten(
            "",
            attribute("step", "Integer", "3"),
            attribute("up", "Boolean", "true"),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    go(
                        "A",
                        "A",
                        on("e"),
                        does("effect", "if up then n = n@pre + step else n = 0 endif")))));
    FlatRun run = new FlatRun(flat).then("e e");
    assertThat(List.of(run.value("n"), run.value("step"), run.value("up")))
        .containsExactly("6", "3", "true");
  }

  @Test
  void anOperationThatIsBothTriggerAndEffectRunsOnce() {
    String effect =
        element("effect", "xmi:type='uml:OpaqueBehavior' specification='" + id("add") + "'");
    FlatMachine flat =
        flatten(
            call("add"),
            operation("add", rule("postcondition", "n = n@pre + 1")),
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    go("A", "A", on("add"), effect),
                    go("A", "A", on("e"), effect))));
    assertThat(new FlatRun(flat).then("add e").value("n")).isEqualTo("2");
  }

  private FlatMachine adding(String... parts) {
    return flatten(
        call("add"),
        attribute("was", "Integer", "7"),
        operation("add", rule("postcondition", "n = n@pre + 1")),
        machine("M", region("A", state("A"), String.join("", parts))));
  }

  private static String method(String body) {
    return does("effect", body)
        .replaceFirst("<effect", "<effect specification='" + id("add") + "'");
  }

  @Test
  void anEffectThatIsTheMethodOfTheCallRunsAsOneWithIt() {
    FlatRun run = new FlatRun(adding(go("A", "A", on("add"), method("was = n@pre")))).then("add");
    assertThat(run.value("n")).isEqualTo("1");
    assertThat(run.value("was")).isEqualTo("0");
  }

  @Test
  void aMethodThatRunsOnlyLaterInTheStepOfItsCallIsLeftOut() {
    FlatMachine flat =
        adding(pseudo("choice", "C"), go("A", "C", on("add")), go("C", "A", method("was = n@pre")));
    assertThat(flat.edges()).hasSize(1);
    assertThat(findings.leftOut()).singleElement().asString().contains("which has run already");
  }

  @Test
  void aLoopWithinOneStepRunsUntilItsGuardEndsIt() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "A",
                    state("A"),
                    state("B"),
                    pseudo("choice", "C"),
                    go("A", "C", on("e"), does("effect", "n = 0")),
                    go("C", "C", guard("n < 5"), does("effect", "n = n@pre + 2")),
                    go("C", "B", guard("else")))));
    assertThat(new FlatRun(flat).then("e").value("n")).isEqualTo("6");
    assertThat(findings.messages()).isEmpty();
  }

  @Test
  void combinationsWhoseInvariantsContradictAreDropped() {
    FlatMachine flat =
        flatten(
            "",
            machine(
                "M",
                region(
                    "L0",
                    state("L0"),
                    state("L1", invariant("n > 5")),
                    go("L0", "L1", on("e"), does("effect", "n = 6"))),
                region(
                    "R0",
                    state("R0"),
                    state("R1", invariant("n < 3")),
                    go("R0", "R1", on("f"), does("effect", "n = 2")))));
    assertThat(IntStream.range(1, flat.states().size()).mapToObj(flat::name))
        .containsExactly("L0, R0", "L1, R0", "L0, R1");
    assertThat(findings.messages())
        .singleElement()
        .asString()
        .contains("invariants of state 'L1' and state 'R1'");
  }
}
