package org.tracts.circuit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A graph that must have no cycle. As gates this would be cubic in the objects, so the solver and
 * the sampler each check it in their own way.
 *
 * @param name the bound or rule that asks for it
 */
public record AcyclicityConstraint(String name, List<Edge> edges) {
  /** An edge between two objects, there when its literal holds. */
  public record Edge(int from, int to, int literal) {}

  /** Only the edges that could lie on a cycle. */
  public AcyclicityConstraint trimmed() {
    List<Edge> left = new ArrayList<>(edges);
    left.removeIf(edge -> edge.literal() == Netlist.FALSE);
    for (boolean shrank = true; shrank; ) {
      BitSet sources = new BitSet();
      BitSet targets = new BitSet();
      for (Edge edge : left) {
        sources.set(edge.from());
        targets.set(edge.to());
      }
      shrank = left.removeIf(edge -> !sources.get(edge.to()) || !targets.get(edge.from()));
    }
    return new AcyclicityConstraint(name, List.copyOf(left));
  }
}
