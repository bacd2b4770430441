package org.tracts.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DistributionIT {
  @TempDir private static Path folder;
  private static Unpacked tool;
  private static Path example;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    tool = Unpacked.into(folder);
    example = tool.home().resolve("examples/bibtex2docbook");
  }

  @Test
  void theExampleRunsInAnyLocale() throws IOException, InterruptedException {
    // The shell makes the name, since this JVM's own locale may not be able to.
    String script =
        """
        name=$(printf 'r\\303\\251sultats')
        ./tracts run "$1" --size 20 --search 0 --out "$name" && test -s "$name/bibtex2docbook/report.html"
        status=$?
        rm -rf "$name"
        exit $status
        """;
    int status = tool.run("sh", "-c", script, "sh", example.toString());

    assertThat(tool.log())
        .startsWith("Passed: ")
        .contains("0 of 23 models failed. With 95% confidence at most")
        .endsWith("Report: résultats/bibtex2docbook/report.html\n");
    assertThat(status).isZero();
  }

  @Test
  void theJobArrayGivesShardsThatMerge() throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("faulty.tract.yaml"),
        "extends: '%s/variants/drops-editors.tract.yaml'\nterms: null".formatted(example));
    String script =
        """
      for task in 1 2; do
        SLURM_ARRAY_TASK_ID=$task TRACTS=./tracts sh "$1/../cluster/shard.sbatch" 2 \\
          run faulty.tract.yaml --size 8 --search 0 --shrink-budget 0 || exit 9
      done
      ./tracts merge shards/*/
      """;
    assertThat(tool.run("sh", "-c", script, "sh", example.toString())).isEqualTo(1);
    assertThat(folder.resolve("log"))
        .content()
        .contains("Shard 2/2", "Constraint sameChaptersInBooks", "With 95% confidence");
  }

  @Test
  void theMachineCommandFindsItsOwnLibraries() throws IOException, InterruptedException {
    Path model = example.resolveSibling("machines/triangle/Triangle.uml");
    assertThat(tool.run("./tracts", "machine", model.toString(), "--out=tests")).isZero();
    assertThat(folder.resolve("tests/Triangle/junit/triangletest/TriangleTest.java"))
        .isNotEmptyFile();
  }

  @Test
  void theJarHoldsUmlAndItsValidator() throws IOException, InterruptedException {
    Files.writeString(folder.resolve("uml.yaml"), "source: {metamodel: uml}\nscope: {total: 9}");
    assertThat(tool.run("./tracts", "sample", "uml.yaml", "--size=1", "--out=drawn")).isZero();
    assertThat(folder.resolve("drawn/uml/suite.json")).isNotEmptyFile();
  }

  /** The launcher turns the verifier off, and the build has rewritten these classes. */
  @Test
  void ourClassesPassTheVerifier() throws IOException, ClassNotFoundException {
    Path file = tool.home().resolve("lib/tracts.jar");
    URL[] path = {file.toUri().toURL()};
    try (JarFile jar = new JarFile(file.toFile());
        URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      List<String> names =
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.matches("org/tracts/.*\\.class"))
              .map(name -> name.replace(".class", "").replace('/', '.'))
              .toList();
      for (String name : names) {
        // Reflection links a class, and does not initialise it.
        loader.loadClass(name).getDeclaredFields();
      }
      assertThat(names).contains("org.tracts.cli.Main$$Lambda1");
    }
  }

  @Test
  void theArchiveAndItsJarHoldTheNoticesOfTheirLibraries() throws IOException {
    Path notices = tool.home().resolve("third-party");
    String text = Files.readString(notices.resolve("tracts/NOTICES.txt"));

    assertThat(text)
        .contains("Emina Torlak", "The ANTLR Project", "Terence Parr", "JLine", "Tongfei Chen")
        .contains("Eclipse Public License - v 1.0", "Eclipse Public License - v 2.0");
    assertThat(notices.resolve("tracts/org.apache.commons/commons-math3/META-INF/NOTICE.txt"))
        .isNotEmptyFile();
    assertThat(Files.readString(notices.resolve("tracts-machines/NOTICES.txt")))
        .contains("Copyright (c) Microsoft Corporation", "The TurnKey Authors");
    try (FileSystem jar = FileSystems.newFileSystem(tool.home().resolve("lib/tracts.jar"))) {
      assertThat(Files.readString(jar.getPath("META-INF/third-party/NOTICES.txt"))).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noWorkerOutlivesAStoppedRun(boolean forcibly) throws Exception {
    Files.writeString(
        folder.resolve("Spin.java"),
        """
        import java.nio.file.*;
        import org.eclipse.emf.ecore.resource.Resource;
        public class Spin {
          public void transform(Resource source, Resource target) throws Exception {
            Files.writeString(Path.of("spinning"), "");
            while (true) {}
          }
        }
        """);
    Files.writeString(
        folder.resolve("spin.tract.yaml"),
        "extends: '%s/tract.yaml'\nterms: null\ntransformation: {java: Spin.java, timeout: 10min}"
            .formatted(example));
    Path out = Files.createDirectory(folder.resolve("out-" + forcibly));
    Process run =
        tool.start("./tracts", "run", "spin.tract.yaml", "--size=1", "--threads=1", "--out=" + out);
    while (!Files.deleteIfExists(folder.resolve("spinning"))) {
      assertThat(run.waitFor(50, TimeUnit.MILLISECONDS)).as("ended early").isFalse();
    }
    List<ProcessHandle> workers = run.descendants().toList();

    assertThat(forcibly ? run.toHandle().destroyForcibly() : run.toHandle().destroy()).isTrue();
    Unpacked.finish(run);

    assertThat(workers).hasSize(1);
    assertThat(workers.get(0).onExit()).succeedsWithin(Unpacked.PATIENCE_MINUTES, TimeUnit.MINUTES);
    assertThat(folder.resolve("log")).isEmptyFile();
    assertThat(out.toFile().list()).hasSize(forcibly ? 1 : 0).doesNotContain("spin");
  }
}
