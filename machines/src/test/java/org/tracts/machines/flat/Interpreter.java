package org.tracts.machines.flat;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs a drawn machine directly. It shares no code with the flattening, and takes a compound
 * transition as one move from a source to a set of targets.
 */
final class Interpreter {
  /** CONFLICT: the machine is not deterministic here. RACE: it depends on the order of regions. */
  enum Outcome {
    DONE,
    CONFLICT,
    RACE
  }

  final Set<String> exercised = new TreeSet<>();
  private final Drawn drawn;
  private final Set<Drawn.Node> active = new LinkedHashSet<>();
  private final Map<Drawn.Area, Set<Drawn.Node>> snapshots = new HashMap<>();
  private final Set<Drawn.Node> completed = new LinkedHashSet<>();
  private long total;
  private boolean flag;
  private boolean named;

  Interpreter(Drawn drawn) {
    this.drawn = drawn;
  }

  Outcome start() {
    enter(drawn.top, Set.of());
    return complete();
  }

  Outcome send(String event, boolean condition) {
    named = condition;
    List<Drawn.Compound> enabled =
        drawn.compounds.stream()
            .filter(
                compound ->
                    active.contains(compound.source())
                        && compound.trigger().equals(event)
                        && holds(compound))
            .toList();
    List<Drawn.Compound> chosen =
        enabled.stream()
            .filter(
                compound ->
                    enabled.stream().noneMatch(inner -> inner.source().isIn(compound.source())))
            .toList();
    if (chosen.size() < enabled.size()) {
      exercised.add("priority");
    }
    boolean flagBefore = flag;
    for (Drawn.Compound compound : chosen) {
      if (!active.isEmpty() && !take(compound, flagBefore, chosen)) {
        exercised.add("conflict");
        return Outcome.CONFLICT;
      }
    }
    if (chosen.size() > 1) {
      exercised.add("together");
    }
    return complete();
  }

  private boolean holds(Drawn.Compound compound) {
    return compound.guard().equals("always") || (compound.guard().equals("flag") ? flag : named);
  }

  private Outcome complete() {
    while (true) {
      List<Drawn.Compound> ready =
          drawn.compounds.stream()
              .filter(compound -> compound.trigger().equals("completion") && isReady(compound))
              .toList();
      completed.clear();
      if (ready.size() > 1) {
        return Outcome.RACE;
      }
      if (ready.isEmpty() || !holds(ready.get(0))) {
        return Outcome.DONE;
      }
      exercised.add(ready.get(0).source().areas.isEmpty() ? "completion" : "composite completion");
      take(ready.get(0), flag, ready);
    }
  }

  private boolean isReady(Drawn.Compound compound) {
    List<Drawn.Node> sources =
        compound.via().equals("join") ? compound.source().lasts() : List.of(compound.source());
    return active.containsAll(sources) && !Collections.disjoint(sources, completed);
  }

  private boolean take(Drawn.Compound compound, boolean flagBefore, List<Drawn.Compound> all) {
    exercised.add(compound.via());
    total += compound.weight();
    flag = !flag;
    if (compound.via().equals("internal")) {
      return true;
    }
    Drawn.Node target =
        switch (compound.via()) {
          case "choice" -> flag ? compound.target() : compound.other();
          case "junction" -> flagBefore ? compound.target() : compound.other();
          case "finalState", "terminate" -> compound.source().area.end;
          default -> compound.target();
        };
    Drawn.Area scope =
        compound.via().equals("local")
            ? compound.source().areas.stream().filter(target::isIn).findFirst().orElseThrow()
            : common(compound.source().area, target);
    if (all.stream().anyMatch(other -> other != compound && other.source().isIn(scope))) {
      return false;
    }
    leave(scope);
    if (compound.via().equals("terminate")) {
      active.clear();
    } else {
      enter(scope, targets(compound, target));
    }
    return true;
  }

  private Set<Drawn.Node> targets(Drawn.Compound compound, Drawn.Node target) {
    if (!compound.via().equals("history")) {
      return Set.copyOf(compound.via().equals("fork") ? target.lasts() : List.of(target));
    }
    Drawn.Area area = target.area;
    Set<Drawn.Node> snapshot = snapshots.getOrDefault(area, Set.of(area.end));
    if (snapshot.contains(area.end)) {
      return Set.of(area.nodes.get(0));
    }
    exercised.add(area.history);
    return snapshot.stream()
        .filter(node -> area.history.equals("deep") || node.area == area)
        .collect(Collectors.toSet());
  }

  private static Drawn.Area common(Drawn.Area area, Drawn.Node target) {
    return target.isIn(area) ? area : common(area.owner.area, target);
  }

  private void leave(Drawn.Area scope) {
    List<Drawn.Node> leaving = active.stream().filter(node -> node.isIn(scope)).toList();
    for (Drawn.Node node : leaving) {
      snapshots.put(
          node.area,
          leaving.stream().filter(inner -> inner.isIn(node.area)).collect(Collectors.toSet()));
      total += node == node.area.end ? 0 : 7L * node.weight;
      active.remove(node);
      completed.remove(node);
    }
  }

  private void enter(Drawn.Area area, Set<Drawn.Node> targets) {
    Drawn.Node node =
        Stream.concat(area.nodes.stream(), Stream.of(area.end))
            .filter(
                candidate ->
                    targets.stream()
                        .anyMatch(target -> target == candidate || target.isIn(candidate)))
            .findFirst()
            .orElse(area.nodes.get(0));
    active.add(node);
    if (node != area.end) {
      total += node.weight;
      node.areas.forEach(inner -> enter(inner, targets));
    }
    Drawn.Node finishing = node == area.end ? area.owner : node;
    if (finishing.areas.stream().allMatch(inner -> active.contains(inner.end))) {
      completed.add(finishing);
    }
  }

  List<String> state() {
    return active.stream().filter(node -> node.areas.isEmpty()).map(node -> node.name).toList();
  }

  long total() {
    return total;
  }
}
