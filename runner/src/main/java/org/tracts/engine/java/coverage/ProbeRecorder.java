package org.tracts.engine.java.coverage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.engine.ExecutedProbes;

/**
 * Holds the probes of the present run. What a static initializer hits is kept apart, and counts for
 * every run that uses its class, so that a model's coverage does not depend on the models before
 * it. The user's threads share it.
 */
final class ProbeRecorder {
  /** The arrays of the classes that a run or an initializer has used, by number. */
  private static final class Recording {
    private volatile boolean[][] arrays = new boolean[0][];
  }

  /** An initializer that is running, and the one that it interrupted or null. */
  private record Initializer(Recording recording, Initializer outer) {}

  private final Instrumentation.Measured[] measured;
  private final List<ProbedClass> classes = new ArrayList<>();
  private final Map<Integer, Recording> initializers = new HashMap<>();
  private final Map<Integer, BitSet> told = new HashMap<>();
  private final Set<Integer> changed = new TreeSet<>();
  private final ThreadLocal<Initializer> initializing = new ThreadLocal<>();
  private volatile Recording run = new Recording();

  /** Saves looking at the thread while it is 0. */
  private volatile int running;

  ProbeRecorder(Instrumentation.Measured[] measured) {
    this.measured = measured;
    Stream.of(measured).forEach(each -> classes.add(each.probed()));
  }

  /** Probes a class that has no points. */
  synchronized ProbedClass add(byte[] original) {
    classes.add(ProbedClass.of(original, classes.size()));
    return classes.get(classes.size() - 1);
  }

  synchronized void begin() {
    run = new Recording();
    // One that ran out of stack may not have said that it ended.
    initializing.remove();
    running = 0;
  }

  boolean isInitializing() {
    return running > 0 && initializing.get() != null;
  }

  /** As {@link Hooks#initializing}. */
  synchronized void initializing(int type) {
    Initializer inner = initializing.get();
    if (type >= 0) {
      initializers.put(type, new Recording());
      initializing.set(new Initializer(initializers.get(type), inner));
      running++;
    } else if (inner != null) {
      initializing.set(inner.outer());
      running--;
    }
  }

  boolean[] probes(int type) {
    Recording recording = isInitializing() ? initializing.get().recording() : run;
    boolean[][] arrays = recording.arrays;
    return type < arrays.length && arrays[type] != null ? arrays[type] : allocate(recording, type);
  }

  private synchronized boolean[] allocate(Recording recording, int type) {
    if (recording.arrays.length <= type) {
      recording.arrays = Arrays.copyOf(recording.arrays, classes.size());
    }
    if (recording.arrays[type] == null) {
      recording.arrays[type] = new boolean[classes.get(type).probes()];
    }
    return recording.arrays[type];
  }

  /** The points of the present run. */
  synchronized BitSet reached() {
    BitSet points = new BitSet();
    Set<Recording> seen = new HashSet<>(Set.of(run));
    Deque<Recording> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      boolean[][] arrays = open.remove().arrays;
      for (int type = 0; type < Math.min(arrays.length, measured.length); type++) {
        if (arrays[type] == null) {
          continue;
        }
        Stream.ofNullable(initializers.get(type)).filter(seen::add).forEach(open::add);
        for (int probe = 0; probe < arrays[type].length; probe++) {
          if (arrays[type][probe]) {
            IntStream.of(measured[type].points()[probe]).forEach(points::set);
          }
        }
      }
    }
    return points;
  }

  /** Notes for {@link #takeNew} what has been hit so far. */
  synchronized void collect() {
    for (Recording recording : Lists.concat(initializers.values(), List.of(run))) {
      boolean[][] arrays = recording.arrays;
      for (int type = 0; type < arrays.length; type++) {
        if (arrays[type] != null && tell(type, arrays[type])) {
          changed.add(type);
        }
      }
    }
  }

  /** The probes of each class that has one hit which no earlier call gave. */
  synchronized List<ExecutedProbes> takeNew() {
    collect();
    List<Integer> types = List.copyOf(changed);
    changed.clear();
    return Lists.map(
        types,
        type -> {
          ProbedClass probed = classes.get(type);
          BitSet hit = (BitSet) told.get(type).clone();
          return new ExecutedProbes(probed.id(), probed.name(), probed.probes(), hit);
        });
  }

  private boolean tell(int type, boolean[] probes) {
    BitSet known = told.computeIfAbsent(type, key -> new BitSet());
    int before = known.cardinality();
    IntStream.range(0, probes.length).filter(probe -> probes[probe]).forEach(known::set);
    return known.cardinality() > before;
  }
}
