package org.tracts.circuit;

import java.util.List;
import java.util.stream.IntStream;

/** Three-valued evaluation of a circuit while some slots have no value yet. For one thread. */
public final class PartialEvaluator {
  /** The value of a slot that has none yet. */
  public static final int OPEN = -1;

  private static final byte NO = -1;
  private static final byte MAYBE = 0;
  private static final byte YES = 1;

  private final Netlist netlist;
  private final List<Integer> requirements;
  private final List<AcyclicityConstraint> graphs;
  private final Slot[] slots;
  private final byte[] nodes;

  public PartialEvaluator(
      Netlist netlist, List<Integer> requirements, List<AcyclicityConstraint> graphs) {
    this.netlist = netlist;
    this.requirements = requirements;
    this.graphs = graphs;
    this.nodes = new byte[netlist.size()];
    this.slots = IntStream.range(0, netlist.size()).mapToObj(netlist::slot).toArray(Slot[]::new);
  }

  /** False only if no values of the open slots meet the requirements. */
  public boolean mayHold(int[] assignment) {
    for (int node = 0; node < nodes.length; node++) {
      nodes[node] =
          switch (netlist.kind(node)) {
            case INPUT -> input(node, assignment[slots[node].id()]);
            case AND -> and(node);
            case CHOICE -> choice(operand(node, 0), operand(node, 1), operand(node, 2));
          };
    }
    return requirements.stream().noneMatch(literal -> truth(literal) == NO)
        && graphs.stream().noneMatch(this::hasCycle);
  }

  private byte input(int node, int value) {
    return value == OPEN ? MAYBE : (value >> node - slots[node].inputs()[0] & 1) == 1 ? YES : NO;
  }

  private byte and(int node) {
    byte all = YES;
    for (int i = netlist.arity(node) - 1; i >= 0 && all != NO; i--) {
      all = (byte) Math.min(all, operand(node, i));
    }
    return all;
  }

  private static byte choice(byte condition, byte then, byte otherwise) {
    return condition == YES || then == otherwise ? then : condition == NO ? otherwise : MAYBE;
  }

  private byte operand(int node, int index) {
    return truth(netlist.operand(node, index));
  }

  private byte truth(int literal) {
    return (byte) ((literal & 1) == 0 ? nodes[literal >> 1] : -nodes[literal >> 1]);
  }

  private boolean hasCycle(AcyclicityConstraint graph) {
    List<AcyclicityConstraint.Edge> certain =
        graph.edges().stream().filter(edge -> truth(edge.literal()) == YES).toList();
    return !new AcyclicityConstraint(graph.name(), certain).trimmed().edges().isEmpty();
  }
}
