package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.OUT;
import static org.tracts.benchmarks.Benchmarks.print;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tracts.results.Results;
import org.tracts.store.JsonFile;

/** Times whole runs of {@code bin/tracts}, start-up included. */
final class Commands {

  private static final int SEARCHED = 200_000;

  private Commands() {}

  static void bibtex() {
    for (String command :
        List.of("plan", "sample --method enumerate", "sample --size 10670", "run")) {
      print("BibTeX, %s: %.1f s", command, time(Launcher.OURS, command));
    }
  }

  /** On the launcher's own copy of the example. Only the short commands are repeated. */
  private static double time(Launcher launcher, String command) {
    int runs = command.startsWith("run") || command.contains("--size") ? 1 : 3;
    return launcher.time(runs, "512m", command, launcher.bibtex());
  }

  /** Runs a second on one thread: of the search, and of an earlier release's draws. */
  static void search() {
    String command = "run --threads 1 --size 8 --search " + SEARCHED;
    double seconds = time(Launcher.OURS, command);
    Path results = Launcher.OURS.out("run").resolve("bibtex2docbook").resolve(Results.FILE);
    double rate = JsonFile.read(results, Results.class, Results.FORMAT).search().runs() / seconds;
    print("BibTeX, %s: %.1f s, %.0f runs a second", command, seconds, rate);
    for (Launcher baseline : Launcher.baseline().stream().toList()) {
      for (int draws : new int[] {1_071, 10_670}) {
        double theirs = draws / time(baseline, "run --threads 1 --size " + draws);
        print(
            "The baseline's run of %d draws: %.0f a second; the search makes %.1f times as many",
            draws, theirs, rate / theirs);
      }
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
}
