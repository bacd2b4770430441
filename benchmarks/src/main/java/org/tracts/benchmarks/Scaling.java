package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.OUT;
import static org.tracts.benchmarks.Benchmarks.print;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.counts.CountSpace;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.store.JsonFile;
import org.tracts.suite.Fairness;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Times {@code sample} on large models and on large metamodels. */
final class Scaling {
  private static final int DRAWS = 1_071;

  /** How many times as fast as 0.1.0 is enough to stop waiting for it. */
  private static final int LEAD = 10;

  private static final Path SUITE = Commands.out("sample").resolve("benchmark");

  private static final String CLUB =
      """
      @namespace(uri="urn:club", prefix="club")
      package club;
      class Club { val Member[*] members; val Level[+] levels; }
      class Level { attr String title; }
      class Member { attr int[1] age; attr int[1] joined; attr int[1] number; ref Member[*] friends; ref Level[1] level; }
      """;

  private static final String RULES =
      """
      context Club inv numbered: members->isUnique(number)
      context Member inv grown: age > joined
      context Member inv modest: friends->excludes(self)
      """;

  private Scaling() {}

  /** The heap grows with the objects, so that a run in it shows that memory does so too. */
  static void objects() {
    Commands.write("club.emf", CLUB);
    Commands.write("club.ocl", RULES);
    for (int objects : new int[] {1_000, 10_000, 100_000}) {
      Path tract =
          Commands.write(
              """
              source: {metamodel: club.emf, invariants: club.ocl}
              scope: {total: %d, values: {Member.number: 0..10000000}}
              """
                  .formatted(objects));
      int draws = 500_000 / objects;
      int heap = 32 + objects * 4 / 1_000;
      print(
          "%d models of %d objects, on one thread in %d MB: %.1f s",
          draws,
          objects,
          heap,
          Commands.time(1, heap + "m", tract, "sample --threads 1 --size " + draws));
    }
  }

  static void metamodels(Path folder) {
    Optional<Path> release = Commands.baseline();
    for (File file : Stream.of(folder.toFile().listFiles()).sorted().toList()) {
      Path path =
          Commands.write(
              "source: {metamodel: '" + file.getAbsolutePath() + "'}\nscope: {total: 100..200}");
      try {
        Tract tract = TractReader.read(path);
        double seconds = Commands.time(1, "2g", path, "sample --size " + DRAWS);
        Tally ours = tally(tract, SUITE);
        int classes = tract.scope().classes().size();
        print(
            "%s: %.1f s, %s, %d classes seen of %d that the multiplicities allow, of %d%s",
            file.getName(),
            seconds,
            ours.fairness(),
            ours.classes(),
            classes - new CountSpace(tract.scope()).impossibleClasses().size(),
            classes,
            release
                .map(launcher -> "; the baseline " + baseline(launcher, tract, seconds, ours))
                .orElse(""));
      } catch (BadInputException e) {
        print("%s: left out, %s", file.getName(), e.getMessage());
      }
    }
  }

  private static String baseline(Path launcher, Tract tract, double seconds, Tally ours) {
    long start = System.nanoTime();
    OptionalInt status =
        Commands.run(
            launcher,
            "2g",
            List.of(
                "sample",
                tract.file().toString(),
                "--size",
                "" + DRAWS,
                "--out",
                OUT.resolve("baseline").toString()),
            Duration.ofMillis(Math.round(1_000 * LEAD * seconds)));
    double taken = (System.nanoTime() - start) / 1e9;
    if (status.isEmpty()) {
      return "had not finished in " + LEAD + " times that";
    }
    if (status.getAsInt() != 0) {
      return "gave up with status " + status.getAsInt();
    }
    Tally theirs = tally(tract, OUT.resolve("baseline/benchmark"));
    return String.format(
        Locale.ROOT,
        "takes %.1f times as long per object, %s",
        taken / theirs.objects() / (seconds / ours.objects()),
        theirs.fairness());
  }

  private record Tally(Fairness fairness, long objects, int classes) {}

  private static Tally tally(Tract tract, Path folder) {
    Stratum stratum =
        JsonFile.read(folder.resolve(Suite.FILE), Suite.class, Suite.FORMAT).strata().get(0);
    Set<EClass> classes = new HashSet<>();
    long objects = 0;
    for (String draw : stratum.draws()) {
      for (EObject object :
          ModelFiles.read(tract.source().metamodel(), folder.resolve(draw)).objects()) {
        classes.add(object.eClass());
        objects++;
      }
    }
    return new Tally(stratum.fairness(), objects, classes.size());
  }
}
