package org.tracts.counts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;

/** All the object counts within a scope's bounds on each class. Threads may share it. */
public final class CountSpace {
  private static final int GROWTH_STEPS_PER_OBJECT = 60;

  final ClassGraph graph;
  final int[] min;
  final int[] max;

  /** The classes whose count can vary. */
  final int[] free;

  private final Map<Integer, String> impossible;
  private final int fixed;
  private final Range totals;

  /**
   * In how many ways the free classes from the {@code i}th on can have {@code n} objects above
   * their minimums, as a logarithm: the numbers outgrow a double.
   */
  private final double[][] logWays;

  public CountSpace(Scope scope) {
    this(scope, scope.classes().stream().map(scope::objects).toList());
  }

  /** {@code bounds} has one range for each of the scope's classes, within the scope's own. */
  public CountSpace(Scope scope, List<Range> bounds) {
    graph = new ClassGraph(scope);
    impossible = ImpossibleClasses.classes(graph);
    min = bounds.stream().mapToInt(Range::min).toArray();
    max =
        IntStream.range(0, min.length)
            .map(
                i ->
                    impossible.containsKey(i)
                        ? min[i]
                        : Math.max(min[i], Math.min(bounds.get(i).max(), scope.total().max())))
            .toArray();
    free = IntStream.range(0, min.length).filter(i -> max[i] > min[i]).toArray();
    fixed = Arrays.stream(min).sum();
    totals = scope.total().within(new Range(fixed, Arrays.stream(max).sum()));
    logWays = new double[free.length + 1][Math.max(0, totals.max() - fixed) + 1];
    Arrays.fill(logWays[free.length], 1, logWays[0].length, Double.NEGATIVE_INFINITY);
    for (int i = free.length - 1; i >= 0; i--) {
      double[] rest = logWays[i + 1];
      for (int n = 0; n < rest.length; n++) {
        int from = Math.max(0, n - max[free[i]] + min[free[i]]);
        double top = Arrays.stream(rest, from, n + 1).max().orElseThrow();
        logWays[i][n] =
            Double.isInfinite(top)
                ? top
                : top
                    + StrictMath.log(
                        Arrays.stream(rest, from, n + 1).map(w -> StrictMath.exp(w - top)).sum());
      }
    }
  }

  /** The totals that some counts add up to. */
  public Range totals() {
    return totals;
  }

  /** The classes that can have no instance, each with the reason. */
  public Map<EClass, String> impossibleClasses() {
    Map<EClass, String> named = new LinkedHashMap<>();
    impossible.forEach((index, reason) -> named.put(graph.classes.get(index), reason));
    return named;
  }

  double size(int total) {
    return StrictMath.exp(logWays[0][total - fixed]);
  }

  /** Passes on each vector with this total. The array is reused. */
  void forEach(int total, Consumer<int[]> action) {
    fill(min.clone(), 0, total - fixed, action);
  }

  /** Passes on every vector, smaller totals first, and whether the counting arguments allow it. */
  public void forEach(BiConsumer<Counts, Boolean> action) {
    CountRules rules = new CountRules(graph);
    for (int total = totals.min(); total <= totals.max(); total++) {
      forEach(total, counts -> action.accept(new Counts(counts), rules.allows(counts)));
    }
  }

  private void fill(int[] counts, int i, int left, Consumer<int[]> action) {
    if (left == 0) {
      action.accept(counts);
      return;
    }
    for (int extra = 0; extra <= Math.min(left, max[free[i]] - min[free[i]]); extra++) {
      counts[free[i]] = min[free[i]] + extra;
      if (!Double.isInfinite(logWays[i + 1][left - extra])) {
        fill(counts, i + 1, left - extra, action);
      }
    }
    counts[free[i]] = min[free[i]];
  }

  /** One of the vectors with this total, each as likely as any other. */
  int[] draw(int total, SplittableRandom random) {
    int[] counts = min.clone();
    int left = total - fixed;
    for (int i = 0; left > 0; i++) {
      double target = random.nextDouble();
      int chosen = 0;
      for (int extra = 0;
          extra <= Math.min(left, max[free[i]] - min[free[i]]) && target >= 0;
          extra++) {
        double share = share(i, left, extra);
        chosen = share > 0 ? extra : chosen;
        target -= share;
      }
      counts[free[i]] += chosen;
      left -= chosen;
    }
    return counts;
  }

  private double share(int i, int left, int extra) {
    return Math.exp(logWays[i + 1][left - extra] - logWays[i][left]);
  }

  /**
   * Some counts that pass the rules, not drawn fairly. Adds a random object, then what it lacks,
   * and so on; what outgrows the total is taken back.
   */
  public Optional<int[]> grow(int total, SplittableRandom random) {
    CountRules rules = new CountRules(graph);
    int[] kept = min.clone();
    int[] counts = kept.clone();
    for (int step = 0; step < GROWTH_STEPS_PER_OBJECT * total; step++) {
      BitSet lack = rules.lack(counts);
      int size = Arrays.stream(counts).sum();
      if (lack == null && size == total) {
        return Optional.of(counts);
      }
      kept = lack == null ? counts.clone() : kept;
      int[] now = counts;
      int[] choices =
          (lack == null ? Arrays.stream(free) : lack.stream())
              .filter(type -> now[type] < max[type])
              .toArray();
      if (size >= total || choices.length == 0) {
        counts = kept.clone();
      } else {
        counts[choices[random.nextInt(choices.length)]]++;
      }
    }
    return Optional.empty();
  }

  /**
   * The classes that these bounds leave no object of, though the scope and the multiplicities
   * would.
   */
  public List<EClass> ruledOut() {
    return IntStream.range(0, max.length)
        .filter(
            i ->
                max[i] == 0
                    && !impossible.containsKey(i)
                    && graph.scope.objects(graph.classes.get(i)).max() > 0)
        .mapToObj(graph.classes::get)
        .toList();
  }
}
