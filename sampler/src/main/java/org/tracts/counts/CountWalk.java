package org.tracts.counts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.tracts.population.uniform.components.Convergence;

/**
 * Random walks over the object counts with one total, for where nearly all counts break a
 * multiplicity. A step moves a few objects from one class to another.
 */
final class CountWalk {
  private static final int CHAINS = 16;
  private static final int FIRST_WINDOW = 1_024;
  private static final int LAST_WINDOW = 4_096;

  private final CountSpace space;
  private final CountRules rules;
  private final SplittableRandom random;
  private final List<int[]> chains = new ArrayList<>();
  private int window = FIRST_WINDOW;
  private boolean converged;
  private int served;

  /** The chains start from counts grown at random, or failing that from the {@code known} ones. */
  CountWalk(CountSpace space, int total, Supplier<Optional<int[]>> known, SplittableRandom random) {
    this.space = space;
    this.rules = new CountRules(space.graph);
    this.random = random;
    for (int attempt = 0; attempt < 4 * CHAINS && chains.size() < CHAINS; attempt++) {
      space.grow(total, random).ifPresent(chains::add);
    }
    boolean scattered = chains.size() == CHAINS;
    if (chains.isEmpty()) {
      known.get().ifPresent(chains::add);
    }
    for (int i = 0; i < chains.size() && chains.size() < CHAINS; i++) {
      chains.add(chains.get(i).clone());
    }
    for (; !chains.isEmpty() && !converged && window <= LAST_WINDOW; window *= 2) {
      Convergence test = new Convergence(2 * space.max.length);
      for (int i = 0; i < Convergence.SNAPSHOTS; i++) {
        chains.forEach(chain -> run(chain, window / Convergence.SNAPSHOTS, rules::allows));
        test.observe(snapshot());
      }
      converged = test.disagreement(CHAINS) <= 1;
    }
    converged &= scattered;
  }

  boolean isEmpty() {
    return chains.isEmpty();
  }

  boolean hasConverged() {
    return converged;
  }

  int[] next() {
    int[] chain = chains.get(served++ % CHAINS);
    run(chain, window / 4, rules::allows);
    return chain.clone();
  }

  /** Walks on from some counts, through those that pass a test of the caller's too. */
  static int[] wander(
      CountSpace space, int[] start, int steps, Predicate<int[]> test, SplittableRandom random) {
    CountRules rules = new CountRules(space.graph);
    int[] counts = start.clone();
    run(space, counts, steps, next -> rules.allows(next) && test.test(next), random);
    return counts;
  }

  private void run(int[] counts, int steps, Predicate<int[]> allowed) {
    run(space, counts, steps, allowed, random);
  }

  private static void run(
      CountSpace space,
      int[] counts,
      int steps,
      Predicate<int[]> allowed,
      SplittableRandom random) {
    int[] next = counts.clone();
    int[] givers = new int[space.free.length];
    for (int step = 0; step < steps; step++) {
      int before = givers(space, next, givers);
      int after = before;
      boolean inBounds = before > 0;
      for (int moved = 0; inBounds && (moved == 0 || random.nextInt(5) < 2); moved++) {
        int from = givers[random.nextInt(after)];
        int to = space.free[random.nextInt(space.free.length)];
        next[from]--;
        inBounds = ++next[to] <= space.max[to];
        after = givers(space, next, givers);
      }
      // A class is picked among those that can give, so the way back may be more or less likely.
      if (inBounds && random.nextInt(after) < before && allowed.test(next)) {
        System.arraycopy(next, 0, counts, 0, next.length);
      } else {
        System.arraycopy(counts, 0, next, 0, next.length);
      }
    }
  }

  private static int givers(CountSpace space, int[] counts, int[] found) {
    int size = 0;
    for (int type : space.free) {
      found[size] = type;
      size += counts[type] > space.min[type] ? 1 : 0;
    }
    return size;
  }

  /**
   * For each class, whether it is above its minimum, and whether in the upper half of its range.
   */
  private long[] snapshot() {
    long[] bits = new long[2 * space.max.length];
    for (int chain = 0; chain < CHAINS; chain++) {
      for (int type : space.free) {
        int count = chains.get(chain)[type];
        bits[2 * type] |= count > space.min[type] ? 1L << chain : 0;
        bits[2 * type + 1] |= 2 * count > space.min[type] + space.max[type] ? 1L << chain : 0;
      }
    }
    return bits;
  }
}
