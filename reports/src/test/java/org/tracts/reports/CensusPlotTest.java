package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.results.Census;

final class CensusPlotTest {
  private static Census ofSizes(Map<Integer, Long> sizes) {
    return new Census(new TreeMap<>(sizes), new TreeMap<>());
  }

  @Test
  void bothSidesShareTheirBins() {
    CensusPlot plot = CensusPlot.ofSizes(ofSizes(Map.of(2, 3L, 4, 1L)), ofSizes(Map.of(3, 5L)));

    assertThat(plot.bars())
        .containsExactly(
            new CensusPlot.Bar("2", 0.75, 0),
            new CensusPlot.Bar("3", 0, 1),
            new CensusPlot.Bar("4", 0.25, 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 12, 13, 99, 100, 101, 100_000})
  void aFewBinsHoldEveryModel(int largest) {
    CensusPlot plot = CensusPlot.ofSizes(ofSizes(Map.of(0, 1L)), ofSizes(Map.of(largest, 2L)));

    assertThat(plot.bars()).hasSizeBetween(1, 12);
    assertThat(plot.bars().get(0).draws()).isEqualTo(1);
    assertThat(plot.bars().get(plot.bars().size() - 1).examples()).isEqualTo(1);
  }

  @Test
  void theRarerOfManyClassesAreSummedUp() {
    Census draws = Census.empty();
    IntStream.range(0, 240).forEach(i -> draws.classes().put("C" + i, 1L));
    Census examples = new Census(new TreeMap<>(), new TreeMap<>(Map.of("Real", 1L)));

    List<CensusPlot.Bar> bars = CensusPlot.ofClasses(draws, examples).bars();

    assertThat(bars.get(0)).isEqualTo(new CensusPlot.Bar("Real", 0, 1));
    assertThat(bars.get(11).label()).isEqualTo("230 others");
    assertThat(bars.get(11).draws()).isCloseTo(230.0 / 240, within(1e-9));
  }
}
