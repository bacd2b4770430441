package org.tracts.population.uniform.components;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;

/**
 * The steps of a random walk over valid assignments. Each keeps the fair distribution as it is, by
 * Metropolis and Hastings' rule. Which slots a step takes never depends on their values, and all
 * else is drawn lane by lane, so the lanes walk independently.
 */
final class Moves {
  private static final int STEPS_PER_SLOT = 10 * BitParallelState.COUNT;
  private static final int MAX_TRANSLATED = 4_096;

  /** Slots whose values can take each other's place. */
  private record Family(Slot.Kind kind, Class<?> values) {}

  private final BitParallelState lanes;
  private final Change change;
  private final LinkMoves onLinks;
  private final List<Slot> slots;
  private final SplittableRandom random;
  private final List<List<Integer>> families = new ArrayList<>();
  private final Map<Integer, List<Integer>> byObject = new HashMap<>();
  private final Map<List<SlotDomain>, int[]> translations = new HashMap<>();
  private final double[] odds = new double[BitParallelState.COUNT];

  Moves(BitParallelState lanes, Change change) {
    this.lanes = lanes;
    this.change = change;
    this.onLinks = new LinkMoves(lanes, change);
    this.slots = lanes.component.slots;
    this.random = lanes.random;
    Map<Family, List<Integer>> byFamily = new HashMap<>();
    for (int i = 0; i < slots.size(); i++) {
      Slot.Role role = slots.get(i).role();
      Class<?> values = role.kind() == Slot.Kind.VALUE ? some(i).getClass() : Void.class;
      families.add(
          byFamily.computeIfAbsent(new Family(role.kind(), values), family -> new ArrayList<>()));
      families.get(i).add(i);
      byObject.computeIfAbsent(role.object(), object -> new ArrayList<>()).add(i);
    }
  }

  void step() {
    int slot = random.nextInt(slots.size());
    Slot.Kind kind = slots.get(slot).role().kind();
    int roll = random.nextInt(100);
    if (roll < (kind == Slot.Kind.LINK ? 8 : 20)) {
      redrawTogether(slot);
    } else if (kind == Slot.Kind.LINK) {
      onLinks.step(slot);
    } else if (roll < 52) {
      change.open(slot);
      lanes.draw(slot, BitParallelState.ALL);
      change.keepIfValid(BitParallelState.ALL);
    } else if (roll < 70 && kind == Slot.Kind.VALUE && some(slot) instanceof Integer) {
      shift(slot, partner(slot));
    } else if (roll < 70 && kind != Slot.Kind.VALUE && options(slot).indexOf(null) >= 0) {
      handOver(slot, partner(slot));
    } else if (kind != Slot.Kind.CONTAINER
        && kind != Slot.Kind.RANK
        && random.nextInt(10 + families.get(slot).size()) < 4) {
      rename(slot);
    } else {
      int second = partner(slot);
      int third = roll < 94 ? second : partner(slot);
      rotate(
          second == slot
              ? new int[] {slot}
              : third == second || third == slot
                  ? new int[] {slot, second}
                  : new int[] {slot, second, third});
    }
  }

  private int partner(int slot) {
    int near = random.nextBoolean() ? change.neighbour(slot) : slot;
    return near != slot && families.get(near) == families.get(slot)
        ? near
        : lanes.pick(families.get(slot));
  }

  private void redrawTogether(int slot) {
    boolean ownObject = random.nextBoolean();
    int next = slot;
    for (int drawn = 0; drawn < 2 || random.nextInt(5) < 2; drawn++) {
      change.open(next);
      lanes.draw(next, BitParallelState.ALL);
      next =
          ownObject
              ? lanes.pick(byObject.get(slots.get(slot).role().object()))
              : change.neighbour(random.nextBoolean() ? slot : next);
    }
    change.keepIfValid(BitParallelState.ALL);
  }

  /** Passes the values round some slots, one way or the other by lane. */
  private void rotate(int[] ring) {
    if (ring.length <= 2 && options(ring[0]).equals(options(ring[ring.length - 1]))) {
      change.swap(ring[0], ring[ring.length - 1]);
      change.keepIfValid(random.nextLong() | random.nextLong());
      return;
    }
    begin(ring);
    long forwards = random.nextLong();
    int[][] old = Arrays.stream(ring).mapToObj(lanes::values).toArray(int[][]::new);
    for (int i = 0; i < ring.length; i++) {
      int next = (i + 1) % ring.length;
      int previous = (i + ring.length - 1) % ring.length;
      IntUnaryOperator fromNext = translation(ring[next], ring[i]);
      IntUnaryOperator fromPrevious = translation(ring[previous], ring[i]);
      propose(
          ring[i],
          old[i],
          lane ->
              (forwards >>> lane & 1) == 1
                  ? fromNext.applyAsInt(old[next][lane])
                  : fromPrevious.applyAsInt(old[previous][lane]));
    }
    finish();
  }

  /** Adds to one number what it takes from, or adds to, another: a sum or a difference stays. */
  private void shift(int one, int other) {
    begin(one, other);
    int width = lanes.component.width(one);
    int scale = random.nextBoolean() ? Math.max(0, width - 2) : random.nextInt(width);
    int[] by = new int[BitParallelState.COUNT];
    Arrays.setAll(by, lane -> (1 + random.nextInt(1 << scale)) * (random.nextBoolean() ? 1 : -1));
    add(one, by, 1);
    if (other != one) {
      add(other, by, random.nextInt(3) == 0 ? 1 : -1);
    }
    finish();
  }

  private void add(int slot, int[] by, int sign) {
    SlotDomain options = options(slot);
    int[] old = lanes.values(slot);
    propose(
        slot,
        old,
        lane ->
            options.value(old[lane]) instanceof Integer number
                ? options.indexOf(number + sign * by[lane])
                : -1);
  }

  /**
   * Where just one of two slots is empty, fills that and empties the other: a tree gets a new root.
   */
  private void handOver(int one, int other) {
    int[] pair = {one, other};
    int[] empty = {options(one).indexOf(null), options(other).indexOf(null)};
    if (one == other || empty[1] < 0) {
      return;
    }
    int[][] old = {lanes.values(one), lanes.values(other)};
    begin(pair);
    for (int i = 0; i < 2; i++) {
      int own = i;
      SlotDomain options = options(pair[i]);
      propose(
          pair[i],
          old[i],
          lane -> {
            boolean isEmpty = old[own][lane] == empty[own];
            if (isEmpty == (old[1 - own][lane] == empty[1 - own])) {
              return -1;
            }
            odds[lane] *= isEmpty ? options.size() - 1.0 : 1 / (options.size() - 1.0);
            return isEmpty
                ? (empty[own] + 1 + random.nextInt(options.size() - 1)) % options.size()
                : empty[own];
          });
    }
    finish();
  }

  /** Swaps a slot's value with another one everywhere, so that equal values stay equal. */
  private void rename(int slot) {
    int[] family = families.get(slot).stream().mapToInt(i -> i).toArray();
    begin(family);
    int[] held = lanes.values(slot);
    int[] wanted = random.ints(BitParallelState.COUNT, 0, options(slot).size()).toArray();
    for (int member : family) {
      IntUnaryOperator there = translation(member, slot);
      IntUnaryOperator back = translation(slot, member);
      int[] old = lanes.values(member);
      propose(
          member,
          old,
          lane -> {
            int seen = there.applyAsInt(old[lane]);
            return seen == held[lane]
                ? back.applyAsInt(wanted[lane])
                : seen == wanted[lane] ? back.applyAsInt(held[lane]) : old[lane];
          });
    }
    finish();
  }

  /** From an index of one slot to the index of the same value in another, or -1. */
  private IntUnaryOperator translation(int from, int to) {
    SlotDomain source = options(from);
    SlotDomain target = options(to);
    IntUnaryOperator lookUp = index -> target.indexOf(source.value(index));
    if (source.equals(target) || source.size() > MAX_TRANSLATED) {
      return source.equals(target) ? index -> index : lookUp;
    }
    int[] table =
        translations.computeIfAbsent(
            List.of(source, target),
            pair -> IntStream.range(0, source.size()).map(lookUp).toArray());
    return index -> table[index];
  }

  private void begin(int... changed) {
    Arrays.fill(odds, 1);
    for (int slot : changed) {
      change.open(slot);
    }
    lanes.work += (long) STEPS_PER_SLOT * changed.length;
  }

  /** Gives a slot a new value in each lane; -1 calls the step off in that lane. */
  private void propose(int slot, int[] old, IntUnaryOperator byLane) {
    SlotDomain options = options(slot);
    int[] values = new int[BitParallelState.COUNT];
    for (int lane = 0; lane < BitParallelState.COUNT; lane++) {
      values[lane] = byLane.applyAsInt(lane);
      if (values[lane] < 0) {
        odds[lane] = 0;
        values[lane] = old[lane];
      } else if (!options.isUniform()) {
        odds[lane] *= options.share(values[lane]) / options.share(old[lane]);
      }
    }
    lanes.setValues(slot, values);
  }

  private void finish() {
    long allowed = 0;
    for (int lane = 0; lane < BitParallelState.COUNT; lane++) {
      allowed |=
          odds[lane] >= 1 || odds[lane] > 0 && random.nextDouble() < odds[lane] ? 1L << lane : 0;
    }
    change.keepIfValid(allowed);
  }

  private SlotDomain options(int slot) {
    return slots.get(slot).options();
  }

  /** One of a slot's values that is not null. */
  private Object some(int slot) {
    return options(slot).value(options(slot).value(0) == null ? 1 : 0);
  }
}
