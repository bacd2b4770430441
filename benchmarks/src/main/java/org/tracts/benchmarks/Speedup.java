package org.tracts.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Times {@code sample} and {@code run} on the BibTeX example by the clock, beside an earlier
 * release. The three take turns, so that a change in the machine's speed falls on all.
 */
final class Speedup {
  private record Job(String command, int rounds, int target) {}

  private static final List<Job> JOBS =
      List.of(new Job("sample", 15, 2), new Job("run", 5, 2), new Job("run --size 10670", 3, 4));

  private Speedup() {}

  /** Prints a table in Markdown. */
  static void run() {
    Optional<Launcher> baseline = Launcher.baseline();
    if (baseline.isEmpty()) {
      Benchmarks.print("The speed-up needs TRACTS_BASELINE");
      return;
    }
    // It may have yet to build itself.
    measure(baseline.get(), "plan");
    Benchmarks.print(
        "| Command | 0.1.0 | `uniform` | `generative` | Aim |%n| --- | --- | --- | --- | --- |");
    for (Job job : JOBS) {
      String ours = job.command() + (job.command().startsWith("run") ? " --search 0" : "");
      List<Launcher.Timing> old = new ArrayList<>();
      List<Launcher.Timing> uniform = new ArrayList<>();
      List<Launcher.Timing> generative = new ArrayList<>();
      for (int round = 0; round < job.rounds(); round++) {
        old.add(measure(baseline.get(), job.command()));
        uniform.add(measure(Launcher.OURS, ours + " --population uniform"));
        generative.add(measure(Launcher.OURS, ours + " --population generative"));
      }
      Benchmarks.print(
          "| `%s` | %s | %s | %s | %d× |",
          ours, times(old), beside(uniform, old), beside(generative, old), job.target());
    }
  }

  private static Launcher.Timing measure(Launcher launcher, String command) {
    return launcher.succeed("512m", launcher.arguments(command, launcher.bibtex()));
  }

  private static String beside(List<Launcher.Timing> ours, List<Launcher.Timing> old) {
    double ratio = median(old, Launcher.Timing::elapsed) / median(ours, Launcher.Timing::elapsed);
    return String.format(Locale.ROOT, "%s, **%.2f×**", times(ours), ratio);
  }

  private static String times(List<Launcher.Timing> runs) {
    return String.format(
        Locale.ROOT,
        "%.2f s (%.1f)",
        median(runs, Launcher.Timing::elapsed),
        median(runs, Launcher.Timing::seconds));
  }

  private static double median(List<Launcher.Timing> runs, ToDoubleFunction<Launcher.Timing> part) {
    return new Median().evaluate(runs.stream().mapToDouble(part).toArray());
  }
}
