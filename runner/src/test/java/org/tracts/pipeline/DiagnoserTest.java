package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.engine.Finding;
import org.tracts.execution.WorkerHost;
import org.tracts.progress.Progress;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class DiagnoserTest {
  private static final Path BIBTEX = Path.of("../examples/bibtex2docbook").toAbsolutePath();

  @TempDir private Path folder;

  private Run run(Tract tract, int threads, Duration budget) {
    SamplingOptions sampling =
        new SamplingOptions(
            SampleSize.of(24), Method.RANDOM, 0, threads, SamplingOptions.DEFAULT_SOLVER_BUDGET);
    return new Pipeline(sampling, folder.resolve("out"), Progress.SILENT, budget)
        .on(WorkerHost.THREAD)
        .run(tract, Map.of());
  }

  @Test
  void eachKindOfFaultIsShrunkAndBlamedApartAndNoCountChanges() throws IOException {
    Files.writeString(
        folder.resolve("Faulty.atl"),
        Files.readString(BIBTEX.resolve("variants/DropsEditors.atl"))
            .replace("(name <- p.name)", "()")
            .replace(
                "p.editor", "if p.editor->size() > 2 then OclUndefined.all else p.editor endif"));
    Tract tract =
        TractReader.read(
            Files.writeString(
                folder.resolve("tract.yaml"),
                "extends: '%s'\nsource-target: null\nterms: null\ntransformation: {atl: Faulty.atl}"
                    .formatted(BIBTEX.resolve("tract.yaml"))));

    Run shrunk = run(tract, 1, Duration.ofHours(1));
    Run parallel = run(tract, 3, Duration.ofHours(1));
    Run drawn = run(tract, 1, Duration.ZERO);

    assertThat(shrunk.results().failures())
        .extracting(Failure::place, f -> f.shrinking().to(), f -> f.suspects().get(0).toString())
        .containsExactlyInAnyOrder(
            tuple("PersonD.name", 4, "Person2PersonD (Faulty.atl:35)"),
            tuple("Faulty.atl:20", 6, "Proc2Book (Faulty.atl:20)"));
    assertThat(parallel.results()).isEqualTo(shrunk.results());
    assertThat(parallel.examples()).usingRecursiveComparison().isEqualTo(shrunk.examples());
    assertThat(drawn.results().failures())
        .allMatch(failure -> failure.shrinking().outcome() == Shrinking.Outcome.SKIPPED);
    assertThat(drawn.results())
        .usingRecursiveComparison()
        .ignoringFields("failures.shrinking", "failures.message", "failures.suspects")
        .isEqualTo(shrunk.results());
  }

  @Test
  void aFailureThatOnlyAFreshWorkerShowsKeepsItsDraw() throws IOException {
    Boxes boxes = new Boxes(folder);
    Tract tract = boxes.java("if (hoard.add(box) && hoard.size() == 1) throw new Exception();");

    Run run = run(tract, 1, Duration.ofHours(1));

    assertThat(run.results().failures())
        .filteredOn(failure -> failure.kind() == Finding.Kind.CRASH)
        .extracting(Failure::count, failure -> failure.shrinking().outcome())
        .containsExactly(tuple(1, Shrinking.Outcome.STATEFUL));
  }
}
