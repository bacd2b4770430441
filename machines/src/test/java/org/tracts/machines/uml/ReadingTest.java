package org.tracts.machines.uml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.element;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.id;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.submachineState;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tracts.input.BadInputException;
import org.tracts.machines.MachineFolder;

final class ReadingTest {
  @TempDir private Path folder;

  private static String with(String... parts) {
    return model(
        signals("e f"),
        attribute("level", "Integer"),
        attribute("title", "String"),
        machine("M", region("A", state("A"), state("B"), String.join("", parts))));
  }

  private static String guarded(String guard) {
    return with(go("A", "B", on("e"), guard(guard)));
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments("<uml:Model", "not well-formed XML"),
        arguments(with("<subvertex/>"), "'subvertex' of a Region must be a Vertex"),
        arguments(model(""), "holds no state machine"),
        arguments(with().replace("5.0.0", "1.0.0"), "namespaces 2.1.0, 3.0.0, 4.0.0, 5.0.0"),
        arguments(model("", machine("M")), "machine 'M' has no states"),
        arguments(
            with(element("transition", "guard='lost' source='" + id("A") + "'")),
            "Unresolved reference"),
        arguments(with(submachineState("S", "M")), "state 'S' has the submachine 'M'"),
        arguments(
            model(
                "",
                attribute("n", "Integer", "0"),
                machine("M", region("A", state("A", invariant("n > 0"))))),
            "machine 'M' cannot start"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refusals")
  void aRefusalNamesThePlaceAndTheCauseAndWritesNothing(String model, String cause) {
    assertThatThrownBy(() -> new MachineFolder(folder).generate(model))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("model.uml", cause);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anErrorInOclIsPlacedAtItsWordInTheFile() {
    String model = guarded("level < 3 and levle > 0");
    List<String> lines = model.lines().toList();
    String line = lines.stream().filter(text -> text.contains("levle")).findFirst().orElseThrow();
    assertThat(new MachineFolder(folder).generate(model).results().readings().get(0))
        .contains(
            "model.uml:" + (lines.indexOf(line) + 1) + ":" + (line.indexOf("levle") + 1) + ": ");
  }

  static Stream<Arguments> findings() {
    return Stream.of(
        arguments(with(), "state 'B' is unreachable: no transition leads to it"),
        arguments(guarded("level > 3 and level < 2"), "state 'B' is unreachable: no test can take"),
        arguments(
            with(
                go("A", "B", on("e"), guard("level >= 3")),
                go("A", "A", on("e"), guard("level <= 3"))),
            "overlapping guards: state 'A' can go both to state 'B' [level >= 3] and to state 'A' [level <= 3]"),
        arguments(
            with(pseudo("choice", "C"), go("A", "C", on("e")), go("C", "B", guard("level > 0"))),
            "the guards after choice 'C' can all be false"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("findings")
  void aModellingErrorIsReportedByElement(String model, String finding) {
    assertThat(new MachineFolder(folder).generate(model).results().findings())
        .anyMatch(message -> message.matches(".*model.uml:\\d+: " + Pattern.quote(finding) + ".*"));
  }

  @ParameterizedTest
  @CsvSource({
    "2.1.0, 2.1, http://schema.omg.org/spec/XMI/2.1, ReceiveSignalEvent",
    "3.0.0, 2.1, http://schema.omg.org/spec/XMI/2.1, ReceiveSignalEvent",
    "4.0.0, 20110701, http://www.omg.org/spec/XMI/20110701, SignalEvent"
  })
  void olderNamespacesAreRead(String uml, String xmi, String namespace, String event) {
    String model = guarded("level > 0");
    String older =
        model
            .replace("5.0.0", uml)
            .replace("http://www.omg.org/spec/XMI/20131001", namespace)
            .replace("20131001", xmi)
            .replace("uml:SignalEvent", "uml:" + event);
    MachineFolder files = new MachineFolder(folder);
    assertThat(files.generate(older).results()).isEqualTo(files.generate(model).results());
  }

  @Test
  void stereotypesOfAbsentProfilesAreSkipped() {
    String model =
        element(
            "xmi:XMI",
            "xmi:version='20131001' xmlns:xmi='http://www.omg.org/spec/XMI/20131001' xmlns:p='urn:profile'",
            guarded("level > 0"),
            "<p:Active base_Class='" + id("Owner") + "'/>");
    assertThat(new MachineFolder(folder).generate(model).results().states()).hasSize(2);
  }
}
