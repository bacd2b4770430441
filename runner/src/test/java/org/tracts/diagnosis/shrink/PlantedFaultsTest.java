package org.tracts.diagnosis.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.tracts.diagnosis.Explainer;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.pipeline.Extensions;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.results.Explanation;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.scope.ScopeCheck;
import org.tracts.suite.Suite;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Plants one fault at a time in the examples, and shrinks the largest draw that shows it. */
final class PlantedFaultsTest {
  private static final int SEEDS = 3;
  private static final int DRAWS = 30;
  private static final int MISRANKED_AT_MOST = 1;

  private static final Map<String, List<byte[]>> SUITES = new HashMap<>();
  private static final Set<String> MISRANKED = new TreeSet<>();

  @TempDir private Path folder;

  @ParameterizedTest(name = "{2}")
  @CsvFileSource(resources = "/planted-faults.csv", delimiter = '|')
  void reachesTheKnownSmallestModel(
      String example,
      String sound,
      String faulty,
      String rule,
      String constraint,
      String classes,
      int links,
      String values)
      throws IOException {
    Tract tract = plant(example, sound, faulty);
    Path file = folder.resolve("source.xmi");
    try (TestExecutor executor =
        new TestExecutor(tract, WorkerHost.THREAD, Extensions.BUILT_IN.oracles())) {
      Function<byte[], TestOutcome> run =
          xmi ->
              executor.execute(
                  Validity.VALID, new WorkerRequest.Transform(file.toFile(), xmi, true));
      Predicate<byte[]> fails = xmi -> finding(run.apply(xmi), constraint).isPresent();
      for (int seed = 0; seed < SEEDS; seed++) {
        byte[] drawn =
            largestFirst(example, tract, seed).stream().filter(fails).findFirst().orElseThrow();

        Shrinker.Shrunk shrunk = Shrinker.shrink(tract, file, drawn, fails, () -> false);

        TestOutcome outcome = run.apply(shrunk.source());
        Model model = outcome.source();
        assertThat(new Judge(tract).source(model).violations()).isEmpty();
        assertThat(ScopeCheck.breaches(tract.scope(), model)).isEmpty();
        assertThat(model.objects().stream().map(object -> object.eClass().getName()).sorted())
            .containsExactly(classes.split(" "));
        assertThat(shrunk.size().links()).isEqualTo(links);
        assertThat(values(model)).containsExactly(values.split(" "));
        Explanation explanation =
            new Explainer(tract, Optional.of(executor.workers().compiled()))
                .of(finding(outcome, constraint).orElseThrow(), outcome);
        List<String> suspects =
            explanation.suspects().stream().map(one -> one.site().rule()).toList();
        assertThat(suspects).contains(rule);
        if (!suspects.get(0).equals(rule)) {
          MISRANKED.add(faulty);
        }
      }
    }
  }

  @AfterAll
  static void theFaultyRuleComesFirstOnEverySeedForNearlyAll() {
    assertThat(MISRANKED).hasSizeLessThanOrEqualTo(MISRANKED_AT_MOST);
  }

  private Tract plant(String example, String sound, String faulty) throws IOException {
    Path original = Path.of("../examples", example, "tract.yaml").toAbsolutePath();
    Path module =
        ((AtlTransformation) TractReader.read(original).transformation().orElseThrow()).module();
    Files.writeString(
        folder.resolve("Faulty.atl"),
        Files.readString(module).replaceFirst(Pattern.quote(sound), faulty));
    return TractReader.read(
        Files.writeString(
            folder.resolve("tract.yaml"),
            "extends: '%s'\ntransformation: {atl: Faulty.atl}".formatted(original)));
  }

  /** The transformation has no say in the draws, so an example's faults share them. */
  private List<byte[]> largestFirst(String example, Tract tract, int seed) {
    return SUITES.computeIfAbsent(
        example + seed,
        key -> {
          Map<String, byte[]> files = new ConcurrentHashMap<>();
          Suite suite =
              Sampler.draw(
                  Plan.of(tract, SamplingOptions.of(SampleSize.of(DRAWS), seed)), files::put);
          return suite.strata().stream()
              .flatMap(stratum -> stratum.draws().stream())
              .map(files::get)
              .sorted(Comparator.comparingInt(xmi -> -xmi.length))
              .toList();
        });
  }

  private static Optional<Finding> finding(TestOutcome outcome, String constraint) {
    return outcome.findings().stream()
        .filter(found -> found.place().equals(constraint))
        .findFirst();
  }

  private static Stream<String> values(Model model) {
    return ValueSlot.all(model).stream()
        .filter(slot -> slot.feature() instanceof EAttribute)
        .map(slot -> slot.value(model).toString())
        .sorted();
  }
}
