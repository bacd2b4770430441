package org.tracts.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.tracts.collect.Lists;
import org.tracts.store.Folders;

/** A {@code bin/tracts}, whose runs are timed in CPU seconds, with those of their workers. */
record Launcher(Path script) {
  static final Launcher OURS = new Launcher(Benchmarks.HOME.resolve("bin/tracts"));

  private static final int HOUR = 3_600;

  /** The last line of {@code times} has the user and system time of the shell's children. */
  private static final String TIMED =
      "ulimit -t $1; shift; \"$@\" >/dev/null; status=$?; times; exit $status";

  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.,]+)s");

  /** {@code seconds} are those of the CPU, and {@code elapsed} those of the clock. */
  record Timing(int status, double seconds, double elapsed) {}

  /** The one in a checkout of an earlier release, if that is named. */
  static Optional<Launcher> baseline() {
    return Optional.ofNullable(System.getenv("TRACTS_BASELINE")).map(Path::of).map(Launcher::new);
  }

  /** Its own copy of the example. */
  Path bibtex() {
    return script.resolveSibling("../examples/bibtex2docbook");
  }

  /** Where a command writes. One does not replace the output of another. */
  Path out(String command) {
    return Benchmarks.OUT.resolve(equals(OURS) ? command : "baseline-" + command);
  }

  /** The words of a command, with its tract and its folder. */
  List<String> arguments(String command, Path tract) {
    List<String> words = List.of(command.split(" "));
    return Lists.concat(words, List.of(tract.toString(), "--out", out(words.get(0)).toString()));
  }

  double time(int runs, String heap, String command, Path tract) {
    return time(runs, heap, arguments(command, tract));
  }

  /** The median of a command, which must succeed. */
  double time(int runs, String heap, List<String> arguments) {
    return Benchmarks.median(runs, () -> succeed(heap, arguments).seconds());
  }

  Timing succeed(String heap, List<String> arguments) {
    Timing timing = run(heap, arguments, HOUR);
    if (timing.status() != 0) {
      throw new IllegalStateException(arguments + " failed");
    }
    return timing;
  }

  /** The system ends the command once it has had {@code limit} CPU seconds. */
  Timing run(String heap, List<String> arguments, int limit) {
    // Or the time would depend on what an earlier run left to be replaced.
    Folders.delete(out(arguments.get(0)));
    ProcessBuilder builder =
        new ProcessBuilder(
                Lists.concat(
                    List.of("sh", "-c", TIMED, "sh", "" + limit, script.toString()), arguments))
            .redirectError(
                equals(OURS) ? ProcessBuilder.Redirect.INHERIT : ProcessBuilder.Redirect.DISCARD);
    builder.environment().merge("JAVA_OPTS", "-Xmx" + heap, (given, own) -> own + " " + given);
    try {
      long start = System.nanoTime();
      Process process = builder.start();
      process.getOutputStream().close();
      String times = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Timing(process.waitFor(), seconds(times), (System.nanoTime() - start) / 1e9);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** What the children took, by the output of {@code times}. */
  static double seconds(String times) {
    String all = times.strip();
    return TIME.matcher(all.substring(all.lastIndexOf('\n') + 1))
        .results()
        .mapToDouble(
            time ->
                60 * Integer.parseInt(time.group(1))
                    + Double.parseDouble(time.group(2).replace(',', '.')))
        .sum();
  }
}
