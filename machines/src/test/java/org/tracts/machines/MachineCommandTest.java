package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tracts.machines.Uml.element;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.invariant;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.input.BadInputException;
import picocli.CommandLine;

final class MachineCommandTest {
  private static final String TWO =
      model(
          signals("e")
              + element(
                  "packagedElement",
                  "xmi:type='uml:Class' name='Other'",
                  machine("door", region("X", state("X")))),
          machine("Door", region("A", state("A"))),
          machine(
              "Lamp", region("B", state("B"), state("C"), go("B", "C", on("e"), guard("dark")))),
          machine("Empty"));

  @TempDir private Path folder;
  private final StringWriter printed = new StringWriter();

  private int run(String model, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                new MachineFolder(folder).write("model.uml", model).toString(),
                "--template=junit",
                "--out=" + folder.resolve("out")));
    arguments.addAll(List.of(options));
    PrintWriter writer = new PrintWriter(printed, true);
    return new CommandLine(new MachineCommand())
        .setOut(writer)
        .setErr(writer)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              writer.println(((BadInputException) failure).getMessage());
              return 2;
            })
        .execute(arguments.toArray(String[]::new));
  }

  @Test
  void eachMachineGetsAFolderAndAPackageOfItsOwn() {
    assertThat(run(TWO, "--package=com.example")).isZero();

    assertThat(folder.resolve("out/Lamp/junit/com/example/lamptest/LampTest.java"))
        .content()
        .contains("package com.example.lamptest;", "\"com.example.lamptest.Adapter\"");
    assertThat(folder.resolve("out/OwnerDoor/junit/com/example/ownerdoortest/OwnerDoorTest.java"))
        .exists();
    assertThat(folder.resolve("out/OtherDoor/report.html")).exists();
    assertThat(printed.toString())
        .containsOnlyOnce("machine 'Empty' has no states")
        .contains("Machines with tests: 3 of 3.");
  }

  @Test
  void oneMachineGetsThePackageAsGiven() {
    assertThat(run(TWO, "--machine=Door", "--package=com.example")).isZero();

    assertThat(folder.resolve("out/Door/junit/com/example/Driver.java"))
        .content()
        .contains("package com.example;");
    assertThat(folder.resolve("out/Lamp")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.class", "a..b", "a;b", "../a", "1a", "java.util"})
  void whatIsNoPackageIsRefused(String name) {
    assertThat(run(TWO, "--package", name)).isEqualTo(2);
    assertThat(printed.toString()).contains("must be a Java package");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aRefusedMachineDoesNotStopTheOthers() {
    String file =
        model(
            "",
            machine("Bad", region("A", state("A", invariant("false")))),
            machine("Good", region("B", state("B"))));

    assertThat(run(file)).isEqualTo(3);
    assertThat(printed.toString())
        .contains("machine 'Bad' cannot start", "Machines with tests: 1 of 2.");
    assertThat(folder.resolve("out/Good/junit/goodtest/GoodTest.java")).exists();
  }

  @Test
  void strictRefusesAMachineThatNeedsAReading() {
    assertThat(run(TWO, "--strict")).isEqualTo(2);
    assertThat(printed.toString()).contains("machine 'Lamp' is refused by --strict", "[dark]");
    assertThat(folder.resolve("out/Lamp")).doesNotExist();
  }
}
