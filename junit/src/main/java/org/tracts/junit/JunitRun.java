package org.tracts.junit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.collect.Lists;
import org.tracts.engine.Debugger;
import org.tracts.execution.WorkerHost;
import org.tracts.input.Digest;
import org.tracts.input.Position;
import org.tracts.pipeline.ModelCheck;
import org.tracts.pipeline.Pipeline;
import org.tracts.regression.BaselineFile;
import org.tracts.regression.Regression;
import org.tracts.reports.BaselineText;
import org.tracts.reports.CoverageText;
import org.tracts.reports.ExampleText;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.Shell;
import org.tracts.reports.TestCase;
import org.tracts.reports.TextReport;
import org.tracts.reports.Wording;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.suite.NoteTopic;
import org.tracts.tract.Tract;

/** One run of a tract on behalf of a test, with its verdicts as dynamic tests. */
record JunitRun(JunitSettings settings, TestMethod test, Tract tract) {
  private static final int DIGITS = 8;

  List<DynamicTest> tests() {
    return settings.replay().map(model -> List.of(replay(model))).orElseGet(this::run);
  }

  private List<DynamicTest> run() {
    Regression regression = settings.regression();
    boolean writes = settings.writesBaseline();
    Pipeline pipeline = settings.pipeline();
    Path folder = pipeline.folder(tract);
    Run run =
        pipeline.run(
            tract, regression, Map.of(HtmlReport.FILE, done -> HtmlReport.render(done, folder)));
    List<DynamicTest> tests =
        new ArrayList<>(
            Lists.map(TestCase.of(run, folder, failure -> replayLines(run, failure)), this::test));
    if (writes) {
      // This run stays judged by the old one, so that a property that is left on hides nothing.
      BaselineFile baseline = new BaselineFile(tract.file(), tract.name(), settings.baseline());
      tests.add(remark(BaselineText.written(baseline.write(folder, false)).get(0), false));
    }
    Wording.population(run)
        .map(line -> line + " " + Wording.conclusion(run))
        .ifPresent(line -> tests.add(remark(line, run.results().verdict() == Verdict.PASS)));
    Stream.of(
            Lists.filter(run.notes(), note -> note.startsWith(NoteTopic.DISCARDED_OPENING)),
            CoverageText.untested(run),
            Wording.leftOut(tract.skipped(), tract.unchecked()),
            ExampleText.invalid(run.results().examples()))
        .flatMap(List::stream)
        .forEach(line -> tests.add(remark(line, false)));
    return tests;
  }

  /** The model is copied, since the next test of the same tract replaces the results. */
  private List<String> replayLines(Run run, Failure failure) {
    byte[] source = run.examples().get(failure.id()).source();
    Path file =
        settings
            .out
            .resolve(tract.name() + ".replay")
            .resolve(Digest.of(source).substring(0, DIGITS) + ".xmi");
    Failable.run(
        () ->
            Files.write(
                Files.createDirectories(file.getParent()).resolve(file.getFileName()), source));
    String path = Position.shown(file).replace(File.separatorChar, '/');
    return List.of(
        "to replay it alone, as under a debugger, put this before .stream():",
        "  .replay(Path.of(\"" + path.replace("\\", "\\\\").replace("\"", "\\\"") + "\"))",
        "or run:",
        "  mvn test "
            + Shell.word("-Dtest=" + test.selector())
            + " "
            + Shell.word("-D" + JunitSettings.REPLAY + "=" + path));
  }

  /** Under a debugger, a transformation that the tract names runs in this JVM too. */
  private DynamicTest replay(Path model) {
    Pipeline pipeline =
        settings.pipeline().on(Debugger.ATTACHED ? WorkerHost.THREAD : WorkerHost.JVM);
    ModelCheck check = ModelCheck.of(pipeline, tract, model, Optional.empty());
    boolean counterexample = settings.invalid && !check.invalid().isEmpty();
    if (counterexample) {
      check = ModelCheck.ofInvalid(pipeline, tract, model);
    }
    String text = String.join("\n", TextReport.check(tract, check, counterexample));
    return test(
        new TestCase("replay " + Position.shown(model), check.verdict(), text, Duration.ZERO));
  }

  /** A test that passes shows nothing but its name. It is skipped unless {@code passes}. */
  private static DynamicTest remark(String line, boolean passes) {
    return DynamicTest.dynamicTest(line, () -> Assumptions.assumeTrue(passes, line));
  }

  /**
   * The message starts with the name, which Surefire does not show. An inconclusive case is an
   * error, since a skipped test would let the build pass.
   */
  private DynamicTest test(TestCase outcome) {
    String message = "[" + outcome.name() + "] " + outcome.text();
    return DynamicTest.dynamicTest(
        outcome.name(),
        () -> {
          if (outcome.verdict() == Verdict.FAIL) {
            Assertions.fail(message);
          }
          if (outcome.verdict() == Verdict.INCONCLUSIVE) {
            throw new IllegalStateException(message);
          }
        });
  }
}
