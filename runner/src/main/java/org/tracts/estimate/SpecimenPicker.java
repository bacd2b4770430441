package org.tracts.estimate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.suite.DrawnModel;

/**
 * Picks the models of a run that preconditions are learnt from: the smallest draws of each failure
 * and of each point, some that ran to the end, and all that were pinned or that the search gave.
 * The order in which draws arrive makes no difference.
 */
final class SpecimenPicker {
  private static final int PER_FAILURE = 6;
  private static final int CHECKED = 100;
  private static final int CHECKED_OBJECTS = 5_000;
  private static final int ENDED = 60;
  private static final int ENDED_OBJECTS = 3_000;

  private record Draw(
      String path, int objects, int order, Set<String> failures, boolean ended, BitSet coverage) {
    static final Comparator<Draw> SMALLEST_FIRST =
        Comparator.comparingInt(Draw::objects).thenComparingInt(Draw::order);
  }

  /** How a draw fared. */
  private record Fate(boolean ended, boolean passed) {}

  private final Map<String, TreeSet<Draw>> byFailure = new TreeMap<>();
  private final Map<Fate, FirstByProbe<Draw>> byFate = new HashMap<>();

  /** Reversing the bits spreads the first ones over the whole suite. */
  private final TreeSet<Draw> ended =
      new TreeSet<>(Comparator.<Draw>comparingInt(draw -> Integer.reverse(draw.order())));

  private final List<LabelledModel> undrawn = new ArrayList<>();

  void add(DrawnModel model, TestOutcome outcome) {
    List<Finding> findings = outcome.findings();
    Draw draw =
        new Draw(
            model.path(),
            outcome.source().objects().size(),
            model.order(),
            Set.copyOf(Lists.map(findings, Failure::idOf)),
            Lists.filter(findings, finding -> finding.kind().leavesNoTarget()).isEmpty(),
            outcome.run().coverage());
    for (String id : draw.failures()) {
      keep(draw, byFailure.computeIfAbsent(id, key -> new TreeSet<>(Draw.SMALLEST_FIRST)), CHECKED);
    }
    if (draw.ended()) {
      keep(draw, ended, ENDED);
    }
    byFate
        .computeIfAbsent(
            new Fate(draw.ended(), findings.isEmpty()),
            fate -> new FirstByProbe<>(Draw.SMALLEST_FIRST))
        .add(draw, draw.coverage());
  }

  private static void keep(Draw draw, TreeSet<Draw> first, int most) {
    if (first.add(draw) && first.size() > most) {
      first.pollLast();
    }
  }

  void add(UndrawnRun run) {
    if (run.origin() != ModelOrigin.EXAMPLE && run.obstacle().isEmpty()) {
      Set<String> ids = Set.copyOf(Lists.map(run.failures(), one -> Failure.idOf(one.finding())));
      undrawn.add(new LabelledModel(run.source(), ids, !run.hasCrashed(), run.coverage()));
    }
  }

  /** {@code files} reads a draw by its path. */
  List<LabelledModel> pick(Function<String, byte[]> files) {
    TreeSet<Draw> draws = new TreeSet<>(Draw.SMALLEST_FIRST);
    byFailure.values().forEach(all -> all.stream().limit(PER_FAILURE).forEach(draws::add));
    byFate.values().forEach(smallest -> draws.addAll(smallest.all()));
    draws.addAll(upTo(ENDED_OBJECTS, ended));
    return Lists.concat(
        Lists.map(
            draws,
            one ->
                new LabelledModel(
                    files.apply(one.path()), one.failures(), one.ended(), one.coverage())),
        undrawn);
  }

  /** The paths of more of a failure's draws than are learnt from. */
  List<String> failing(String id) {
    return Lists.map(
        upTo(CHECKED_OBJECTS, byFailure.getOrDefault(id, new TreeSet<>())), Draw::path);
  }

  /** The first ones, until they have so many objects. */
  private static List<Draw> upTo(int most, Set<Draw> draws) {
    List<Draw> first = new ArrayList<>();
    int objects = 0;
    for (Draw draw : draws) {
      if (objects < most) {
        first.add(draw);
        objects += draw.objects();
      }
    }
    return first;
  }
}
