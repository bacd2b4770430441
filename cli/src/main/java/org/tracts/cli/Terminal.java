package org.tracts.cli;

import java.io.Console;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.tracts.pages.ControlCharacters;
import org.tracts.progress.Progress;

/** Where a command speaks: results on one stream, and warnings and progress on the other. */
final class Terminal implements Progress {
  private static final String INTERACTIVE = "tracts.interactive";
  private static final int BAR_WIDTH = 78;
  private static final int BAR_MILLIS = 100;

  private static final Duration BETWEEN_LINES = Duration.ofSeconds(30);

  private final ProgressLine line = new ProgressLine();
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;
  private final Set<String> warned = new HashSet<>();
  private volatile ProgressBar bar;
  private boolean ownsProcess;
  private boolean trapping;
  private volatile boolean stopped;

  Terminal(Writer out, Writer err, boolean interactive) {
    this.out = new PrintWriter(out, true);
    this.err = new PrintWriter(err, true);
    this.interactive = interactive;
  }

  /**
   * The launcher for Windows cannot tell a console from a pipe, and leaves that to the JVM. A
   * console there has a code page.
   */
  static Terminal system() {
    Console console = "console".equals(System.getProperty(INTERACTIVE)) ? System.console() : null;
    Charset charset = console == null ? StandardCharsets.UTF_8 : console.charset();
    Terminal terminal =
        new Terminal(
            new OutputStreamWriter(System.out, charset),
            new OutputStreamWriter(System.err, charset),
            console != null || Boolean.getBoolean(INTERACTIVE));
    terminal.ownsProcess = true;
    if (!terminal.interactive) {
      terminal.logProgress();
    }
    return terminal;
  }

  /** A CI server shows no bar, and may end a job that is silent for long. */
  private void logProgress() {
    long start = System.nanoTime();
    TimerTask task =
        new TimerTask() {
          @Override
          public void run() {
            logProgress(Duration.ofNanos(System.nanoTime() - start));
          }
        };
    new Timer("progress", true).schedule(task, BETWEEN_LINES.toMillis(), BETWEEN_LINES.toMillis());
  }

  synchronized void logProgress(Duration elapsed) {
    err.println(line.text(elapsed));
  }

  /** From now on an interrupt of {@link #stoppable} work ends that work, and not the process. */
  void trapInterrupts() {
    trapping = ownsProcess;
  }

  @Override
  public <T> T stoppable(Supplier<T> work) {
    if (!trapping) {
      return work.get();
    }
    SignalTrap trap = SignalTrap.open(this::stop);
    try (trap) {
      return work.get();
    }
  }

  private void stop() {
    stopped = true;
    end();
    warn("Interrupted: writing what was found so far. Interrupt again to quit without that.");
  }

  @Override
  public boolean isStopped() {
    return stopped;
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  synchronized void print(List<String> lines) {
    lines.forEach(text -> out.println(ControlCharacters.text(text)));
  }

  /** Says a thing once, however many models or tracts give rise to it. */
  @Override
  public synchronized void warn(String warning) {
    if (warned.add(warning)) {
      err.println(ControlCharacters.text(warning));
    }
  }

  @Override
  public void begin(String phase, int steps) {
    line.begin(phase, steps);
    if (interactive) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(phase)
              .setInitialMax(steps)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(BAR_MILLIS)
              .setConsumer(new DelegatingProgressBarConsumer(this::overwrite, BAR_WIDTH))
              .build();
    }
  }

  private synchronized void overwrite(String text) {
    if (bar != null) {
      err.print("\r" + text);
      err.flush();
    }
  }

  @Override
  public void step() {
    line.step();
    ProgressBar current = bar;
    if (current != null) {
      current.step();
    }
  }

  @Override
  public void end() {
    line.end();
    ProgressBar finished = bar;
    if (finished != null) {
      synchronized (this) {
        overwrite(" ".repeat(BAR_WIDTH) + "\r");
        bar = null;
      }
      finished.close();
    }
  }
}
