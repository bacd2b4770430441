package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.OUT;
import static org.tracts.benchmarks.Benchmarks.print;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Times whole runs of {@code bin/tracts}, start-up included. */
final class Commands {

  private Commands() {}

  static void bibtex() {
    for (String command :
        List.of(
            "plan",
            "sample",
            "sample --method enumerate",
            "sample --size 10670",
            "run",
            "mutate")) {
      print("BibTeX, %s: %.1f s", command, time(3, "512m", Benchmarks.BIBTEX, command));
    }
  }

  static Path write(String yaml) {
    return write("benchmark.tract.yaml", yaml);
  }

  static Path write(String name, CharSequence text) {
    try {
      return Files.writeString(Files.createDirectories(OUT).resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static double time(int runs, String heap, Path tract, String command) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    arguments.addAll(List.of(tract.toString(), "--out", OUT.toString()));
    return time(runs, heap, arguments);
  }

  /** The median seconds of a command, which must succeed. */
  static double time(int runs, String heap, List<String> arguments) {
    return Benchmarks.seconds(
        runs,
        () -> {
          Path launcher = Benchmarks.HOME.resolve("bin/tracts");
          if (run(launcher, heap, arguments, Duration.ofHours(1)).orElse(-1) != 0) {
            throw new IllegalStateException(arguments + " failed");
          }
        });
  }

  /** The exit status; empty if the command was ended at the time limit. */
  static OptionalInt run(Path launcher, String heap, List<String> arguments, Duration limit) {
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(launcher.toString()), arguments.stream()).toList())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().merge("JAVA_OPTS", "-Xmx" + heap, (given, own) -> own + " " + given);
    try {
      Process process = builder.start();
      if (process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        return OptionalInt.of(process.exitValue());
      }
      process.destroyForcibly().waitFor();
      return OptionalInt.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
