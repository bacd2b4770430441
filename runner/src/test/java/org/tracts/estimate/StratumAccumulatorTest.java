package org.tracts.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tracts.results.Run;
import org.tracts.results.StratumResult;

final class StratumAccumulatorTest {
  @Test
  void theMapsThatAShardStoresAreSorted() {
    Map<String, Integer> exercised = new HashMap<>();
    Map<Integer, Integer> hits = new HashMap<>();
    for (int i = 0; i < 40; i++) {
      exercised.put("constraint" + i, 1);
      hits.put(37 * i, 1);
    }
    StratumAccumulator stratum = new StratumAccumulator();

    stratum.add(
        new StratumResult("all", 1, 1, 0, 0, 0, 1, Map.of(), Map.of()),
        new Run.Evidence(exercised, hits, List.of(), Map.of()),
        Set.of());

    assertThat(List.copyOf(stratum.evidence().exercised().keySet())).hasSize(40).isSorted();
    assertThat(List.copyOf(stratum.evidence().hits().keySet())).hasSize(40).isSorted();
  }
}
