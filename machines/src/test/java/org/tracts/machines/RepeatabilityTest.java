package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.machines.report.MachineResults;

/** Z3's objects are freed by Java's garbage collector, which must have no say in the test data. */
final class RepeatabilityTest {
  @TempDir private Path folder;

  public static void main(String[] arguments) {
    Path model = Path.of("../examples/machines/cash-machine/CashMachine.uml");
    new MachineFolder(Path.of(arguments[0]))
        .generate(model, "states,transitions", MachineFolder.LIMITS);
  }

  private String generateInJvm(String... options) throws IOException, InterruptedException {
    Path out = Files.createTempDirectory(folder, "jvm");
    List<String> command = new ArrayList<>(List.of(options));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-Xmx1g", "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(RepeatabilityTest.class.getName(), out.toString()));
    Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
    String log = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(jvm.waitFor()).as(log).isZero();
    return Files.readString(out.resolve("out/CashMachine").resolve(MachineResults.FILE));
  }

  @Test
  void frequentCollectionsGiveTheSameTestsAsNone() throws IOException, InterruptedException {
    assertThat(generateInJvm("-XX:+UseSerialGC", "-Xmn2m"))
        .isEqualTo(generateInJvm("-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC"));
  }
}
