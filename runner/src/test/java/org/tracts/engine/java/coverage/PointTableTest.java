package org.tracts.engine.java.coverage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.common.util.URI;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.atl.trace.Probe;

/** Holds the points against JaCoCo's own analysis. */
final class PointTableTest {
  @ParameterizedTest
  @ValueSource(
      classes = {Fixtures.Decisions.class, Fixtures.Witness.class, StringUtils.class, URI.class})
  void anyProbesGiveTheLinesAndBranchesThatJacocoReports(Class<?> type) throws IOException {
    byte[] bytes;
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      bytes = in.readAllBytes();
    }
    ProbedClass probed = ProbedClass.of(bytes, 0);
    ClassFlow flow = ClassFlow.of(bytes);
    PointTable table = new PointTable(List.of(flow));
    List<Probe> points = table.probes(Map.of());
    int[][] byProbe = table.byProbe(flow, probed.probes());
    Random random = new Random(0);
    for (double share : new double[] {0.1, 0.3, 0.5, 1}) {
      ExecutionDataStore store = new ExecutionDataStore();
      ExecutionData data = store.get(probed.id(), probed.name(), probed.probes());
      BitSet reached = new BitSet();
      for (int probe = 0; probe < probed.probes(); probe++) {
        data.getProbes()[probe] = random.nextDouble() < share;
        IntStream.of(data.getProbes()[probe] ? byProbe[probe] : new int[0]).forEach(reached::set);
      }
      CoverageBuilder builder = new CoverageBuilder();
      new Analyzer(store, builder).analyzeClass(bytes, probed.name());

      assertThat(counts(points, reached))
          .isNotEmpty()
          .containsExactlyInAnyOrderEntriesOf(counts(builder.getClasses().iterator().next()));
    }
  }

  /** By line: whether it ran, the branches that were taken, and all its branches. */
  private static Map<Integer, List<Integer>> counts(List<Probe> points, BitSet reached) {
    Map<Integer, List<Integer>> counts = new HashMap<>();
    for (int i = 0; i < points.size(); i++) {
      List<Integer> line =
          counts.computeIfAbsent(points.get(i).span().line(), key -> Arrays.asList(0, 0, 0));
      int kind = points.get(i).kind() == Probe.Kind.LINE ? 0 : 1;
      line.set(kind, line.get(kind) + (reached.get(i) ? 1 : 0));
      line.set(2, line.get(2) + kind);
    }
    return counts;
  }

  private static Map<Integer, List<Integer>> counts(IClassCoverage type) {
    Map<Integer, List<Integer>> counts = new HashMap<>();
    for (int number = type.getFirstLine(); number <= type.getLastLine(); number++) {
      ILine line = type.getLine(number);
      ICounter branches = line.getBranchCounter();
      int ran = Math.min(1, line.getInstructionCounter().getCoveredCount());
      if (line.getStatus() != ICounter.EMPTY) {
        counts.put(number, List.of(ran, branches.getCoveredCount(), branches.getTotalCount()));
      }
    }
    type.getMethods().stream()
        .filter(method -> method.getName().equals("<init>"))
        .filter(method -> method.getInstructionCounter().getTotalCount() == 3)
        .forEach(
            empty ->
                counts
                    .keySet()
                    .removeIf(line -> line >= empty.getFirstLine() && line <= empty.getLastLine()));
    return counts;
  }
}
