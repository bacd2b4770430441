package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import org.tracts.results.Run;
import org.tracts.results.StratumResult;
import org.tracts.suite.Stratum;

/**
 * A stratum with its results.
 *
 * @param estimated whether the run gives intervals
 * @param number its place in the suite from 1, by which reports refer to it
 */
public record StratumRow(
    int number, Stratum stratum, StratumResult result, Run.Evidence evidence, boolean estimated) {
  public static List<StratumRow> of(Run run) {
    List<StratumRow> rows = new ArrayList<>();
    for (Stratum stratum : run.suite().strata()) {
      StratumResult result = run.results().strata().get(rows.size());
      Run.Evidence evidence = run.evidence().get(stratum.id());
      boolean estimated = run.results().estimate() != null;
      rows.add(new StratumRow(rows.size() + 1, stratum, result, evidence, estimated));
    }
    return rows;
  }

  public String interval() {
    return estimated ? NumberFormats.interval(result.low(), result.high()) : Wording.NO_ESTIMATE;
  }

  /** The share of this stratum's draws that {@code count} is. */
  public double share(int count) {
    return (double) count / result.runs();
  }
}
