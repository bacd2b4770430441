package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.print;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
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

  /** A shell adds this to the number of the signal that ended a command. */
  private static final int SIGNALLED = 128;

  /** Few, since 0.1.0 may take seconds for each. */
  private static final int COMPARED = 200;

  /** How many objects are drawn in all, at each size. */
  private static final int OBJECTS = 300_000;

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
    double startUp = startUp(Launcher.OURS);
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
      // Planning draws and judges one model more.
      int models = OBJECTS / objects;
      int heap = 32 + objects * 4 / 1_000;
      double seconds = Launcher.OURS.time(1, heap + "m", sample(models - 1), tract) - startUp;
      print(
          "%d models of %d objects, on one thread in %d MB: %.1f s after start-up, %.0f us an object",
          models, objects, heap, seconds, 1e6 * seconds / OBJECTS);
    }
  }

  private static String sample(int draws) {
    return "sample --threads 1 --size " + draws;
  }

  /** The time for one model of one object. */
  private static double startUp(Launcher launcher) {
    Commands.write(
        "one.emf", "@namespace(uri=\"urn:one\", prefix=\"one\") package one; class One {}");
    Path tract = Commands.write("source: {metamodel: one.emf}\nscope: {total: 1}");
    return launcher.time(3, "2g", sample(1), tract);
  }

  /** Whether a sample of each metamodel is guaranteed, and has every class. */
  static void metamodels(Path folder) {
    forEach(
        folder,
        tract -> {
          double seconds = Launcher.OURS.time(1, "2g", sample(DRAWS), tract.file());
          Tally ours = tally(tract, Launcher.OURS);
          int classes = tract.scope().classes().size();
          return String.format(
              Locale.ROOT,
              "%.1f s, %s, %d classes seen of %d that the multiplicities allow, of %d",
              seconds,
              ours.fairness(),
              ours.classes(),
              classes - new CountSpace(tract.scope()).impossibleClasses().size(),
              classes);
        });
  }

  /** The time for each object beside the baseline's, both without their start-up. */
  static void compare(Path folder) {
    Launcher baseline =
        Launcher.baseline()
            .orElseThrow(() -> new IllegalStateException("TRACTS_BASELINE is not set"));
    double ourStart = startUp(Launcher.OURS);
    double theirStart = startUp(baseline);
    print("Start-up: %.1f s, and the baseline's %.1f s", ourStart, theirStart);
    forEach(
        folder,
        tract -> {
          double seconds = Launcher.OURS.time(1, "2g", sample(COMPARED), tract.file()) - ourStart;
          double each = seconds / tally(tract, Launcher.OURS).objects();
          // The system counts towards a limit by coarse ticks, and may come to it early.
          int limit = (int) Math.ceil(1.25 * (theirStart + LEAD * seconds));
          Launcher.Timing timing =
              baseline.run("2g", baseline.arguments(sample(COMPARED), tract.file()), limit);
          double theirs = timing.seconds() - theirStart;
          String verdict = "gave up with status " + timing.status();
          if (timing.status() == 0) {
            Tally tally = tally(tract, baseline);
            verdict =
                String.format(
                    Locale.ROOT,
                    "takes %.1f times as long for each, %s",
                    theirs / tally.objects() / each,
                    tally.fairness());
          } else if (timing.status() > SIGNALLED) {
            verdict =
                String.format(Locale.ROOT, "was cut off at %.1f times that", theirs / seconds);
          }
          return String.format(
              Locale.ROOT,
              "%.1f s, %.0f us an object; the baseline %s",
              seconds,
              1e6 * each,
              verdict);
        });
  }

  private static void forEach(Path folder, Function<Tract, String> measure) {
    for (File file : Stream.of(folder.toFile().listFiles()).sorted().toList()) {
      Path path =
          Commands.write(
              "source: {metamodel: '" + file.getAbsolutePath() + "'}\nscope: {total: 100..200}");
      try {
        print("%s: %s", file.getName(), measure.apply(TractReader.read(path)));
      } catch (BadInputException e) {
        print("%s: left out, %s", file.getName(), e.getMessage());
      }
    }
  }

  private record Tally(Fairness fairness, long objects, int classes) {}

  private static Tally tally(Tract tract, Launcher launcher) {
    Path folder = launcher.out("sample").resolve("benchmark");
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
