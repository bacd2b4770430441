package org.tracts.circuit;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import org.tracts.scope.Range;

/** The possible links of one object's reference, of which a bounded number are there. */
public final class LinkRow {
  private final List<Slot> links;
  private final Range range;
  private final double[] cumulative;

  LinkRow(List<Slot> links, Range range) {
    this.links = links;
    this.range = range.within(new Range(0, links.size()));
    // The number of link sets of each size, relative to the largest, so that none overflows.
    double[] logSets = new double[this.range.max() - this.range.min() + 1];
    for (int i = 1; i < logSets.length; i++) {
      int size = this.range.min() + i;
      logSets[i] = logSets[i - 1] + StrictMath.log((links.size() - size + 1.0) / size);
    }
    double most = Arrays.stream(logSets).max().orElseThrow();
    cumulative = new double[logSets.length];
    for (int i = 0; i < logSets.length; i++) {
      cumulative[i] = (i == 0 ? 0 : cumulative[i - 1]) + StrictMath.exp(logSets[i] - most);
    }
  }

  public List<Slot> links() {
    return links;
  }

  public Range range() {
    return range;
  }

  /** Draws uniformly among the link sets in bounds, and passes on the index of each link in it. */
  public void draw(RandomGenerator random, IntConsumer linked) {
    double target = random.nextDouble() * cumulative[cumulative.length - 1];
    int size = range.min();
    while (size < range.max() && cumulative[size - range.min()] <= target) {
      size++;
    }
    for (int i = 0; size > 0; i++) {
      if (random.nextInt(links.size() - i) < size) {
        linked.accept(i);
        size--;
      }
    }
  }
}
