package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.print;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.execution.WorkerHost;
import org.tracts.feedback.Feedback;
import org.tracts.harness.TestExecutor;
import org.tracts.model.Model;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.EditLoop;
import org.tracts.search.SearchSpace;
import org.tracts.search.Subject;
import org.tracts.search.Subjects;
import org.tracts.tract.Tract;
import org.tracts.tract.TractFiles;
import org.tracts.tract.TractReader;

/** Plots the share of a transformation's points that are reached against the runs that it takes. */
final class Reach {
  private static final List<Integer> RUNS = List.of(10, 30, 100, 300, 1_000, 3_000, 10_000);
  private static final int MOST = RUNS.get(RUNS.size() - 1);

  /** The search starts from so many draws, which count as its runs. */
  private static final int SEEDS = 10;

  /** The share that is reached after each of {@link #RUNS}. */
  private record Curves(List<Double> blind, List<Double> searched) {}

  private Reach() {}

  /** Each folder in {@code projects} holds one tract. */
  static void run(Path projects) {
    List<Curves> all = new ArrayList<>();
    for (File project :
        Stream.of(projects.toFile().listFiles(File::isDirectory)).sorted().toList()) {
      Curves curves = measure(TractReader.read(TractFiles.find(project.toPath()).get(0)));
      print(
          "%s: drawn %s; searched %s",
          project.getName(), text(curves.blind()), text(curves.searched()));
      all.add(curves);
    }
    List<Double> blind = mean(Lists.map(all, Curves::blind));
    List<Double> searched = mean(Lists.map(all, Curves::searched));
    print("Mean after %s runs: drawn %s; searched %s", RUNS, text(blind), text(searched));
    print("Plot: %s", Commands.write("reach.svg", plot(blind, searched)));
  }

  private static Curves measure(Tract tract) {
    try (TestExecutor executor = new TestExecutor(tract, WorkerHost.JVM, List.of())) {
      Subject subject = Subjects.of(executor);
      BitSet points = subject.coverageGoals();
      Feedback feedback = new Feedback();
      Subject.Runner runner = subject.runner(feedback);
      List<BitSet> draws = new ArrayList<>();
      draw(
          tract,
          MOST,
          model ->
              runner.run(
                  List.of(model), (trial, i) -> draws.add(within(feedback.reached(), points))));
      // They come stratum by stratum.
      Collections.shuffle(draws, new Random(0));
      Curves curves = new Curves(new ArrayList<>(), new ArrayList<>());
      try (EditLoop loop =
          new EditLoop(SearchSpace.of(tract), subject, (source, trial) -> true, 0, MOST, 1)) {
        List<Model> seeds = new ArrayList<>();
        draw(tract, SEEDS, seeds::add);
        loop.seed(seeds);
        for (int runs : RUNS) {
          while (loop.runs() < runs) {
            loop.step(runs - loop.runs());
          }
          BitSet drawn = new BitSet();
          // A try that gives no model is a run too.
          draws.stream().limit(runs).forEach(drawn::or);
          curves.blind().add(drawn.cardinality() / (double) points.cardinality());
          curves.searched().add(loop.reached().cardinality() / (double) points.cardinality());
        }
      }
      return curves;
    }
  }

  private static void draw(Tract tract, int size, Consumer<Model> sink) {
    Sampler.drawUnjudged(
        Plan.of(tract, SamplingOptions.of(SampleSize.of(size), 0)),
        roots -> sink.accept(new Model(roots)));
  }

  private static BitSet within(BitSet goals, BitSet points) {
    goals.and(points);
    return (BitSet) goals.clone();
  }

  private static List<Double> mean(List<List<Double>> curves) {
    return Lists.tabulate(
        RUNS.size(),
        i -> curves.stream().collect(Collectors.averagingDouble(curve -> curve.get(i))));
  }

  private static List<String> text(List<Double> shares) {
    return Lists.map(shares, share -> String.format(Locale.ROOT, "%.1f%%", 100 * share));
  }

  private static String plot(List<Double> blind, List<Double> searched) {
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="620" height="320" font-family="sans-serif" font-size="12">
            <title>The share of points reached, against runs</title>
            <rect width="620" height="320" fill="white"/>
            <text x="285" y="310" text-anchor="middle">Runs</text>
            """);
    for (int percent = 50; percent <= 100; percent += 10) {
      long y = y(percent / 100.0);
      svg.append("<path d=\"M50 " + y + "H520\" stroke=\"#ddd\"/>")
          .append(label(44, y + 4, "end", percent + "%"));
    }
    RUNS.forEach(
        runs -> svg.append(label(x(runs), 290, "middle", String.format(Locale.ROOT, "%,d", runs))));
    return svg
        + curve(blind, "#777", "Blind drawing")
        + curve(searched, "#1a5fb4", "Search")
        + "</svg>\n";
  }

  private static String curve(List<Double> shares, String colour, String name) {
    return "<polyline fill=\"none\" stroke-width=\"2\" stroke=\""
        + colour
        + "\" points=\""
        + String.join(
            " ", Lists.tabulate(RUNS.size(), i -> x(RUNS.get(i)) + "," + y(shares.get(i))))
        + "\"/>"
        + label(x(MOST) + 6, y(shares.get(shares.size() - 1)) + 4, "start", name);
  }

  private static String label(long x, long y, String anchor, String text) {
    return "<text x=\""
        + x
        + "\" y=\""
        + y
        + "\" text-anchor=\""
        + anchor
        + "\">"
        + text
        + "</text>\n";
  }

  private static long x(int runs) {
    return Math.round(
        50 + 470 * Math.log((double) runs / RUNS.get(0)) / Math.log((double) MOST / RUNS.get(0)));
  }

  private static long y(double share) {
    return Math.round(20 + 500 * (1 - share));
  }
}
