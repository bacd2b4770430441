package org.tracts.junit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.collect.Lists;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.reports.ExampleText;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.TestCase;
import org.tracts.reports.Wording;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import org.tracts.tract.Transformation;

/** One run of a tract on behalf of a test. Only a fresh {@link #copy} is ever changed. */
final class JunitRun {
  private final Path file;
  SampleSize size = SampleSize.DEFAULT;
  long seed;
  Path out = Path.of("tracts-out");
  Method method = Method.RANDOM;
  boolean invalid;
  Optional<String> population = Optional.empty();
  List<Path> examples = List.of();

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
    copy.transformation = transformation;
    return copy;
  }

  List<DynamicTest> tests() {
    Tract read = TractReader.read(file, new TractReader.Overrides(List.of(), population, examples));
    Tract tract = read.with(transformation.apply(read), read.reference());
    Pipeline pipeline =
        new Pipeline(
            SamplingOptions.of(size, seed).with(method, invalid, EnumerationOptions.DEFAULT),
            out,
            Progress.SILENT);
    Path folder = pipeline.folder(tract);
    Run run = pipeline.run(tract, Map.of(HtmlReport.FILE, done -> HtmlReport.render(done, folder)));
    List<DynamicTest> tests = new ArrayList<>(Lists.map(TestCase.of(run, folder), JunitRun::test));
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
        Lists.concat(
            Wording.leftOut(tract.skipped(), tract.unchecked()),
            ExampleText.invalid(run.results().examples()))) {
      tests.add(DynamicTest.dynamicTest(line, () -> Assumptions.assumeTrue(false, line)));
    }
    return tests;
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
