package org.tracts.sampler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.tracts.concurrent.Parallel;
import org.tracts.counts.CountDraws;
import org.tracts.counts.Counts;
import org.tracts.lanes.WorkBudget;
import org.tracts.scope.Range;
import org.tracts.suite.Fairness;

/** The first two steps of each draw in a stratum: its total, and then its object counts. */
final class CountAssignments {
  /**
   * Draws that have the same counts, and are made together. {@code index} tells such groups apart.
   */
  record Group(CountAssignments schedule, Counts counts, int index, List<Integer> draws) {
    /** Where the counts are unconfirmed already, no test of the walks could mend the label. */
    Batch batch() {
      return schedule.population.batch(
          counts,
          index,
          schedule.fairness() == Fairness.UNCONFIRMED
              ? WorkBudget.APPROXIMATE
              : draws.size() > GROUP_SIZE / 4 ? WorkBudget.SHARED : WorkBudget.FULL);
    }
  }

  private record Request(CountAssignments schedule, int total, List<Integer> draws) {}

  /** As many as there are lanes, so that one walk serves them all. */
  private static final int GROUP_SIZE = 64;

  private final StratumSpace population;
  private final Counts[] counts;
  private final SplittableRandom random;
  private final List<Integer> totals;
  private final Map<Integer, CountDraws> byTotal = new ConcurrentHashMap<>();

  CountAssignments(SamplingContext bench, StratumSpace population, int draws) {
    this.population = population;
    this.counts = new Counts[draws];
    this.random = Seeds.of(bench.sampling().seed(), population.id(), Seeds.Purpose.TOTALS);
    Range range = population.space().totals();
    this.totals = new ArrayList<>(IntStream.rangeClosed(range.min(), range.max()).boxed().toList());
  }

  /** Gives every draw its counts. A total that turns out to have no model is drawn again. */
  static void fill(List<CountAssignments> schedules, int threads) {
    while (true) {
      List<Request> requests =
          schedules.stream().flatMap(schedule -> schedule.requests().stream()).toList();
      if (requests.isEmpty()) {
        return;
      }
      List<Boolean> served =
          Parallel.map(threads, requests, request -> request.schedule().serve(request));
      IntStream.range(0, requests.size())
          .filter(i -> !served.get(i))
          .mapToObj(requests::get)
          .forEach(empty -> empty.schedule().totals.remove((Integer) empty.total()));
    }
  }

  private List<Request> requests() {
    Map<Integer, List<Integer>> waiting = new TreeMap<>(Comparator.reverseOrder());
    for (int draw = 0; draw < counts.length && !totals.isEmpty(); draw++) {
      if (counts[draw] == null) {
        waiting
            .computeIfAbsent(totals.get(random.nextInt(totals.size())), total -> new ArrayList<>())
            .add(draw);
      }
    }
    return waiting.entrySet().stream()
        .map(entry -> new Request(this, entry.getKey(), entry.getValue()))
        .toList();
  }

  private boolean serve(Request request) {
    if (!byTotal.containsKey(request.total())) {
      byTotal.put(request.total(), population.counts(request.total()));
    }
    for (int draw : request.draws()) {
      counts[draw] = byTotal.get(request.total()).next().orElse(null);
      if (counts[draw] == null) {
        return false;
      }
    }
    return true;
  }

  StratumSpace population() {
    return population;
  }

  /** Whether every total was given up on, so that there are no draws. */
  boolean isEmpty() {
    return totals.isEmpty();
  }

  int size() {
    return counts.length;
  }

  Fairness fairness() {
    return byTotal.values().stream()
        .map(CountDraws::fairness)
        .reduce(Fairness.EXACT, Fairness::worse);
  }

  List<Group> groups() {
    Map<Counts, List<Integer>> alike = new LinkedHashMap<>();
    for (int draw = 0; draw < counts.length && !isEmpty(); draw++) {
      alike.computeIfAbsent(counts[draw], c -> new ArrayList<>()).add(draw);
    }
    List<Group> groups = new ArrayList<>();
    alike.forEach(
        (shared, draws) -> {
          for (int from = 0; from < draws.size(); from += GROUP_SIZE) {
            groups.add(
                new Group(
                    this,
                    shared,
                    from / GROUP_SIZE,
                    draws.subList(from, Math.min(draws.size(), from + GROUP_SIZE))));
          }
        });
    return groups;
  }
}
