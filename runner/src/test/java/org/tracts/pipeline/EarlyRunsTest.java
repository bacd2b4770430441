package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.progress.Progress;
import org.tracts.regression.Regression;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Tract;

final class EarlyRunsTest extends BoxesFixture {
  private Tract tract(String size, String statements) throws IOException {
    boxes.write(
        "M.atl",
        """
        module M;
        create OUT : Out from IN : In;
        rule R { from b : In!Box to g : Out!Sack (size <- %s) do { %s } }
        """
            .formatted(size, statements));
    return boxes.tract(
        Boxes.SIDES
            + """
            source-target: same.ocl
            transformation: {atl: M.atl}
            scope: {total: 1..3, values: {Box.size: 0..9}}
            terms: {big: 'Box.allInstances()->exists(size > 6)'}
            """);
  }

  private Run run(Tract tract, String out, Regression regression) {
    return new Pipeline(
            SamplingOptions.of(SampleSize.of(60), 0),
            folder.resolve(out),
            Progress.SILENT,
            Duration.ZERO)
        .on(WorkerHost.THREAD)
        .run(tract, regression, Map.of());
  }

  @Test
  void theResultsAreThoseOfARunFromTheFilesAlsoWhereSomeDrawsTakeAWorker() throws IOException {
    Tract tract =
        tract(
            "if b.size = 0 then b.twin.twin.size else if b.size = 9 then 8 else b.size endif endif",
            "");

    Run early = run(tract, "early", Regression.NONE);
    Run late = run(tract, "late", Regression.replaying(Optional.of(folder.resolve("early"))));

    assertThat(early.results().failures())
        .extracting(Failure::kind)
        .contains(Finding.Kind.CRASH, Finding.Kind.CONSTRAINT);
    assertThat(early.results().strata()).isEqualTo(late.results().strata());
    assertThat(early.results().failures()).isEqualTo(late.results().failures());
    assertThat(early.evidence()).isEqualTo(late.evidence());
  }

  @Test
  void aModuleThatChangesItsSourceIsJudgedByTheSourceAsItWas() throws IOException {
    Run run = run(tract("-1", "b.refSetValue('size', -1);"), "out", Regression.NONE);

    assertThat(run.results().strata())
        .isNotEmpty()
        .allMatch(stratum -> stratum.failed() == stratum.runs() && stratum.runs() > 0);
  }
}
