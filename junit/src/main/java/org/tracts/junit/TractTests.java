package org.tracts.junit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Named;
import org.tracts.collect.Lists;
import org.tracts.engine.java.JavaCallback;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.io.TextFiles;
import org.tracts.regression.Regression;
import org.tracts.sampling.SampleSize;
import org.tracts.suite.Method;
import org.tracts.testcode.JavaCheck;
import org.tracts.testcode.JavaTerms;
import org.tracts.testcode.TestThread;
import org.tracts.tract.TermValue;

/**
 * The tests of a tract: one for each example and pinned model, one for each stratum that may have
 * models, one for the search, and one whose name says what the sample was and what it shows. An
 * instance is immutable, so each setting returns a new one.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; contract() {
 *   return TractTests.of(FamiliesPackage.eINSTANCE, PersonsPackage.eINSTANCE)
 *       .transformation(Families2Persons::transform)
 *       .check("one register", (source, target) -&gt; assertEquals(1, target.getContents().size()))
 *       .stream();
 * }
 * </pre>
 *
 * <p>All the code that a test passes runs on the thread that calls {@link #stream}, before that
 * returns, and one call at a time. A failed assumption, as of {@code assumeTrue}, discards the
 * model, and another is drawn in its place.
 */
public final class TractTests {
  /** A transformation that runs in the test's JVM, on one model at a time. */
  @FunctionalInterface
  public interface Transformation {
    /** Fills the empty target. Whatever it throws fails this one model. */
    void transform(Resource source, Resource target) throws Exception;
  }

  /** A code generator that runs in the test's JVM and writes files. */
  @FunctionalInterface
  public interface FileGenerator {
    /** Writes into the empty folder. Whatever it throws fails this one model. */
    void generate(Resource source, Path folder) throws Exception;
  }

  /** A code generator that runs in the test's JVM and gives one text. */
  @FunctionalInterface
  public interface TextGenerator {
    /** The text of the file {@code output.txt}. Whatever it throws fails this one model. */
    CharSequence generate(Resource source) throws Exception;
  }

  /**
   * A constraint in Java.
   *
   * @param <T> the target: a model, or the text of each file by its path
   */
  @FunctionalInterface
  public interface Check<T> {
    /** Throws if the constraint is broken, as any assertion does. */
    void check(Resource source, T target) throws Exception;
  }

  /** By the output folder and the tract, since parallel tests of both write the same files. */
  private static final Map<List<Path>, Lock> TURNS = new ConcurrentHashMap<>();

  private final JunitSettings settings;

  private TractTests(JunitSettings settings) {
    this.settings = settings;
  }

  /** The tests of a tract file, with the defaults of {@code tracts run}. */
  public static TractTests of(Path tractFile) {
    return new TractTests(new JunitSettings()).with(run -> run.file = Optional.of(tractFile));
  }

  /** The tests of a tract that is built in code. */
  public static TractTests of(TractBuilder tract) {
    return new TractTests(new JunitSettings()).with(run -> run.built = Optional.of(tract.tract()));
  }

  /** The tests of a generator, or of other code that makes no model, on models of this package. */
  public static TractTests of(EPackage source) {
    return of(TractBuilder.from(source));
  }

  /** The tests of a transformation from models of one package to those of another. */
  public static TractTests of(EPackage source, EPackage target) {
    return of(TractBuilder.from(source).to(target));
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
   * gets a test whose valid models must be accepted. No check is run on a counterexample.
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

  /**
   * The folder in which the results and the report get a folder of the tract's name. By default it
   * is {@code target/tracts}, or in a Gradle project {@code build/tracts}.
   */
  public TractTests out(Path folder) {
    return with(run -> run.out = Objects.requireNonNull(folder));
  }

  /**
   * Tests this code in place of the tract's {@code transformation}.
   *
   * @param generated packages to use for their namespaces; those with generated classes on the
   *     class path need not be named
   */
  public TractTests transformation(Transformation code, EPackage... generated) {
    return testing(Optional.of(code::transform), Optional.empty(), false).generated(generated);
  }

  /**
   * Tests a class that a tract could name under {@code java}. It runs in a worker JVM, where its
   * coverage is measured, steers the search and points to suspects.
   */
  public TractTests transformation(Class<?> program) {
    return testing(Optional.empty(), Optional.of(program), false);
  }

  /** Tests a generator that writes files. The target is those files. */
  public TractTests generator(FileGenerator code) {
    JavaCallback.Body body =
        (source, target) -> {
          try (TemporaryFolder out = new TemporaryFolder()) {
            code.generate(source, out.folder());
            TextFiles.read(out.folder(), target);
          }
        };
    return testing(Optional.of(body), Optional.empty(), true);
  }

  /** Tests a generator that gives one text. The target is the file {@code output.txt}. */
  public TractTests generator(TextGenerator code) {
    JavaCallback.Body body =
        (source, target) ->
            TextFiles.add(
                target, TextFiles.DEFAULT_PATH, Objects.toString(code.generate(source), null));
    return testing(Optional.of(body), Optional.empty(), true);
  }

  /** Tests a generator's class, as {@link #transformation(Class)} does a transformation's. */
  public TractTests generator(Class<?> program) {
    return testing(Optional.empty(), Optional.of(program), true);
  }

  private TractTests testing(
      Optional<JavaCallback.Body> lambda, Optional<Class<?>> program, boolean text) {
    return with(
        run -> {
          run.lambda = lambda;
          run.program = program;
          run.makesText = text;
        });
  }

  private TractTests generated(EPackage... packages) {
    return with(run -> run.generated = Lists.union(run.generated, List.of(packages)));
  }

  /**
   * Adds a constraint on a source and its target, beside any in OCL. A model on which it throws
   * breaks it, and is shrunk.
   */
  public TractTests check(String name, Check<Resource> check) {
    Map.Entry<String, JavaCheck.Body> named = Map.entry(name, check::check);
    return with(run -> run.checks = Lists.concat(run.checks, List.of(named)));
  }

  /** The same for a generator, with the text of each file by its path. */
  public TractTests checkText(String name, Check<SortedMap<String, String>> check) {
    return check(name, (source, target) -> check.check(source, TextFiles.of(target)))
        .with(run -> run.checksText = true);
  }

  /**
   * Adds a classifying term: half of the draws meet it. They are found by rejection sampling, so a
   * stratum into which less than about 1% of the models fall stays undecided.
   */
  public TractTests term(String name, Predicate<Resource> predicate) {
    List<TermValue> values = List.of(new TermValue.Truth(true), new TermValue.Truth(false));
    return term(name, values, source -> new TermValue.Truth(predicate.test(source)));
  }

  /**
   * The same with a stratum for each constant of an enumeration, for cases that exclude each other.
   */
  public <E extends Enum<E>> TractTests term(
      String name, Class<E> type, Function<Resource, E> classifier) {
    List<TermValue> values = JavaTerms.values(type);
    return term(name, values, source -> values.get(classifier.apply(source).ordinal()));
  }

  private TractTests term(
      String name, List<TermValue> values, Function<Resource, TermValue> valueOn) {
    JunitSettings.PendingTerm term = new JunitSettings.PendingTerm(name, values, valueOn);
    return with(run -> run.terms = Lists.concat(run.terms, List.of(term)));
  }

  /**
   * How long each call of the test's code may take, in place of the tract's {@code
   * transformation.timeout}. There is no limit under a debugger.
   */
  public TractTests timeout(Duration time) {
    if (time.toMillis() < 1 || time.toDays() > 1) {
      throw new IllegalArgumentException("the time-out must be from a millisecond to a day");
    }
    return with(run -> run.timeout = Optional.of(time));
  }

  /**
   * Runs the test's code on a thread of its own, which is left behind if it hangs. From JDK 20 on,
   * nothing else gets past a loop that ignores interrupts. Static mocks do not reach that thread.
   */
  public TractTests preemptiveTimeout() {
    return with(run -> run.preemptive = true);
  }

  /**
   * Runs this one source and no other, and writes no results. Each failure's message has the line
   * to paste. The system property {@code tracts.replay} does the same.
   */
  public TractTests replay(Path source) {
    return with(run -> run.replay = Optional.of(source));
  }

  /**
   * Runs the tract, and returns its verdicts for a {@code TestFactory} method to return.
   *
   * @throws RuntimeException on bad input, with the file, the line and the likely cause
   */
  public Stream<DynamicTest> stream() {
    if (settings.built.isPresent() && settings.lambda.isEmpty() && settings.program.isEmpty()) {
      throw new IllegalArgumentException(
          "there is nothing to run: call transformation or generator");
    }
    TestMethod test = settings.test();
    return serve(test, tested -> new JunitRun(settings, test, tested.tract()).tests()).stream();
  }

  /**
   * The valid sources that the sample would have, with no transformation. The strata take turns.
   *
   * @throws RuntimeException on bad input, and if a stratum is undecided
   */
  public Stream<Resource> models() {
    return drawn(settings.test()).map(Named::getPayload);
  }

  /** The one root of each of those, as an instance of its generated class. */
  public <T extends EObject> Stream<T> models(Class<T> root) {
    return (root == EObject.class ? this : typed(root))
        .models()
        .map(model -> DrawnSources.root(model, root));
  }

  /** With the package of a root's generated class and, unless a file decides, one such root. */
  TractTests typed(Class<?> root) {
    EClass type = EmfPackages.classOf(root);
    return generated(EmfPackages.root(type.getEPackage()))
        .with(run -> run.built = run.built.map(tract -> tract.rootedIn(type)));
  }

  Stream<Named<Resource>> drawn(TestMethod test) {
    return serve(test, tested -> DrawnSources.of(settings, tested));
  }

  private <T> T serve(TestMethod test, Function<TestedTract, T> work) {
    List<Path> folders =
        Lists.map(
            List.of(settings.out, settings.file.or(() -> settings.tractFolder(test)).orElseThrow()),
            path -> path.toAbsolutePath().normalize());
    Lock turn = TURNS.computeIfAbsent(folders, any -> new ReentrantLock());
    TestThread thread = new TestThread(settings.preemptive);
    turn.lock();
    try {
      return thread.serve(() -> work.apply(TestedTract.of(settings, test, thread)));
    } finally {
      turn.unlock();
    }
  }

  private TractTests with(Consumer<JunitSettings> change) {
    JunitSettings changed = settings.clone();
    change.accept(changed);
    return new TractTests(changed);
  }
}
