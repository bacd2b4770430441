package org.tracts.population.uniform.components;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.circuit.Slot;

/** The steps of a walk that change the links of to-many references. */
final class LinkMoves {
  /** An object's links of one reference, from it or to it. */
  private record Line(int object, EStructuralFeature feature, boolean outgoing) {}

  private final BitParallelState lanes;
  private final Change change;
  private final List<Slot> slots;
  private final SplittableRandom random;
  private final Map<Line, List<Integer>> lines = new LinkedHashMap<>();
  private final Map<Integer, List<Line>> linesOfObject = new HashMap<>();
  private final Map<Slot.Role, Integer> links = new HashMap<>();

  LinkMoves(BitParallelState lanes, Change change) {
    this.lanes = lanes;
    this.change = change;
    this.slots = lanes.component.slots;
    this.random = lanes.random;
    for (int i = 0; i < slots.size(); i++) {
      Slot.Role role = slots.get(i).role();
      if (role.kind() == Slot.Kind.LINK) {
        links.put(role, i);
        lines.computeIfAbsent(line(role, true), line -> new ArrayList<>()).add(i);
        lines.computeIfAbsent(line(role, false), line -> new ArrayList<>()).add(i);
      }
    }
    lines
        .keySet()
        .forEach(
            line ->
                linesOfObject
                    .computeIfAbsent(line.object(), object -> new ArrayList<>())
                    .add(line));
  }

  private static Line line(Slot.Role link, boolean outgoing) {
    return new Line(outgoing ? link.object() : link.other(), link.feature(), outgoing);
  }

  void step(int slot) {
    Slot.Role role = slots.get(slot).role();
    Line line = line(role, random.nextBoolean());
    long most = random.nextLong() | random.nextLong() | random.nextLong();
    int roll = random.nextInt(100);
    if (roll < 55) {
      flip(slot);
      Integer back =
          roll < 20
              ? links.get(new Slot.Role(role.kind(), role.other(), role.feature(), role.object()))
              : null;
      if (back != null && back != slot) {
        flip(back);
      }
    } else if (roll < 70) {
      change.swap(slot, lanes.pick(lines.get(line)));
    } else if (roll < 82) {
      // Two objects trade targets, which keeps every object's number of links.
      int across = lanes.pick(lines.get(line(role, true)));
      int below = lanes.pick(lines.get(line(role, false)));
      Integer corner =
          links.get(
              new Slot.Role(
                  role.kind(),
                  slots.get(below).role().object(),
                  role.feature(),
                  slots.get(across).role().other()));
      if (corner != null && across != slot && below != slot) {
        change.swap(slot, across);
        change.swap(below, corner);
      }
    } else {
      most = exchange(line, lanes.pick(linesOfObject.get(line.object())));
    }
    change.keepIfValid(most);
  }

  private void flip(int link) {
    change.open(link);
    lanes.nodes[input(link)] ^= BitParallelState.ALL;
  }

  /**
   * Where just one of an object's two lines has links, empties that and fills the other: an author
   * becomes an editor. Going to the shorter line is less likely by the ratio of their link sets.
   */
  private long exchange(Line one, Line other) {
    if (one.feature() == other.feature()) {
      return 0;
    }
    List<Integer> first = lines.get(one);
    List<Integer> second = lines.get(other);
    long inFirst = filled(first);
    long inSecond = filled(second);
    long toSecond = inFirst & ~inSecond & oneIn(first.size() - second.size());
    long toFirst = inSecond & ~inFirst & oneIn(second.size() - first.size());
    if ((toFirst | toSecond) == 0) {
      return 0;
    }
    refill(first, toFirst);
    refill(second, toSecond);
    return toFirst & filled(first) | toSecond & filled(second);
  }

  /** Each lane with a chance of one in two to the given power, or surely if that is negative. */
  private long oneIn(int power) {
    long chosen = BitParallelState.ALL;
    for (int i = 0; i < power && chosen != 0; i++) {
      chosen &= random.nextLong();
    }
    return chosen;
  }

  private long filled(List<Integer> line) {
    long some = 0;
    for (int link : line) {
      some |= lanes.nodes[input(link)];
    }
    lanes.work += line.size();
    return some;
  }

  private void refill(List<Integer> line, long where) {
    for (int link : line) {
      change.open(link);
      lanes.nodes[input(link)] = random.nextLong() & where;
    }
  }

  private int input(int link) {
    return lanes.component.firstInput[link];
  }
}
