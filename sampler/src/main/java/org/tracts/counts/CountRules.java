package org.tracts.counts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;
import org.eclipse.emf.ecore.EReference;
import org.sat4j.core.VecInt;
import org.tracts.counts.ClassGraph.End;
import org.tracts.scope.Range;

/**
 * Rules out object counts by counting alone, at which the solver is slow. It never rules out counts
 * that have a model; those that it lets through are then tried for real. For one thread.
 */
final class CountRules {
  private static final BitSet NOTHING = new BitSet();

  private final ClassGraph graph;
  private final BitSet present = new BitSet();

  /** For each containment, and then each bound on roots: its classes, and its room in all. */
  private final BitSet[] takes;

  private final long[] least;
  private final long[] most;
  private final VecInt places = new VecInt();
  private final VecInt scarce = new VecInt();
  private final VecInt needy = new VecInt();
  private final BitSet housed = new BitSet();
  private final VecInt types = new VecInt();
  private final Map<End, int[]> roomAtOtherEnd = new IdentityHashMap<>();
  private int[] counts;

  CountRules(ClassGraph graph) {
    this.graph = graph;
    takes = new BitSet[graph.features + graph.roots.size()];
    least = new long[takes.length];
    most = new long[takes.length];
  }

  boolean allows(int[] numbers) {
    return lack(numbers) == null;
  }

  /** Null if the counts pass, and otherwise the classes of which one more object might help. */
  BitSet lack(int[] numbers) {
    counts = numbers;
    present.clear();
    types.clear();
    for (int type = 0; type < counts.length; type++) {
      if (counts[type] > 0) {
        present.set(type);
        types.push(type);
      }
    }
    BitSet lack = absent();
    lack = lack == null ? sums() : lack;
    lack = lack == null ? partners() : lack;
    return lack == null ? containment() : lack;
  }

  /** The quick part: some class is missing altogether. */
  private BitSet absent() {
    for (int i = 0; i < types.size(); i++) {
      int type = types.get(i);
      if (!graph.rootClasses.get(type) && !graph.wholes[type].intersects(present)) {
        return graph.wholes[type];
      }
      for (End[] ends : new End[][] {graph.mandatory[type], graph.containments[type]}) {
        for (End end : ends) {
          if (end.range().min() > 0 && !end.targets().intersects(present)) {
            return end.targets();
          }
        }
      }
    }
    return null;
  }

  private BitSet sums() {
    for (ClassGraph.Sum sum : graph.sums) {
      long objects = count(sum.classes());
      if (!sum.range().contains(objects)) {
        return objects < sum.range().min() ? sum.classes() : NOTHING;
      }
    }
    return null;
  }

  /** The mandatory links of a reference must find room at its other end. */
  private BitSet partners() {
    Arrays.fill(least, 0);
    for (int i = 0; i < types.size(); i++) {
      for (End end : graph.mandatory[types.get(i)]) {
        least[end.feature()] += (long) counts[end.owner()] * end.range().min();
        int[] room = roomAtOtherEnd.computeIfAbsent(end, this::room);
        long available = 0;
        for (int j = 0; j < types.size(); j++) {
          available += (long) counts[types.get(j)] * room[types.get(j)];
        }
        if (available < least[end.feature()]
            || end.range().min() > 1 && count(end.targets()) < end.range().min()) {
          return end.targets();
        }
      }
    }
    return null;
  }

  private int[] room(End end) {
    EReference opposite = end.reference().getEOpposite();
    int[] room = new int[graph.classes.size()];
    end.targets().stream()
        .forEach(
            type ->
                room[type] =
                    opposite == null
                        ? Range.UNBOUNDED
                        : graph.scope.links(graph.classes.get(type), opposite).max());
    return room;
  }

  /**
   * Each object needs a place and each mandatory place an object. If each of the two can be had,
   * both can be had at once (Mendelsohn and Dulmage).
   */
  private BitSet containment() {
    places.clear();
    Arrays.fill(most, 0);
    for (int i = 0; i < types.size(); i++) {
      for (End end : graph.containments[types.get(i)]) {
        addRoom(end.feature(), end.targets(), end.range(), counts[end.owner()]);
      }
    }
    for (int root = 0; root < graph.roots.size(); root++) {
      ClassGraph.Sum sum = graph.roots.get(root);
      addRoom(graph.features + root, sum.classes(), sum.range(), 1);
    }
    // A place without a bound takes all of its classes, and most places need no object.
    housed.clear();
    scarce.clear();
    needy.clear();
    for (int i = 0; i < places.size(); i++) {
      int place = places.get(i);
      if (most[place] >= Range.UNBOUNDED) {
        housed.or(takes[place]);
      } else {
        scarce.push(place);
      }
      if (least[place] > 0) {
        needy.push(place);
      }
    }
    long[] objects = new long[types.size()];
    Arrays.setAll(objects, i -> counts[types.get(i)]);
    long[] needs = new long[needy.size()];
    Arrays.setAll(needs, i -> least[needy.get(i)]);
    int unfilled =
        BipartiteMatching.firstUnserved(
            needs, objects, (place, type) -> takes[needy.get(place)].get(types.get(type)));
    if (unfilled >= 0) {
      return takes[needy.get(unfilled)];
    }
    long[] room = new long[scarce.size()];
    Arrays.setAll(room, i -> most[scarce.get(i)]);
    Arrays.setAll(objects, i -> housed.get(types.get(i)) ? 0 : objects[i]);
    int homeless =
        BipartiteMatching.firstUnserved(
            objects, room, (type, place) -> takes[scarce.get(place)].get(types.get(type)));
    if (homeless >= 0) {
      return graph.wholes[types.get(homeless)];
    }
    BitSet loose = graph.rooted(present);
    loose.xor(present);
    return loose.isEmpty() ? null : graph.wholes[loose.nextSetBit(0)];
  }

  private void addRoom(int place, BitSet classes, Range range, int owners) {
    if (most[place] == 0) {
      places.push(place);
      takes[place] = classes;
      least[place] = 0;
    }
    least[place] += (long) owners * range.min();
    most[place] += (long) owners * range.max();
  }

  private long count(BitSet classes) {
    long objects = 0;
    for (int i = 0; i < types.size(); i++) {
      objects += classes.get(types.get(i)) ? counts[types.get(i)] : 0;
    }
    return objects;
  }
}
