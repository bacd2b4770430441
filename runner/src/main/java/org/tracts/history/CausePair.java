package org.tracts.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.graph.UnionFind;
import org.tracts.regression.LineCrash;
import org.tracts.results.Cause;

/**
 * One cause in two runs. Where they group its failures differently, it has all the groups that
 * share one.
 *
 * @param before the ids of its failures in the older run; {@code after} those in the newer
 * @param title of its first cause, the newer run's by preference; empty if neither has causes
 * @param finding its first failure, likewise
 */
public record CausePair(
    Optional<String> title, Finding finding, List<String> before, List<String> after) {

  /** A failure of one of the two runs. */
  private record Node(boolean isNew, String id) {}

  /** Those of the newer run first. */
  static List<CausePair> of(StoredRun before, StoredRun after) {
    Map<String, Finding> old = before.findings();
    Map<String, Finding> now = after.findings();
    List<Node> nodes = Lists.concat(nodes(after, true), nodes(before, false));
    Map<Node, Integer> index = new HashMap<>();
    nodes.forEach(node -> index.put(node, index.size()));
    UnionFind sets = new UnionFind(nodes.size());
    for (List<Node> linked : links(before, after)) {
      List<Integer> known = Lists.map(Lists.filter(linked, index::containsKey), index::get);
      known.forEach(node -> sets.union(node, known.get(0)));
    }
    List<CausePair> pairs = new ArrayList<>();
    for (List<Node> group : Lists.groupBy(nodes, node -> sets.find(index.get(node))).values()) {
      Node first = group.get(0);
      pairs.add(
          new CausePair(
              (first.isNew() ? after : before)
                  .results().causes().stream()
                      .filter(cause -> cause.failures().contains(first.id()))
                      .map(Cause::title)
                      .findFirst(),
              (first.isNew() ? now : old).get(first.id()),
              Lists.map(Lists.filter(group, node -> !node.isNew()), Node::id),
              Lists.map(Lists.filter(group, Node::isNew), Node::id)));
    }
    return pairs;
  }

  /** In the order of the causes, if it has any. */
  private static List<Node> nodes(StoredRun run, boolean isNew) {
    Set<String> ids = run.findings().keySet();
    List<String> ranked =
        run.results().causes().stream()
            .flatMap(cause -> cause.failures().stream())
            .filter(ids::contains)
            .toList();
    return Lists.map(Lists.union(ranked, ids), id -> new Node(isNew, id));
  }

  /** The lists of failures that belong together. */
  private static List<List<Node>> links(StoredRun before, StoredRun after) {
    Map<String, List<Node>> byCause = new HashMap<>();
    for (boolean isNew : List.of(false, true)) {
      for (Cause cause : (isNew ? after : before).results().causes()) {
        byCause
            .computeIfAbsent(cause.id(), id -> new ArrayList<>())
            .addAll(Lists.map(cause.failures(), id -> new Node(isNew, id)));
      }
    }
    List<List<Node>> links = new ArrayList<>(byCause.values());
    boolean reversed = before.results().sample().isPresent() && after.results().sample().isEmpty();
    StoredRun from = reversed ? after : before;
    Map<String, List<String>> moved =
        LineCrash.match(
            LineCrash.in(from.brief()), (reversed ? before : after).findings(), List.of());
    for (String id : from.findings().keySet()) {
      links.add(
          Lists.concat(
              List.of(new Node(reversed, id)),
              Lists.map(
                  moved.getOrDefault(id, namesakes(from, id, reversed ? before : after)),
                  other -> new Node(!reversed, other))));
    }
    return links;
  }

  /**
   * Results that do not record their sample have other ids for nameless constraints, and the same
   * places.
   */
  private static List<String> namesakes(StoredRun run, String id, StoredRun other) {
    Finding finding = run.findings().get(id);
    Map<String, Finding> others = other.findings();
    return run.results().sample().isPresent()
        ? List.of(id)
        : Lists.filter(
            others.keySet(),
            key ->
                others.get(key).kind() == finding.kind()
                    && others.get(key).place().equals(finding.place()));
  }
}
