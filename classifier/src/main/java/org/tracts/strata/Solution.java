package org.tracts.strata;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.eclipse.emf.ecore.EObject;
import org.tracts.universe.ModelDecoder;
import org.tracts.universe.SlotLayout;

/** A model that the solver found, with its number of objects of each of the scope's classes. */
public final class Solution {
  private final int[] counts;
  private final Set<String> filters;
  private final List<EObject> roots;

  Solution(int[] counts, Set<String> filters, SlotLayout layout, int[] assignment) {
    this.filters = filters;
    this.counts = counts;
    this.roots = ModelDecoder.assemble(layout, assignment, new SplittableRandom(0));
  }

  public int[] counts() {
    return counts.clone();
  }

  public List<EObject> roots() {
    return roots;
  }

  /** The invariants and terms that the solver may have left to the judge. */
  public Set<String> filters() {
    return filters;
  }
}
