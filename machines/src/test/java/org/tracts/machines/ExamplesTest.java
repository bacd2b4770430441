package org.tracts.machines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples' generated tests pass on their implementations, and fail on each seeded fault. */
final class ExamplesTest {
  private static final Path EXAMPLES = Path.of("..", "examples", "machines");
  private static final int FAULTS_OVER_HTTP = 1;
  private static final String BASIC = "states,transitions";
  private static final String ALL = BASIC + ",pairs,round-trips";
  private static final Map<List<String>, TestGenerator.Output> GENERATED = new HashMap<>();

  @TempDir private static Path shared;

  @TempDir private Path folder;

  /** Generates once for all tests, which must not change the files. */
  private static TestGenerator.Output generated(String example, String coverage)
      throws IOException {
    List<String> key = List.of(example, coverage);
    if (!GENERATED.containsKey(key)) {
      GENERATED.put(key, generate(example, coverage));
    }
    return GENERATED.get(key);
  }

  private static TestGenerator.Output generate(String example, String coverage) throws IOException {
    String model = sources(example, ".uml").keySet().iterator().next();
    return new MachineFolder(Files.createTempDirectory(shared, example))
        .generate(
            EXAMPLES.resolve(example).resolve(model),
            coverage,
            MachineFolder.LIMITS,
            "junit",
            "pytest",
            "cpp");
  }

  private static Map<String, String> sources(String example, String ending) throws IOException {
    Map<String, String> sources = new TreeMap<>();
    try (Stream<Path> files = Files.list(EXAMPLES.resolve(example))) {
      for (Path file : files.filter(file -> file.toString().endsWith(ending)).toList()) {
        sources.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return sources;
  }

  private static List<GeneratedTestRunner.Score> run(
      GeneratedTestRunner runner, String ending, Map<String, String> sources, boolean http)
      throws Exception {
    return switch (ending) {
      case ".java" -> runner.junit(sources, http);
      case ".py" -> List.of(runner.pytest(sources));
      default -> List.of(runner.cpp(sources));
    };
  }

  private static void assertPasses(
      List<GeneratedTestRunner.Score> scores, TestGenerator.Output generated) {
    assertThat(scores)
        .allSatisfy(
            score ->
                assertThat(score.passed())
                    .as(score.log())
                    .isEqualTo(generated.results().tests().size()));
  }

  @ParameterizedTest
  @CsvSource({
    "triangle, .java",
    "air-pump, .java",
    "cash-machine, .java",
    "air-pump, .py",
    "cash-machine, .py",
    "air-pump, .cpp"
  })
  void testsPassOnTheImplementationAndCatchEachFault(String example, String ending)
      throws Exception {
    TestGenerator.Output generated = generated(example, BASIC);
    GeneratedTestRunner runner = new GeneratedTestRunner(generated, folder);
    Map<String, String> right = sources(example, ending);
    assertPasses(run(runner, ending, right, true), generated);
    List<String[]> faults =
        Files.readAllLines(Path.of("src/test/resources/org/tracts/machines/faults.txt")).stream()
            .map(line -> line.split(" \\| "))
            .filter(fault -> right.containsKey(fault[0]))
            .toList();
    assertThat(faults).isNotEmpty();
    for (String[] fault : faults) {
      Map<String, String> wrong = new TreeMap<>(right);
      assertThat(wrong.get(fault[0])).containsOnlyOnce(fault[1]);
      wrong.put(fault[0], wrong.get(fault[0]).replace(fault[1], fault[2]));
      assertThat(run(runner, ending, wrong, faults.indexOf(fault) < FAULTS_OVER_HTTP))
          .as(String.join(" | ", fault))
          .allMatch(score -> score.failed() > 0 && score.passed() > 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"triangle", "air-pump", "cash-machine"})
  void everyGoalOfEveryCriterionIsDecidedAndEveryTestIsFeasible(String example) throws Exception {
    TestGenerator.Output generated = generated(example, ALL);
    assertThat(generated.results().findings()).isEmpty();
    assertThat(generated.results().coverage())
        .hasSize(4)
        .allMatch(row -> row.unknown() == 0 && row.covered() > 0);
    assertPasses(
        new GeneratedTestRunner(generated, folder).junit(sources(example, ".java"), false),
        generated);
  }

  @Test
  void theSameModelGivesTheSameTests() throws IOException {
    assertThat(generate("air-pump", ALL).results()).isEqualTo(generated("air-pump", ALL).results());
  }
}
