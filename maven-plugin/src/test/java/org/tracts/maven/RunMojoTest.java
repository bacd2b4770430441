package org.tracts.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.apache.maven.plugin.AbstractMojoExecutionException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the goal on a command that prints what it gets. {@code src/it} has the real one. */
final class RunMojoTest {
  @TempDir private static Path echo;

  private final List<String> log = new ArrayList<>();
  private final RunMojo mojo = new RunMojo();

  @BeforeAll
  static void compileTheCommand() throws IOException {
    Path source =
        Files.writeString(
            echo.resolve("Main.java"),
            """
            package org.tracts.cli;
            import java.nio.file.*;
            public class Main {
              public static void main(String[] args) throws Exception {
                Path entries = Path.of(System.getProperty("tracts.classpath").substring(1));
                System.out.println(Files.readAllLines(entries).size() + " entries");
                for (String arg : args) System.out.println(arg);
                if (Boolean.getBoolean("locale")) System.out.println(System.getenv("LC_ALL"));
                System.exit(Integer.getInteger("status", 0));
              }
            }
            """);
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-d", echo.toString(), source.toString());
  }

  @BeforeEach
  void configure(@TempDir Path folder) throws IOException {
    Path project = folder.resolve("Ann's project");
    Files.createDirectories(project.resolve(TractsMojo.DEFAULT_PATH));
    mojo.project = project.toFile();
    mojo.out = project.resolve("target/tracts").toFile();
    mojo.jar = echo.toFile();
    mojo.jvm = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    mojo.classPath = List.of();
    mojo.setLog(
        new SystemStreamLog() {
          @Override
          public void info(CharSequence line) {
            log.add(line.toString());
          }

          @Override
          public void error(CharSequence line) {
            log.add("error: " + line);
          }
        });
  }

  @Test
  void optionsAndAClassPathOfAnyLengthArriveWhole() throws AbstractMojoExecutionException {
    mojo.classPath = IntStream.range(0, 5_000).mapToObj(i -> "a folder/".repeat(50) + i).toList();
    mojo.size = "5";
    mojo.seed = "-1";
    mojo.search = "";
    mojo.timeBudget = "1m";
    mojo.minCoverage = "0.5";
    mojo.failOnNew = true;
    mojo.arguments = List.of("--examples", "real models");

    mojo.execute();

    assertThat(log)
        .containsExactly(
            "5000 entries",
            "run",
            new File(mojo.project, TractsMojo.DEFAULT_PATH).toString(),
            "--recursive",
            "--out=" + mojo.out,
            "--size=5",
            "--seed=-1",
            "--time-budget=1m",
            "--min-coverage=0.5",
            "--fail-on-new",
            "--examples",
            "real models");
  }

  @Test
  void theScriptForWindowsKeepsEachWord() {
    assertThat(ForkedCommand.batchScript(List.of("C:\\my jdk\\java", "-Da=5%")))
        .isEqualTo("@\"C:\\my jdk\\java\" \"-Da=5%%\" %*\r\n");
    assertThat(ForkedCommand.batchScript(List.of("é"))).startsWith("@chcp 65001");
  }

  @ParameterizedTest
  @CsvSource({"-Dstatus=1, A tract is violated", "-Dstatus=3, A tract is inconclusive"})
  void aVerdictFailsTheBuildUnlessFailuresAreIgnored(String option, String message)
      throws AbstractMojoExecutionException {
    mojo.jvmArguments = List.of(option);
    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoFailureException.class)
        .hasMessageStartingWith(message);

    mojo.testFailureIgnore = true;
    mojo.execute();
    assertThat(log).last().asString().startsWith("error: " + message);
  }

  @ParameterizedTest
  @CsvSource({
    "-Dstatus=2, refused its input",
    "-Dstatus=70, status 70",
    "-Xmx1, Java did not start"
  })
  void whatIsNoVerdictIsNeverIgnored(String option, String message) {
    mojo.jvmArguments = List.of(option);
    mojo.testFailureIgnore = true;

    assertThatThrownBy(mojo::execute)
        .isInstanceOf(MojoExecutionException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"true, false, false", "false, true, false", "false, false, true"})
  void eachWayOfSkippingStartsNothing(boolean skip, boolean skipTests, boolean notCompiled)
      throws AbstractMojoExecutionException {
    mojo.skip = skip;
    mojo.skipTests = skipTests;
    mojo.testsAreNotCompiled = notCompiled;

    mojo.execute();

    assertThat(log).containsExactly("Tracts are skipped.");
  }

  @Test
  void withoutALocaleFilesAreNamedInUtf8() throws AbstractMojoExecutionException {
    mojo.jvmArguments = List.of("-Dlocale=true");
    String own = System.setProperty("native.encoding", "ANSI_X3.4-1968");
    try {
      mojo.execute();
    } finally {
      System.setProperty("native.encoding", own);
    }

    assertThat(log).last().isEqualTo("C.UTF-8");
  }

  @Test
  void onlyTheDefaultFolderMayBeMissing() throws IOException, AbstractMojoExecutionException {
    Files.delete(mojo.project.toPath().resolve(TractsMojo.DEFAULT_PATH));
    mojo.execute();
    assertThat(log).singleElement().asString().startsWith("No tracts to run");

    mojo.path = new File(mojo.project, "missing");
    mojo.execute();
    assertThat(log).contains("run", mojo.path.toString());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void itsScriptStartsTheSameCommand() throws IOException, AbstractMojoExecutionException {
    mojo.classPath = List.of("classes");
    mojo.execute();

    Process script = new ProcessBuilder(mojo.out + "/.bin/tracts", "check", "a b").start();

    assertThat(script.inputReader().lines()).containsExactly("1 entries", "check", "a b");
  }
}
