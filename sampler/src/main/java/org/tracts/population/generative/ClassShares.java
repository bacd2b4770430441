package org.tracts.population.generative;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * How often one model takes each class. The shares are drawn afresh for every model, from a
 * Dirichlet distribution around those of the scope and the examples, so that models differ in their
 * make-up.
 */
final class ClassShares {
  /** A class with the share 0 is still taken where nothing else will do. */
  private static final double LEAST = 1e-9;

  private final List<ObjectType> types;
  private final RandomGenerator random;
  private final double[] shares;
  private final double[] cumulative;
  private final BitSet suspended = new BitSet();

  ClassShares(List<ObjectType> types, ExampleGrammar grammar, RandomGenerator random) {
    this.types = types;
    this.random = random;
    shares = new double[types.size()];
    cumulative = new double[types.size()];
    Arrays.setAll(
        shares,
        i ->
            Math.max(
                LEAST,
                types.get(i).share
                    * grammar.frequency(types.get(i))
                    * -StrictMath.log(1 - random.nextDouble())));
    accumulate();
  }

  private void accumulate() {
    double sum = 0;
    for (int i = 0; i < shares.length; i++) {
      sum += suspended.get(i) ? 0 : shares[i];
      cumulative[i] = sum;
    }
  }

  /** Any class that is not suspended; null if all are. */
  ObjectType draw() {
    if (suspended.cardinality() == shares.length) {
      return null;
    }
    int found =
        Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[shares.length - 1]);
    int index = suspended.nextClearBit(found < 0 ? -found - 1 : found);
    return types.get(index < shares.length ? index : suspended.previousClearBit(shares.length - 1));
  }

  /** One of these, by its share times a factor; null if all factors are 0. */
  ObjectType draw(List<ObjectType> among, ToDoubleFunction<ObjectType> factor) {
    ObjectType chosen = null;
    double sum = 0;
    for (ObjectType type : among) {
      double weight = shares[type.index] * factor.applyAsDouble(type);
      sum += weight;
      chosen = weight > 0 && random.nextDouble() * sum < weight ? type : chosen;
    }
    return chosen;
  }

  /** It takes effect when classes are next resumed. */
  void scale(ObjectType type, double factor) {
    shares[type.index] = Math.max(LEAST, shares[type.index] * factor);
  }

  void suspend(ObjectType type) {
    suspended.set(type.index);
    accumulate();
  }

  void resumeAll() {
    suspended.clear();
    accumulate();
  }
}
