package org.tracts.results;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.graph.UnionFind;
import org.tracts.input.Words;

/**
 * Groups failures by root cause, and ranks the groups. Failures are of one cause if they are
 * conflicts with one rule, if they are wrong targets with the same first suspect, or if the same
 * precondition avoids them.
 */
final class CauseGrouping {
  private static final int TITLE_LENGTH = 160;
  private static final int RULES_NAMED = 3;

  private final Results results;
  private final Map<String, Run.Example> examples;
  private final Collection<Run.Evidence> evidence;

  /** By a conflict's id, that one of its two rules which it shares with most others. */
  private final Map<String, String> sharedRule = new HashMap<>();

  CauseGrouping(
      Results results, Map<String, Run.Example> examples, Collection<Run.Evidence> evidence) {
    this.results = results;
    this.examples = examples;
    this.evidence = evidence;
    List<Failure> open = Lists.filter(results.failures(), one -> !rivals(one).isEmpty());
    while (!open.isEmpty()) {
      Map<String, Integer> conflicts = new TreeMap<>();
      open.forEach(one -> rivals(one).forEach(rule -> conflicts.merge(rule, 1, Integer::sum)));
      String rule = Collections.max(conflicts.entrySet(), Map.Entry.comparingByValue()).getKey();
      open.stream()
          .filter(one -> rivals(one).contains(rule))
          .forEach(one -> sharedRule.put(one.id(), rule));
      open = Lists.filter(open, one -> !sharedRule.containsKey(one.id()));
    }
  }

  /** The likeliest to be real first. */
  List<Cause> causes() {
    List<Failure> failures = results.failures();
    UnionFind sets = new UnionFind(failures.size());
    Map<String, Integer> firstWith = new HashMap<>();
    for (int i = 0; i < failures.size(); i++) {
      for (String key : keys(failures.get(i))) {
        firstWith.putIfAbsent(key, i);
        sets.union(i, firstWith.get(key));
      }
    }
    return Lists.groupBy(Lists.tabulate(failures.size(), i -> i), sets::find).values().stream()
        .map(members -> cause(Lists.map(members, failures::get)))
        .sorted(
            Comparator.comparing(Cause::nearness, Nearness.NEAREST_FIRST)
                .thenComparing(Cause::count, Comparator.reverseOrder()))
        .toList();
  }

  private List<String> keys(Failure failure) {
    List<String> keys = new ArrayList<>();
    if (sharedRule.containsKey(failure.id())) {
      keys.add("rule " + sharedRule.get(failure.id()));
    } else if (!failure.kind().leavesNoTarget()
        && failure.kind() != Finding.Kind.REFUSED
        && !failure.suspects().isEmpty()) {
      // One line of a generator prints many things, so a command's complaints say more than it.
      keys.add("suspect " + failure.suspects().get(0).place());
    }
    if (!triage(failure).invariants().isEmpty()) {
      keys.add("precondition " + triage(failure).invariants());
    }
    return keys;
  }

  private Cause cause(List<Failure> unsorted) {
    List<Failure> members =
        unsorted.stream()
            .sorted(Comparator.comparing(this::nearness, Nearness.NEAREST_FIRST))
            .toList();
    Failure first = members.get(0);
    List<String> ids = Lists.map(members, Failure::id);
    // A shard may have verified one for a part of what an example shows.
    boolean avoidable =
        !nearness(first).failsUnedited()
            && members.stream().noneMatch(one -> triage(one).invariants().isEmpty());
    List<String> invariants =
        members.stream().flatMap(one -> triage(one).invariants().stream()).distinct().toList();
    String rule = sharedRule.get(first.id());
    return new Cause(
        rule == null || members.size() == 1
            ? Collections.min(ids)
            : "conflict-" + rule.replaceAll("\\W", "_"),
        Words.cut(rule == null ? title(first) : conflictTitle(rule, members), TITLE_LENGTH),
        ids,
        count(members),
        nearness(first),
        avoidable ? String.join("\n", invariants) : null);
  }

  private String conflictTitle(String rule, List<Failure> members) {
    List<String> others =
        members.stream()
            .flatMap(one -> rivals(one).stream())
            .filter(other -> !other.equals(rule))
            .distinct()
            .toList();
    return others.size() <= 1
        ? "Rules %s match one object".formatted(String.join(" and ", rivals(members.get(0))))
        : "Rule %s and another (%s) match one object"
            .formatted(rule, Words.first(others, RULES_NAMED, ", ", " or "));
  }

  private static String title(Failure failure) {
    String where =
        failure.suspects().stream().findFirst().map(CodeLocation::toString).orElse(failure.place());
    return switch (failure.kind()) {
      case CRASH ->
          where.isEmpty()
              ? "Crash"
              : (failure.suspects().isEmpty() ? "Crash: " : "Crash in ") + where;
      case TIMEOUT -> where.isEmpty() ? "Time-out" : "Time-out in " + where;
      case CONSTRAINT -> "Constraint " + failure.place() + " is broken";
      case CONFORMANCE -> "The target does not conform at " + failure.place();
      case REFUSED -> "The output is refused by " + failure.place();
      case DIFFERENCE -> "Difference from the reference: " + failure.place();
      case INTERMEDIATE -> "Invalid model from " + failure.place();
      case ROUND_TRIP -> "Round trip: " + failure.place();
      case PROPERTY -> "Not " + failure.place();
      case EXPECTED -> "Unexpected target for " + failure.place();
      case ACCEPTED_INVALID -> "A source that breaks " + failure.place() + " is accepted";
    };
  }

  /** A draw that shows several of them counts once. */
  private int count(List<Failure> members) {
    List<String> ids = Lists.map(members, Failure::id);
    int count = members.stream().mapToInt(Failure::count).sum();
    for (Run.Evidence stratum : evidence) {
      for (Map.Entry<String, Integer> joint : stratum.together().entrySet()) {
        int shown = Lists.filter(List.of(joint.getKey().split(" ")), ids::contains).size();
        count -= Math.max(0, shown - 1) * joint.getValue();
      }
    }
    return Math.min(count, results.failed());
  }

  private Nearness nearness(Failure failure) {
    return results.examples().stream()
        .filter(example -> example.failures().contains(failure.id()))
        .map(example -> new Nearness(example.name(), List.of()))
        .findFirst()
        .orElse(triage(failure).nearness());
  }

  private Triage triage(Failure failure) {
    return examples.get(failure.id()).triage().orElse(Triage.NONE);
  }

  private List<String> rivals(Failure failure) {
    return examples.get(failure.id()).finding().conflictingRules();
  }
}
