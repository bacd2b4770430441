package org.tracts.population.generative;

import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Brings a draft to its size, one object with its needs at a time. A step that would pass the size
 * or a bound is undone, and where none is left, some objects are deleted to make room for others.
 */
final class TreeGrower {
  private static final int STARTS = 6;
  private static final int FAILURES_PER_CLASS = 3;
  private static final int BACKTRACKS = 6;
  private static final int PRUNING_TRIES = 60;

  private final DraftModel model;
  private final ObjectAdder adder;
  private final ClassShares shares;
  private final ExampleFollower examples;
  private final RandomGenerator random;
  private final int size;

  TreeGrower(
      DraftModel model,
      ObjectAdder adder,
      ClassShares shares,
      ExampleFollower examples,
      RandomGenerator random,
      int size) {
    this.model = model;
    this.adder = adder;
    this.shares = shares;
    this.examples = examples;
    this.random = random;
    this.size = size;
  }

  /** Makes the roots, and the objects that the scope requires. */
  boolean start() {
    adder.limit = size;
    for (int attempt = 0; attempt < STARTS; attempt++) {
      boolean strict = attempt < STARTS / 2;
      if (model.transaction(
          () -> {
            model.incomplete.addAll(model.objects);
            examples.start(strict);
            return adder.complete();
          })) {
        return true;
      }
    }
    return false;
  }

  /** Prunes or grows until the draft has its size. */
  boolean resize() {
    for (int tries = 0; model.size() > size; tries++) {
      int before = model.size();
      if (tries == PRUNING_TRIES) {
        return false;
      }
      tries = prune(before - size + tries / 8) ? -1 : tries;
    }
    adder.limit = size;
    for (int backtrack = 0; backtrack <= BACKTRACKS; backtrack++) {
      // Only the last resort leaves the examples for want of room.
      if (grow(backtrack >= BACKTRACKS - 1)) {
        return true;
      }
      int most = 2 + 2 * backtrack;
      IntStream.range(most, most + 8).anyMatch(this::prune);
      adder.limit = size;
    }
    return false;
  }

  private boolean grow(boolean anyhow) {
    int[] failures = new int[model.table.types.size()];
    shares.resumeAll();
    while (model.size() < size) {
      ExampleFollower.Step step = examples.grow();
      if (step == ExampleFollower.Step.TAKEN) {
        continue;
      }
      ObjectType type = shares.draw();
      if (type == null || step == ExampleFollower.Step.STUCK && !anyhow) {
        return false;
      }
      if (model.transaction(() -> adder.place(type) != null && adder.complete())) {
        failures[type.index] = 0;
      } else if (++failures[type.index] == FAILURES_PER_CLASS || !model.hasRoom(type)) {
        shares.suspend(type);
      }
    }
    return true;
  }

  /** Deletes a random object, if the draft then gets smaller, by at most so much. */
  private boolean prune(int most) {
    int before = model.size();
    DraftObject object =
        before == 0 ? null : model.objects.get(random.nextInt(model.objects.size()));
    adder.limit = before - 1;
    return object != null
        && !object.deleted
        && !object.holdsMoreThan(most)
        && model.transaction(
            () -> model.delete(object) && adder.complete() && model.size() >= before - most);
  }
}
