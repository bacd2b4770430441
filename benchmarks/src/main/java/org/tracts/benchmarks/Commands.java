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
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.tracts.results.Results;
import org.tracts.store.JsonFile;

/** Times whole runs of {@code bin/tracts}, start-up included. */
final class Commands {

  private static final int SEARCHED = 200_000;

  private Commands() {}

  static void bibtex() {
    for (String command :
        List.of(
            "plan",
            "sample",
            "sample --method enumerate",
            "sample --size 10670",
            "run --search 0",
            "run",
            "mutate")) {
      print("BibTeX, %s: %.1f s", command, time(3, "512m", Benchmarks.BIBTEX, command));
    }
  }

  /** Runs a second on one thread: of the search, and of an earlier release's draws. */
  static void search() {
    String command = "run --threads 1 --size 8 --search " + SEARCHED;
    double seconds = time(1, "512m", Benchmarks.BIBTEX, command);
    Path results = out("run").resolve("bibtex2docbook").resolve(Results.FILE);
    double rate = JsonFile.read(results, Results.class, Results.FORMAT).search().runs() / seconds;
    print("BibTeX, %s: %.1f s, %.0f runs a second", command, seconds, rate);
    baseline()
        .ifPresent(
            launcher -> {
              for (int draws : new int[] {1_071, 10_670}) {
                List<String> arguments =
                    List.of(
                        "run",
                        launcher.resolveSibling("../examples/bibtex2docbook").toString(),
                        "--threads",
                        "1",
                        "--size",
                        "" + draws,
                        "--out",
                        out("baseline").toString());
                double theirs = draws / time(3, launcher, "512m", arguments);
                print(
                    "The baseline's run of %d draws: %.0f a second; the search makes %.1f times as many",
                    draws, theirs, rate / theirs);
              }
            });
  }

  /** The launcher in a checkout of an earlier release, if one is named. */
  static Optional<Path> baseline() {
    return Optional.ofNullable(System.getenv("TRACTS_BASELINE")).map(Path::of);
  }

  /** One command does not replace the output of another. */
  static Path out(String command) {
    return OUT.resolve(command);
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
    arguments.addAll(List.of(tract.toString(), "--out", out(arguments.get(0)).toString()));
    return time(runs, heap, arguments);
  }

  /** The median seconds of a command, which must succeed. */
  static double time(int runs, String heap, List<String> arguments) {
    return time(runs, Benchmarks.HOME.resolve("bin/tracts"), heap, arguments);
  }

  private static double time(int runs, Path launcher, String heap, List<String> arguments) {
    return Benchmarks.seconds(
        runs,
        () -> {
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
