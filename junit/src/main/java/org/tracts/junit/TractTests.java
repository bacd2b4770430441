package org.tracts.junit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.java.JavaCallback;
import org.tracts.input.Position;
import org.tracts.regression.Regression;
import org.tracts.sampling.SampleSize;
import org.tracts.suite.Method;

/**
 * The tests of a tract: one for each example and pinned model, one for each stratum that may have
 * models, one for the search, and one whose name says what the sample was and what it shows. An
 * instance is immutable, so each setting returns a new one.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; contract() {
 *   return TractTests.of(Path.of("src/test/tracts/tract.yaml")).stream();
 * }
 * </pre>
 */
public final class TractTests {
  /** A transformation that runs in the test's JVM, on one model at a time. */
  @FunctionalInterface
  public interface Transformation {
    /** Fills the empty target. Whatever it throws fails this one model. */
    void transform(Resource source, Resource target) throws Exception;
  }

  private final JunitRun job;

  private TractTests(JunitRun job) {
    this.job = job;
  }

  /** The tests of a tract file, with the defaults of {@code tracts run}. */
  public static TractTests of(Path tractFile) {
    return new TractTests(new JunitRun(Objects.requireNonNull(tractFile)));
  }

  /** How many models to draw. Each stratum's share is rounded up. */
  public TractTests size(int size) {
    return with(run -> run.size = SampleSize.of(size));
  }

  /** Runs one model of every isomorphism class in scope, in place of a sample. */
  public TractTests exhaustive() {
    return with(run -> run.method = Method.EXHAUSTIVE);
  }

  /**
   * Gives one test for each invariant, whose models break it and must be rejected: code rejects a
   * model by throwing an {@link IllegalArgumentException} itself. A tract without a target also
   * gets a test whose valid models must be accepted.
   */
  public TractTests invalid() {
    return with(run -> run.invalid = true);
  }

  /** {@code generative} or {@code uniform}, in place of the tract's population. */
  public TractTests population(String name) {
    return with(run -> run.population = Optional.of(name));
  }

  /** Real source models or folders of them, in place of the tract's examples. */
  public TractTests examples(Path... paths) {
    List<Path> all = Stream.of(paths).map(path -> path.toAbsolutePath().normalize()).toList();
    return with(run -> run.examples = all);
  }

  /**
   * The most runs of the search after the sample; 0 for none. It goes before the system property
   * {@code tracts.search}, and that before the tract's {@code search}.
   */
  public TractTests search(int runs) {
    if (runs < 0) {
      throw new IllegalArgumentException("the search's runs must be at least 0");
    }
    return with(run -> run.search = OptionalInt.of(runs));
  }

  /** More models for the search to start from: files, folders of them, or earlier results. */
  public TractTests searchFrom(Path... paths) {
    List<Path> all = List.of(paths);
    return with(run -> run.searchFrom = all);
  }

  /**
   * Adds a test that ends with an error if less than this share of the code's points is reached.
   */
  public TractTests minCoverage(double share) {
    Regression.requireShare(share);
    return with(run -> run.minCoverage = Optional.of(share));
  }

  /**
   * Lets the tests pass whose failures are of causes that {@code baselines/NAME.json} beside the
   * tract has, and adds one that names what is new. With the system property {@code
   * tracts.baseline} set to {@code write}, a run writes that file.
   */
  public TractTests failOnNew() {
    return with(run -> run.failOnNew = true);
  }

  /** The same with this baseline: a JSON file, or a folder that holds {@code NAME.json}. */
  public TractTests failOnNew(Path baseline) {
    return failOnNew().with(run -> run.baseline = Optional.of(baseline));
  }

  /** Ends the run in about this time. A stratum whose draws were not all run ends with an error. */
  public TractTests timeBudget(Duration time) {
    if (time.isNegative() || time.isZero()) {
      throw new IllegalArgumentException("the time budget must be above 0");
    }
    return with(run -> run.timeBudget = Optional.of(time));
  }

  /** One seed gives one suite. */
  public TractTests seed(long seed) {
    return with(run -> run.seed = seed);
  }

  /** The folder in which the results and the report get a folder of the tract's name. */
  public TractTests out(Path folder) {
    return with(run -> run.out = Objects.requireNonNull(folder));
  }

  /**
   * Tests this code in place of the tract's {@code transformation}.
   *
   * @param generated the packages whose generated classes the code uses; the objects of any other
   *     package are dynamic
   */
  public TractTests transformation(Transformation code, EPackage... generated) {
    JavaCallback.Body body = code::transform;
    List<EPackage> packages = List.of(generated);
    return with(
        run ->
            run.transformation =
                tract ->
                    Optional.of(
                        new JavaCallback(
                            Position.of(tract.file()), tract.timeout(), body, packages)));
  }

  /**
   * Runs the tract, and returns its verdicts for a {@code TestFactory} method to return.
   *
   * @throws RuntimeException on bad input, with the file, the line and the likely cause
   */
  public Stream<DynamicTest> stream() {
    return LargeStack.COMMAND.call("tracts", job::tests).stream();
  }

  private TractTests with(Consumer<JunitRun> change) {
    JunitRun changed = job.copy();
    change.accept(changed);
    return new TractTests(changed);
  }
}
