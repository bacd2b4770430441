package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Builds generated tests with an implementation, given as files by name, and runs them. */
final class GeneratedTestRunner {
  /** {@code log} says why tests failed. */
  record Score(long passed, long failed, String log) {}

  private static final String DRIVER = "tracts.driver";

  /** Generated tests may need nothing else. */
  private static final String JUNIT =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(
              jar ->
                  jar.matches(
                      ".*(junit-jupiter-api|junit-platform-commons|opentest4j|apiguardian).*"))
          .collect(Collectors.joining(File.pathSeparator));

  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Shared, since to open the JDK and the jars takes longer than to compile an example. */
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  private final TestGenerator.Output generated;
  private final Path scratch;

  GeneratedTestRunner(TestGenerator.Output generated, Path scratch) {
    this.generated = generated;
    this.scratch = scratch;
  }

  private Path place(Map<String, String> files) throws IOException {
    MachineFolder run = new MachineFolder(Files.createTempDirectory(scratch, "run"));
    files.forEach(run::write);
    return run.folder();
  }

  private static List<String> files(Path folder, String ending) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.map(Path::toString).filter(name -> name.endsWith(ending)).toList();
    }
  }

  private static void javac(Path sources, Path classes, Path library) throws IOException {
    List<String> options =
        List.of(
            "-Xlint:all,-path",
            "-Werror",
            "-proc:none",
            "-d",
            classes.toString(),
            "-cp",
            library + File.pathSeparator + JUNIT);
    StringWriter log = new StringWriter();
    assertThat(
            JAVAC
                .getTask(
                    log,
                    FILES,
                    null,
                    options,
                    null,
                    FILES.getJavaFileObjectsFromStrings(files(sources, ".java")))
                .call())
        .as(log::toString)
        .isTrue();
  }

  /** The scores of the same tests against a local object and, if asked, over HTTP. */
  List<Score> junit(Map<String, String> implementation, boolean http)
      throws IOException, ReflectiveOperationException {
    Path tests = scratch.resolve("classes");
    if (!Files.exists(tests)) {
      javac(generated.folder().resolve("junit"), Files.createDirectory(tests), tests);
    }
    Path folder = place(implementation);
    javac(folder, folder, tests);
    String name = generated.folder().getFileName().toString();
    String prefix = name.toLowerCase(Locale.ROOT) + "test.";
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {tests.toUri().toURL(), folder.toUri().toURL()},
            getClass().getClassLoader())) {
      Class<?> suite = loader.loadClass(prefix + name + "Test");
      Score local = launch(suite);
      if (!http) {
        return List.of(local);
      }
      HttpServer server =
          (HttpServer)
              loader
                  .loadClass(prefix + "DriverServer")
                  .getMethod("serve", int.class, String.class)
                  .invoke(null, 0, prefix + "Adapter");
      try {
        System.setProperty(DRIVER, "http://127.0.0.1:" + server.getAddress().getPort());
        return List.of(local, launch(suite));
      } finally {
        System.clearProperty(DRIVER);
        server.stop(0);
      }
    }
  }

  private static Score launch(Class<?> suite) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(suite))
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    return new Score(
        summary.getTestsSucceededCount(),
        summary.getTestsFailedCount(),
        summary.getFailures().stream()
            .map(
                failure ->
                    failure.getTestIdentifier().getDisplayName() + ": " + failure.getException())
            .collect(Collectors.joining("\n")));
  }

  Score pytest(Map<String, String> implementation) throws IOException, InterruptedException {
    assumeInstalled("pytest");
    Path folder = place(implementation);
    Files.copy(
        Path.of(files(generated.folder().resolve("pytest"), ".py").get(0)),
        folder.resolve("test_generated.py"));
    return score(
        run(folder, "pytest", "-q", "-rA", "--tb=line", "-p", "no:cacheprovider"),
        "PASSED ",
        "FAILED ");
  }

  Score cpp(Map<String, String> implementation) throws IOException, InterruptedException {
    assumeInstalled("g++");
    Path tests = scratch.resolve("tests.o");
    Path sources = generated.folder().resolve("cpp");
    if (!Files.exists(tests)) {
      compile(scratch, "-c", files(sources, ".cpp").get(0), "-o", tests.toString());
    }
    Path folder = place(implementation);
    compile(folder, "-I" + sources, files(folder, ".cpp").get(0), tests.toString(), "-o", "tests");
    return score(run(folder, folder.resolve("tests").toString()), "ok ", "not ok ");
  }

  private static void compile(Path folder, String... arguments)
      throws IOException, InterruptedException {
    assertThat(
            run(
                folder,
                Stream.concat(
                        Stream.of("g++", "-std=c++17", "-Wall", "-Wextra"), Stream.of(arguments))
                    .toArray(String[]::new)))
        .isEmpty();
  }

  private static Score score(String log, String passed, String failed) {
    return new Score(
        log.lines().filter(line -> line.startsWith(passed)).count(),
        log.lines().filter(line -> line.startsWith(failed)).count(),
        log);
  }

  private static void assumeInstalled(String program) {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        program + " is not on the PATH");
  }

  private static String run(Path folder, String... command)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    Process process = builder.start();
    String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return log;
  }
}
