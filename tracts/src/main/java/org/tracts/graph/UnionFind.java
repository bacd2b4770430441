package org.tracts.graph;

import java.util.Arrays;

/** Disjoint sets of the numbers from 0, with path halving. */
public final class UnionFind {
  private final int[] parents;

  public UnionFind(int size) {
    parents = new int[size];
    Arrays.setAll(parents, element -> element);
  }

  /** The smallest element of its set. */
  public int find(int element) {
    int at = element;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** Joins two sets, and returns the smallest element of both. */
  public int union(int one, int other) {
    int first = find(one);
    int second = find(other);
    parents[Math.max(first, second)] = Math.min(first, second);
    return Math.min(first, second);
  }
}
