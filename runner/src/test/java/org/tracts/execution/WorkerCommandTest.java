package org.tracts.execution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WorkerCommandTest {
  @Test
  void theClassPathHasTractsAndEmfThoughTheLauncherHidesThem() {
    Properties system = new Properties();
    system.setProperty("java.class.path", "launcher.jar");
    system.setProperty("jdk.module.path", "module.jar");

    assertThat(WorkerCommand.classPath(system).split(File.pathSeparator))
        .anyMatch(entry -> new File(entry, "org/tracts/execution/worker/WorkerMain.class").isFile())
        .anyMatch(entry -> entry.contains("org.eclipse.emf.ecore.xmi"))
        .endsWith("launcher.jar", "module.jar");
  }

  @Test
  void aClassPathTooLongForACommandLineStillStartsTheJvm(@TempDir Path folder)
      throws IOException, InterruptedException {
    String entries = ("a \"b\" \\n#.jar" + File.pathSeparator).repeat(10_000) + "last.jar";
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(WorkerCommand.classPathOption(entries, folder.resolve("arguments")));
    command.addAll(List.of("-XshowSettings:properties", "-version"));

    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();

    assertThat(java.inputReader().lines().map(String::strip))
        .contains("a \"b\" \\n#.jar", "last.jar");
    assertThat(java.waitFor()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Dcom.sun.management.jmxremote.port=9010",
        "-Djdk.module.main=com.example",
        "--add-modules=com.example",
        "--add-modules=java.sql,com.example",
        "--add-opens=com.example/com.example=ALL-UNNAMED",
        "-javaagent:coverage.jar"
      })
  void whatAWorkerCannotShareIsLeftOut(String option) {
    assertThat(WorkerCommand.inherited(List.of(option))).isEmpty();
  }

  @Test
  void otherOptionsAreInherited() {
    List<String> options =
        List.of(
            "-Xmx2g",
            "-Dkey=value",
            "--add-modules=java.sql,jdk.incubator.vector",
            "--add-opens=java.base/java.lang=ALL-UNNAMED");

    assertThat(WorkerCommand.inherited(options)).isEqualTo(options);
  }
}
