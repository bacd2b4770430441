package org.tracts.pipeline;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.engine.Finding;
import org.tracts.harness.TestOutcome;
import org.tracts.regression.Regression;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Suite;

/**
 * Gives a stratum up once a few of its models have each used up the time-out. The run has failed by
 * then, and the draws that are left count as unknown, which only widens the interval. Threads may
 * share it.
 */
final class TimeoutQuota {
  private static final int FOR_A_STRATUM = 5;
  private static final int FOR_ALL_STRATA = 20;

  /** So many runs out of steps cost about as much as one time-out. */
  private static final int OUT_OF_STEPS = 4;

  private final int quota;
  private final Map<String, Long> spent = new ConcurrentHashMap<>();

  private volatile boolean timedOut;

  /** Where time-outs may be put up with, they decide no verdict, and every draw is run. */
  TimeoutQuota(Suite suite, Regression regression) {

    long strata = suite.strata().stream().filter(stratum -> !stratum.draws().isEmpty()).count();
    quota =
        regression.maxFailureRate().isPresent() || regression.failOnNew()
            ? Integer.MAX_VALUE
            : (int) Math.max(1, Math.min(FOR_A_STRATUM, FOR_ALL_STRATA / Math.max(1, strata)));
  }

  void record(DrawnModel draw, TestOutcome outcome) {
    if (outcome.findings().stream().anyMatch(Finding::tookAllItsTime)) {
      timedOut = true;
      spent.merge(draw.stratum().id(), (long) OUT_OF_STEPS, Long::sum);
    } else if (outcome.findings().stream().anyMatch(one -> one.kind() == Finding.Kind.TIMEOUT)) {
      spent.merge(draw.stratum().id(), 1L, Long::sum);
    }
  }

  boolean isSpent(DrawnModel draw) {
    return spent.getOrDefault(draw.stratum().id(), 0L) / OUT_OF_STEPS >= quota;
  }

  /** Why a draw of such a stratum was not run. */
  String reason() {
    return "their stratum was given up after "
        + (timedOut
            ? quota + (quota == 1 ? " time-out" : " time-outs")
            : quota * OUT_OF_STEPS + " runs out of steps");
  }
}
