package org.tracts.junit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.regression.BaselineFile;
import org.tracts.regression.Regression;
import org.tracts.reports.BaselineText;
import org.tracts.reports.CoverageText;
import org.tracts.reports.ExampleText;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.TestCase;
import org.tracts.reports.Wording;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import org.tracts.tract.Transformation;

/** One run of a tract on behalf of a test. Only a fresh {@link #copy} is ever changed. */
final class JunitRun {
  /** The system property that a build sets for the search's budget. */
  private static final String SEARCH = "tracts.search";

  /** The one that has the baseline written. */
  private static final String BASELINE = "tracts.baseline";

  private final Path file;
  SampleSize size = SampleSize.DEFAULT;
  long seed;
  Path out = Path.of("tracts-out");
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

  /** The test's own code, if it stands in for the tract's transformation. */
  Function<Tract, Optional<Transformation>> transformation = Tract::transformation;

  JunitRun(Path file) {
    this.file = file;
  }

  JunitRun copy() {
    JunitRun copy = new JunitRun(file);
    copy.size = size;
    copy.seed = seed;
    copy.out = out;
    copy.method = method;
    copy.invalid = invalid;
    copy.population = population;
    copy.examples = examples;
    copy.search = search;
    copy.searchFrom = searchFrom;
    copy.minCoverage = minCoverage;
    copy.failOnNew = failOnNew;
    copy.baseline = baseline;
    copy.timeBudget = timeBudget;
    copy.transformation = transformation;
    return copy;
  }

  List<DynamicTest> tests() {
    boolean writes = failOnNew && writes(System.getProperty(BASELINE, ""));
    Regression regression =
        new Regression(
            Optional.empty(),
            Optional.empty(),
            baseline,
            Optional.empty(),
            minCoverage,
            false,
            failOnNew,
            timeBudget.map(time -> Deadline.after(time, System::nanoTime)).orElse(Deadline.NONE));
    Tract read = TractReader.read(file, new TractReader.Overrides(List.of(), population, examples));
    Tract tract = read.with(transformation.apply(read), read.reference());
    Pipeline pipeline =
        new Pipeline(
                SamplingOptions.of(size, seed).with(method, invalid, EnumerationOptions.DEFAULT),
                out,
                Progress.SILENT)
            .with(
                new SearchOptions(
                    search.isPresent() ? search : budget(System.getProperty(SEARCH, "")),
                    searchFrom,
                    false));
    Path folder = pipeline.folder(tract);
    Run run =
        pipeline.run(
            tract, regression, Map.of(HtmlReport.FILE, done -> HtmlReport.render(done, folder)));
    List<DynamicTest> tests = new ArrayList<>(Lists.map(TestCase.of(run, folder), JunitRun::test));
    if (writes) {
      // This run stays judged by the old one, so that a property that is left on hides nothing.
      String line =
          BaselineText.written(
                  new BaselineFile(tract.file(), tract.name(), baseline).write(folder, false))
              .get(0);
      tests.add(DynamicTest.dynamicTest(line, () -> Assumptions.assumeTrue(false, line)));
    }
    // A test that passes shows nothing but its name.
    Wording.population(run)
        .map(line -> line + " " + Wording.conclusion(run))
        .ifPresent(
            line ->
                tests.add(
                    DynamicTest.dynamicTest(
                        line,
                        () ->
                            Assumptions.assumeTrue(
                                run.results().verdict() == Verdict.PASS, line))));
    for (String line :
        Stream.of(
                CoverageText.untested(run),
                Wording.leftOut(tract.skipped(), tract.unchecked()),
                ExampleText.invalid(run.results().examples()))
            .flatMap(List::stream)
            .toList()) {
      tests.add(DynamicTest.dynamicTest(line, () -> Assumptions.assumeTrue(false, line)));
    }
    return tests;
  }

  private static boolean writes(String property) {
    if (!property.matches("(write)?")) {
      throw new BadInputException(
          "the system property " + BASELINE + " must be 'write' or empty, not '" + property + "'");
    }
    return !property.isEmpty();
  }

  /** A build may pass the property on empty, where it has no value for it. */
  static OptionalInt budget(String property) {
    if (!property.matches("\\d{0,9}")) {
      throw new BadInputException(
          "the system property " + SEARCH + " must be a number of runs, not '" + property + "'");
    }
    return property.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(property));
  }

  /** An inconclusive case is an error, since a skipped test would let the build pass. */
  private static DynamicTest test(TestCase outcome) {
    return DynamicTest.dynamicTest(
        outcome.name(),
        () -> {
          if (outcome.verdict() == Verdict.FAIL) {
            Assertions.fail(outcome.text());
          }
          if (outcome.verdict() == Verdict.INCONCLUSIVE) {
            throw new IllegalStateException(outcome.text());
          }
        });
  }
}
