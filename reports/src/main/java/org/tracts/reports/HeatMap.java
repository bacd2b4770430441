package org.tracts.reports;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Failure;
import org.tracts.results.Run;

/** Counts of draws, with one row for each stratum that was run. */
public record HeatMap(List<String> columns, List<Line> lines) {
  private static final int SHADES = 4;
  private static final int UPRIGHT_COLUMNS = 7;

  public record Line(StratumRow row, List<Cell> cells) {}

  /**
   * @param shade from 0 for no draws to 4 for nearly all of the stratum's
   * @param exercised false where no draw could have counted
   */
  public record Cell(int count, int shade, boolean exercised) {
    static Cell of(StratumRow row, int count, boolean exercised) {
      return new Cell(count, (int) Math.ceil(SHADES * row.share(count)), exercised);
    }
  }

  /** The draws that broke each constraint, then those that failed in each other way. */
  public static HeatMap ofFailures(Run run) {
    List<String> columns = new ArrayList<>();
    List<Function<StratumRow, Cell>> cells = new ArrayList<>();
    for (String name : run.constraints()) {
      String id = ConstraintRow.failure(run, name).map(Failure::id).orElse("");
      columns.add(name);
      cells.add(row -> Cell.of(row, failed(row, id), row.evidence().exercised().containsKey(name)));
    }
    for (Failure failure : run.results().failures()) {
      if (failure.kind() != Finding.Kind.CONSTRAINT && failure.count() > 0) {
        columns.add(Wording.title(failure.kind(), failure.place()));
        cells.add(row -> Cell.of(row, failed(row, failure.id()), true));
      }
    }
    return of(run, columns, cells);
  }

  /** The draws on which each rule fired. */
  public static HeatMap ofRules(Run run, AtlCoverage coverage) {
    List<String> columns = new ArrayList<>();
    List<Function<StratumRow, Cell>> cells = new ArrayList<>();
    for (int rule : coverage.rules()) {
      columns.add(coverage.probes().get(rule).owner());
      cells.add(row -> Cell.of(row, row.evidence().hits().getOrDefault(rule, 0), true));
    }
    return of(run, columns, cells);
  }

  /** The names of the terms that tell the rows apart. */
  public List<String> terms() {
    return lines.stream()
        .limit(1)
        .flatMap(line -> line.row().stratum().terms().keySet().stream())
        .toList();
  }

  /** Whether the headings of the columns have to be turned, to fit. */
  public boolean isCrowded() {
    return columns.size() > UPRIGHT_COLUMNS;
  }

  private static int failed(StratumRow row, String id) {
    return row.result().failures().getOrDefault(id, 0);
  }

  private static HeatMap of(Run run, List<String> columns, List<Function<StratumRow, Cell>> cells) {
    List<StratumRow> rows = Lists.filter(StratumRow.of(run), row -> row.result().runs() > 0);
    return new HeatMap(
        columns, Lists.map(rows, row -> new Line(row, Lists.map(cells, cell -> cell.apply(row)))));
  }
}
