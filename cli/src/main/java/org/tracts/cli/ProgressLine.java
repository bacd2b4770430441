package org.tracts.cli;

import java.time.Duration;
import java.util.Locale;
import org.tracts.progress.Progress;
import org.tracts.reports.NumberFormats;

/** Keeps count of a command's phase, for a log that cannot show a bar. */
final class ProgressLine implements Progress {
  private static final String BETWEEN_PHASES = "Working";

  private String phase = BETWEEN_PHASES;
  private int steps = UNKNOWN;
  private int done;

  @Override
  public synchronized void begin(String name, int total) {
    phase = name;
    steps = total;
    done = 0;
  }

  @Override
  public synchronized void step() {
    done++;
  }

  @Override
  public void end() {
    begin(BETWEEN_PHASES, UNKNOWN);
  }

  /** Where the command stands, this long after its start. */
  synchronized String text(Duration elapsed) {
    String count =
        steps > 0
            ? ": "
                + NumberFormats.count(Math.min(done, steps))
                + " of "
                + NumberFormats.count(steps)
            : done > 0 ? ": " + NumberFormats.count(done) : "";
    return String.format(
        Locale.ROOT, "[%d:%02d] %s%s", elapsed.toMinutes(), elapsed.toSecondsPart(), phase, count);
  }
}
