package org.tracts.population.uniform.components;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.Slot;
import org.tracts.graph.UnionFind;
import org.tracts.strata.FixedCountProblem;
import org.tracts.tract.TermValue;

/** Splits a problem into its {@link Component}s. */
public final class Decomposition {
  private Decomposition() {}

  /** The components of a stratum's models; empty if a constraint is false whatever is drawn. */
  public static Optional<List<Component>> of(FixedCountProblem problem, List<TermValue> stratum) {
    Netlist netlist = problem.netlist();
    List<Integer> conjuncts = new ArrayList<>();
    BitSet seen = new BitSet();
    problem
        .requirements(stratum)
        .forEach(literal -> netlist.conjuncts(literal, seen, conjuncts::add));
    if (seen.get(Netlist.FALSE)) {
      return Optional.empty();
    }
    Groups groups = new Groups(netlist);
    conjuncts.forEach(groups::add);
    Map<AcyclicityConstraint, Integer> graphRoots = new IdentityHashMap<>();
    for (AcyclicityConstraint graph : problem.graphs()) {
      graphRoots.put(
          graph,
          graph.edges().stream()
              .mapToInt(edge -> groups.add(edge.literal()))
              .reduce(0, groups::join));
    }
    Map<Integer, List<Integer>> checks = new LinkedHashMap<>();
    conjuncts.forEach(
        conjunct ->
            checks.computeIfAbsent(groups.add(conjunct), group -> new ArrayList<>()).add(conjunct));
    problem
        .graphs()
        .forEach(
            graph ->
                checks.computeIfAbsent(
                    groups.find(graphRoots.get(graph)), group -> new ArrayList<>()));
    int[] local = new int[netlist.size()];
    List<Component> components = new ArrayList<>();
    checks.forEach(
        (group, own) ->
            components.add(
                new Component(
                    problem,
                    own,
                    problem.graphs().stream()
                        .filter(graph -> groups.find(graphRoots.get(graph)) == group)
                        .toList(),
                    local)));
    return Optional.of(components);
  }

  /** Nodes that share a slot, by union and find. The constant, node 0, joins nothing. */
  private static final class Groups {
    private final Netlist netlist;
    private final UnionFind sets;
    private final BitSet visited = new BitSet();

    Groups(Netlist netlist) {
      this.netlist = netlist;
      this.sets = new UnionFind(netlist.size());
    }

    int add(int literal) {
      netlist.walk(literal, node -> node == 0 || visited.get(node), this::visit);
      return find(literal >> 1);
    }

    private void visit(int node) {
      visited.set(node);
      if (netlist.kind(node) == Netlist.Kind.INPUT) {
        Slot slot = netlist.slot(node);
        int first = (slot.row() == null ? slot : slot.row().links().get(0)).inputs()[0];
        visited.set(first);
        join(first, node);
      }
      for (int i = 0; i < netlist.arity(node); i++) {
        join(netlist.operand(node, i) >> 1, node);
      }
    }

    int join(int one, int other) {
      return one == 0 || other == 0 ? one + other : sets.union(one, other);
    }

    int find(int node) {
      return sets.find(node);
    }
  }
}
