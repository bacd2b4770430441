package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.OUT;
import static org.tracts.benchmarks.Benchmarks.print;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.counts.CountSpace;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.store.JsonFile;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Times whole runs of {@code bin/tracts}, start-up included. */
final class Commands {

  private static final int METAMODEL_DRAWS = 385;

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

  static void large() {
    for (int[] size : new int[][] {{100, 128}, {1_000, 1}}) {
      int objects = size[0];
      String words =
          IntStream.range(0, objects * 8 / 13).mapToObj(i -> "w" + i).toList().toString();
      Path tract =
          write(
              """
              extends: '%s'
              terms: null
              scope:
                objects: {Proc: %d, InProc: %d, Person: %d}
                values: {Entry.title: &words %s, InProc.booktitle: *words, Person.name: *words}
              """
                  .formatted(
                      Benchmarks.BIBTEX, objects / 5, objects * 2 / 5, objects * 2 / 5 - 1, words));
      double seconds = time(1, "2g", tract, "sample --size " + size[1]);
      print(
          "BibTeX, %d models of %d objects: %.1f s, %s",
          size[1], objects, seconds, stratum().fairness());
    }
  }

  static void metamodels(Path folder) {
    List<Double> times = new ArrayList<>();
    for (java.io.File file : Stream.of(folder.toFile().listFiles()).sorted().toList()) {
      Path path = write("source: {metamodel: '" + file.getAbsolutePath() + "'}");
      Tract tract;
      try {
        tract = TractReader.read(path);
      } catch (BadInputException e) {
        print("%s: left out, %s", file.getName(), e.getMessage());
        continue;
      }
      times.add(time(1, "2g", path, "sample --size " + METAMODEL_DRAWS));
      long seen =
          stratum().draws().stream()
              .flatMap(
                  draw ->
                      ModelFiles.read(
                          tract.source().metamodel(), OUT.resolve("benchmark").resolve(draw))
                          .objects()
                          .stream())
              .map(EObject::eClass)
              .distinct()
              .count();
      int classes = tract.scope().classes().size();
      print(
          "%s: %.1f s, %s, %d classes seen of %d that the multiplicities allow, of %d",
          file.getName(),
          times.get(times.size() - 1),
          stratum().fairness(),
          seen,
          classes - new CountSpace(tract.scope()).impossibleClasses().size(),
          classes);
    }
    Collections.sort(times);
    if (!times.isEmpty()) {
      print(
          "%d metamodels: median %.1f s, longest %.1f s",
          times.size(), times.get(times.size() / 2), Collections.max(times));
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

  private static Stratum stratum() {
    return JsonFile.read(OUT.resolve("benchmark").resolve(Suite.FILE), Suite.class, Suite.FORMAT)
        .strata()
        .get(0);
  }

  private static double time(int runs, String heap, Path tract, String command) {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    arguments.addAll(List.of(tract.toString(), "--out", OUT.toString()));
    return time(runs, heap, arguments);
  }

  /** The median seconds of a command, which must succeed. */
  static double time(int runs, String heap, List<String> arguments) {
    List<String> words = new ArrayList<>(List.of(Benchmarks.HOME.resolve("bin/tracts").toString()));
    words.addAll(arguments);
    ProcessBuilder process =
        new ProcessBuilder(words)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    process.environment().merge("JAVA_OPTS", "-Xmx" + heap, (given, own) -> own + " " + given);
    return Benchmarks.seconds(
        runs,
        () -> {
          try {
            if (process.start().onExit().join().exitValue() != 0) {
              throw new IllegalStateException(words + " failed");
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
