package org.tracts.fairness;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/** Counting formulas for the true means of a {@link KnownPopulation}. */
final class Combinatorics {
  private Combinatorics() {}

  static BigInteger choose(int n, int k) {
    return k < 0 || k > n
        ? BigInteger.ZERO
        : BigInteger.valueOf(CombinatoricsUtils.binomialCoefficient(n, k));
  }

  /**
   * By inclusion and exclusion over {@code n} things, given the ways that use only some of them.
   */
  static BigInteger usingAll(int n, IntFunction<BigInteger> usingAtMost) {
    return IntStream.rangeClosed(0, n)
        .mapToObj(
            left ->
                choose(n, left)
                    .multiply(usingAtMost.apply(n - left))
                    .multiply(BigInteger.valueOf(left % 2 == 0 ? 1 : -1)))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }

  /** The 0-1 matrices with no empty row and no empty column. */
  static double covers(int rows, int columns) {
    return usingAll(columns, used -> BigInteger.TWO.pow(used).subtract(BigInteger.ONE).pow(rows))
        .doubleValue();
  }

  static double surjections(int from, int onto) {
    return usingAll(onto, used -> BigInteger.valueOf(used).pow(from)).doubleValue();
  }

  /** The coefficients of a polynomial's power. */
  static double[] power(double[] polynomial, int exponent) {
    double[] product = {1};
    for (int i = 0; i < exponent; i++) {
      double[] next = new double[product.length + polynomial.length - 1];
      for (int j = 0; j < product.length; j++) {
        for (int k = 0; k < polynomial.length; k++) {
          next[j + k] += product[j] * polynomial[k];
        }
      }
      product = next;
    }
    return product;
  }

  /** The labelled acyclic graphs, each counting {@code x} to the number of its edges (Robinson). */
  static double acyclicGraphs(int nodes, double x) {
    return nodes == 0
        ? 1
        : IntStream.rangeClosed(1, nodes)
            .mapToDouble(
                k ->
                    (k % 2 == 1 ? 1 : -1)
                        * choose(nodes, k).doubleValue()
                        * Math.pow(1 + x, k * (nodes - k))
                        * acyclicGraphs(nodes - k, x))
            .sum();
  }

  /** The labelled connected graphs, each counting {@code x} to the number of its edges. */
  static double connectedGraphs(int nodes, double x) {
    return Math.pow(1 + x, nodes * (nodes - 1) / 2)
        - IntStream.range(1, nodes)
            .mapToDouble(
                k ->
                    choose(nodes - 1, k - 1).doubleValue()
                        * connectedGraphs(k, x)
                        * Math.pow(1 + x, (nodes - k) * (nodes - k - 1) / 2))
            .sum();
  }

  /** The mean number of edges, from such a generating function. */
  static double meanEdges(DoubleUnaryOperator graphs) {
    return (Math.log(graphs.applyAsDouble(1 + 1e-6)) - Math.log(graphs.applyAsDouble(1 - 1e-6)))
        / 2e-6;
  }

  /** The mean of a function of the counts, when the total is uniform and then the counts are. */
  static double overCounts(List<int[]> feasible, ToDoubleFunction<int[]> value) {
    return feasible.stream()
        .collect(
            Collectors.groupingBy(
                counts -> Arrays.stream(counts).sum(), Collectors.averagingDouble(value)))
        .values()
        .stream()
        .mapToDouble(mean -> mean)
        .average()
        .orElseThrow();
  }
}
