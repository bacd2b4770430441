package org.tracts.junit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.java.JavaCallback;
import org.tracts.input.BadInputException;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.regression.Regression;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.testcode.JavaCheck;
import org.tracts.tract.TermValue;

/** What a test has set. Only a fresh {@link #clone} is ever changed. */
final class JunitSettings implements Cloneable {
  /** The system property that a build sets for the search's budget. */
  private static final String SEARCH = "tracts.search";

  /** The one that has the baseline written. */
  private static final String BASELINE = "tracts.baseline";

  /** The one that names a model to run alone. */
  static final String REPLAY = "tracts.replay";

  /** A term whose values are the constants of an enumeration, or true and false. */
  record PendingTerm(String name, List<TermValue> values, Function<Resource, TermValue> valueOn) {}

  /** Who began them. */
  private final Optional<TestMethod> origin = TestMethod.calling();

  /** The tract is one of these two. */
  Optional<Path> file = Optional.empty();

  Optional<CodeTract> built = Optional.empty();
  SampleSize size = SampleSize.DEFAULT;
  long seed;
  Path out = defaultOut();
  Method method = Method.RANDOM;
  boolean invalid;
  Optional<String> population = Optional.empty();
  List<Path> examples = List.of();
  OptionalInt search = OptionalInt.empty();
  List<Path> searchFrom = List.of();
  Optional<Double> minCoverage = Optional.empty();
  boolean failOnNew;
  Optional<Path> baseline = Optional.empty();
  Optional<Duration> timeBudget = Optional.empty();
  Optional<Duration> timeout = Optional.empty();
  boolean preemptive;
  Optional<Path> replay = Optional.empty();

  /** At most one of these two stands in for the tract's transformation. */
  Optional<JavaCallback.Body> lambda = Optional.empty();

  Optional<Class<?>> program = Optional.empty();
  boolean makesText;
  boolean checksText;
  List<EPackage> generated = List.of();
  List<Map.Entry<String, JavaCheck.Body>> checks = List.of();
  List<PendingTerm> terms = List.of();

  @Override
  protected JunitSettings clone() {
    try {
      return (JunitSettings) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("it is Cloneable", e);
    }
  }

  static Path defaultOut() {
    boolean gradle =
        Stream.of("build.gradle", "build.gradle.kts").map(Path::of).anyMatch(Files::exists);
    return Path.of(gradle && !Files.exists(Path.of("pom.xml")) ? "build" : "target", "tracts");
  }

  /** The test that is calling, or else the one that began these settings. */
  TestMethod test() {
    return TestMethod.calling().or(() -> origin).orElse(new TestMethod("Tracts", "test"));
  }

  /** Where a tract that was built in code is written. */
  Optional<Path> tractFolder(TestMethod test) {
    return built.map(
        tract -> out.resolve(tract.name(test.tractName()).replaceAll("[/\\\\]", "_") + ".tract"));
  }

  SamplingOptions sampling() {
    return SamplingOptions.of(size, seed).with(method, invalid, EnumerationOptions.DEFAULT);
  }

  Pipeline pipeline() {
    OptionalInt runs = search.isPresent() ? search : budget(System.getProperty(SEARCH, ""));
    return new Pipeline(sampling(), out, Progress.SILENT)
        .with(new SearchOptions(runs, searchFrom, false));
  }

  /** A tract that was built in code lies among the build's output, where no baseline can stay. */
  Optional<Path> baseline() {
    return baseline.or(
        () -> built.filter(any -> failOnNew).map(any -> Path.of("src/test/tracts/baselines")));
  }

  /** Its time budget starts now. */
  Regression regression() {
    return new Regression(
        Optional.empty(),
        Optional.empty(),
        baseline(),
        Optional.empty(),
        minCoverage,
        false,
        failOnNew,
        timeBudget.map(time -> Deadline.after(time, System::nanoTime)).orElse(Deadline.NONE));
  }

  Optional<Path> replay() {
    return replay.or(
        () ->
            Optional.of(System.getProperty(REPLAY, ""))
                .filter(path -> !path.isEmpty())
                .map(Path::of));
  }

  boolean writesBaseline() {
    String property = failOnNew ? System.getProperty(BASELINE, "") : "";
    if (!property.matches("(write)?")) {
      throw new BadInputException(
          "the system property " + BASELINE + " must be 'write' or empty, not '" + property + "'");
    }
    return !property.isEmpty();
  }

  /** A build may pass the property on empty, where it has no value for it. */
  private static OptionalInt budget(String property) {
    if (!property.matches("\\d{0,9}")) {
      throw new BadInputException(
          "the system property " + SEARCH + " must be a number of runs, not '" + property + "'");
    }
    return property.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(property));
  }
}
