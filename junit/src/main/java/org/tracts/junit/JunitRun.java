package org.tracts.junit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.tracts.concurrent.LargeStack;
import org.tracts.engine.java.JavaCallback;
import org.tracts.input.Position;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.reports.HtmlReport;
import org.tracts.reports.TestCase;
import org.tracts.reports.Wording;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.sampler.EnumerationOptions;
import org.tracts.sampler.SampleSize;
import org.tracts.sampler.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** One run of a tract on behalf of a test. */
record JunitRun(
    Path file,
    SampleSize sizing,
    long seed,
    Path out,
    Optional<Code> code,
    boolean exhaustive,
    boolean invalid) {

  record Code(JavaCallback.Body body, List<EPackage> generated) {}

  /** Parsers, the encoder and OCL recurse deeper than a test's own stack allows. */
  List<DynamicTest> run() {
    return LargeStack.COMMAND.call("tracts", this::cases);
  }

  private List<DynamicTest> cases() {
    Tract read = TractReader.read(file);
    Tract tract =
        code.map(
                given ->
                    new JavaCallback(
                        Position.of(file), read.timeout(), given.body(), given.generated()))
            .map(callback -> read.with(Optional.of(callback), read.reference()))
            .orElse(read);
    Pipeline pipeline =
        new Pipeline(
            SamplingOptions.of(sizing, seed)
                .with(
                    exhaustive ? Method.EXHAUSTIVE : Method.RANDOM,
                    invalid,
                    EnumerationOptions.DEFAULT),
            out,
            Progress.SILENT);
    Path folder = pipeline.folder(tract);
    Run run = pipeline.run(tract, Map.of(HtmlReport.FILE, done -> HtmlReport.render(done, folder)));
    return Stream.concat(
            TestCase.of(run, folder).stream().map(JunitRun::test),
            Wording.leftOut(tract.skipped(), tract.unchecked()).stream()
                .map(
                    line ->
                        DynamicTest.dynamicTest(line, () -> Assumptions.assumeTrue(false, line))))
        .toList();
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
