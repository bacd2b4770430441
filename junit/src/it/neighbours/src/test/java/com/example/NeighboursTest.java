package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.tracts.junit.TractTests;

/** Runs every kind of transformation once, and then looks at the results and at the JVM. */
final class NeighboursTest {
  private static final Path TRACTS = Path.of("../src/test/tracts");
  private static final List<String> KINDS =
      List.of("atl", "etl", "egl", "java", "command", "ecore");

  private static final Map<String, List<DynamicTest>> TESTS = new HashMap<>();
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
  private static Set<Thread> threadsBefore;
  private static Map<String, String> stateBefore;
  private static Map<String, String> stateAfter;

  @BeforeAll
  static void run() throws Exception {
    if (!Boolean.getBoolean("tractsRunsFirst")) {
      Neighbours.use();
    }
    PrintStream out = System.out;
    PrintStream err = System.err;
    System.setOut(new PrintStream(PRINTED, true));
    System.setErr(System.out);
    try {
      threadsBefore = Thread.getAllStackTraces().keySet();
      stateBefore = GlobalState.now();
      KINDS.forEach(kind -> TESTS.put(kind, tract(kind + ".tract.yaml").stream().toList()));
      TESTS.put(
          "lambda",
          tract("tract.yaml")
              .transformation(
                  (source, target) ->
                      target
                          .getContents()
                          .add(EcoreUtil.create(source.getContents().get(0).eClass())))
              .stream()
              .toList());
      stateAfter = GlobalState.now();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }

  private static TractTests tract(String file) {
    return TractTests.of(TRACTS.resolve(file)).size(3).search(file.startsWith("command") ? 1 : 30);
  }

  @TestFactory
  Stream<DynamicTest> everyKindOfTransformationPasses() {
    KINDS.forEach(kind -> assertEquals("search", TESTS.get(kind).get(1).getDisplayName(), kind));
    return KINDS.stream().flatMap(kind -> TESTS.get(kind).stream());
  }

  @Test
  void aFailureIsExplainedAndDrawn() throws IOException {
    String message =
        assertThrows(AssertionError.class, TESTS.get("lambda").get(0).getExecutable()).getMessage();

    assertTrue(message.contains("samePages"), message);
    String report = Files.readString(Path.of(message.replaceFirst("(?s).*Report: ", "").strip()));
    assertTrue(report.contains("<svg class=\"diagram\""), report);
  }

  @Test
  void theProjectKeepsItsOwnLibraries() throws Exception {
    Neighbours.use();
  }

  @Test
  void theProjectsAgentSeesWhatRanInAWorker() throws Exception {
    Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
    agent.getClass().getMethod("dump", boolean.class).invoke(agent, false);
    ExecFileLoader recorded = new ExecFileLoader();
    recorded.load(new File("target/jacoco.exec"));
    CoverageBuilder report = new CoverageBuilder();
    new Analyzer(recorded.getExecutionDataStore(), report)
        .analyzeAll(new File("target/test-classes/com/example/Copier.class"));

    IClassCoverage copier = report.getClasses().iterator().next();
    assertEquals(4, copier.getLineCounter().getCoveredCount());
    assertEquals(1, copier.getLineCounter().getMissedCount());
    assertEquals(1, copier.getBranchCounter().getCoveredCount());
  }

  @Test
  void theJvmIsLeftAsItWas() {
    assertEquals(stateBefore, stateAfter);
    assertEquals("", PRINTED.toString());
    assertEquals(List.of(), ProcessHandle.current().descendants().toList());
  }

  @Test
  void noThreadIsLeftButThoseOfTheJdkAndEmf() throws InterruptedException {
    String shared =
        "process reaper.*|CompletableFutureDelayScheduler|ForkJoinPool.commonPool.*|EMF Reference"
            + " Cleaner";
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!threadsBefore.contains(thread) && !thread.getName().matches(shared)) {
        thread.join(30_000);
        assertFalse(thread.isAlive(), thread.getName());
      }
    }
  }

  @Test
  void theJarHasNoNameThatAnotherCouldHave() throws Exception {
    Path file =
        Path.of(TractTests.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String own =
        "org/tracts/(junit|internal|shaded)/.*|META-INF/(MANIFEST.MF|services/org\\.tracts\\..*|third-party/.*)";
    try (ZipFile jar = new ZipFile(file.toFile())) {
      assertNotNull(jar.getEntry("META-INF/third-party/NOTICES.txt"));
      assertEquals(
          List.of(),
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .map(ZipEntry::getName)
              .filter(name -> !name.matches(own))
              .toList());
    }
  }
}
