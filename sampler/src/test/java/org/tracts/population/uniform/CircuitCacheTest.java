package org.tracts.population.uniform;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.counts.Counts;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

final class CircuitCacheTest {
  @Test
  void keepsACircuitsComponentsOnlyIfThereIsRoomForThem(@TempDir Path folder) {
    Tract tract =
        new Sketch(
                "class Switch { attr boolean on; }",
                "context Switch inv lit: on",
                "scope: {total: 2}")
            .read(folder);
    SamplingContext context =
        SamplingContext.of(tract, SamplingOptions.of(SampleSize.of(1), 0), Progress.SILENT);
    Counts two = new Counts(new int[] {2});
    CircuitCache roomy = new CircuitCache(tract, context.encodings(), List.of());
    CircuitCache full = new CircuitCache(tract, context.encodings(), List.of(), 1);

    assertThat(roomy.components(two, List.of())).isSameAs(roomy.components(two, List.of()));
    assertThat(full.components(two, List.of())).isNotSameAs(full.components(two, List.of()));
    assertThat(full.components(two, List.of()).orElseThrow()).hasSize(2);
    assertThat(full.get(two)).isSameAs(full.get(two));
  }
}
