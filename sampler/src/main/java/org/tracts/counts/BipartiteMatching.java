package org.tracts.counts;

import java.util.Arrays;

/** Serves demands from supplies by augmenting paths. */
final class BipartiteMatching {
  /** Whether a demand may be served from a supply. */
  interface Fits {
    boolean test(int demand, int supply);
  }

  private final long[] spare;
  private final long[][] served;
  private final boolean[] visited;
  private final Fits fits;

  private BipartiteMatching(int demands, long[] supplies, Fits fits) {
    this.spare = supplies.clone();
    this.served = new long[supplies.length][];
    this.visited = new boolean[demands];
    this.fits = fits;
  }

  /** The index of a demand that cannot be met along with those before it, or -1. */
  static int firstUnserved(long[] demands, long[] supplies, Fits fits) {
    BipartiteMatching matching = new BipartiteMatching(demands.length, supplies, fits);
    for (int demand = 0; demand < demands.length; demand++) {
      for (long left = demands[demand]; left > 0; ) {
        Arrays.fill(matching.visited, false);
        long got = matching.serve(demand, left);
        if (got == 0) {
          return demand;
        }
        left -= got;
      }
    }
    return -1;
  }

  /** Serves up to the amount, from spare supply or by moving another demand elsewhere. */
  private long serve(int demand, long amount) {
    visited[demand] = true;
    for (int supply = 0; supply < spare.length; supply++) {
      if (spare[supply] > 0 && fits.test(demand, supply)) {
        long taken = Math.min(amount, spare[supply]);
        spare[supply] -= taken;
        served[supply] = served[supply] == null ? new long[visited.length] : served[supply];
        served[supply][demand] += taken;
        return taken;
      }
    }
    for (int supply = 0; supply < spare.length; supply++) {
      for (int other = 0; served[supply] != null && other < visited.length; other++) {
        if (!visited[other] && served[supply][other] > 0 && fits.test(demand, supply)) {
          long moved = serve(other, Math.min(amount, served[supply][other]));
          served[supply][other] -= moved;
          served[supply][demand] += moved;
          if (moved > 0) {
            return moved;
          }
        }
      }
    }
    return 0;
  }
}
