package org.tracts.population.uniform.components;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.sat4j.core.VecInt;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.LinkRow;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.collect.Lists;
import org.tracts.input.Digest;
import org.tracts.scope.Range;
import org.tracts.strata.FixedCountProblem;

/**
 * Some slots of a problem with all the constraints that read them, and that read no others. A
 * problem's components are independent, so each is drawn alone.
 *
 * <p>Nodes and literals are numbered afresh, in the order in which the checks need them, so that a
 * draw can stop at the first check that it fails.
 */
public final class Component {
  static final byte INPUT = 0;
  static final byte AND = 1;
  static final byte CHOICE = 2;
  private static final int LOOSE_ROW = 5;
  private static final int PILOT_ROUNDS = 4;

  final FixedCountProblem problem;
  final List<Slot> slots = new ArrayList<>();
  final List<AcyclicityConstraint> graphs = new ArrayList<>();

  /** The problem's own numbers for the checks and the graphs, for the solver. */
  final List<Integer> originalChecks;

  final List<AcyclicityConstraint> originalGraphs;

  final byte[] kinds;
  final int[] starts;
  final int[] operands;

  /** For each input its slot's index here, and for each slot its first input. */
  final int[] slotOf;

  final int[] firstInput;

  /** For each slot, its {@link #drawnRow}. */
  final LinkRow[] rows;

  /**
   * For each slot its number of inputs, and its last option, or -1 unless all are equally likely.
   */
  final int[] widths;

  final int[] lastOptions;

  /**
   * For each node, the literal of an earlier input that a check wants it to equal, or 0. Such an
   * input is a fair coin, so copying it makes every valid draw twice as likely, and none more so.
   */
  final int[] copies;

  /**
   * For each slot, whether its inputs are tossed one by one, and any index too large is rejected.
   */
  final boolean[] tossed;

  /** The literals that must hold. */
  final int[] checks;

  /** For each check, how many nodes must be evaluated before it. */
  final int[] needed;

  Component(
      FixedCountProblem problem,
      List<Integer> conjuncts,
      List<AcyclicityConstraint> graphs,
      int[] local) {
    this.problem = problem;
    this.originalChecks = conjuncts;
    this.originalGraphs = graphs;
    Netlist netlist = problem.netlist();
    VecInt order = new VecInt(new int[] {0});
    VecInt first = new VecInt();
    IntConsumer visit =
        node -> {
          Slot met = netlist.kind(node) == Netlist.Kind.INPUT ? netlist.slot(node) : null;
          for (Slot slot :
              met == null
                  ? List.<Slot>of()
                  : drawnRow(met) == null ? List.of(met) : met.row().links()) {
            slots.add(slot);
            first.push(order.size());
            for (int input : slot.inputs()) {
              local[input] = order.push(input).size() - 1;
            }
          }
          if (met == null) {
            local[node] = order.push(node).size() - 1;
          }
        };
    IntUnaryOperator place =
        literal -> {
          netlist.walk(literal, node -> node == 0 || local[node] > 0, visit);
          return 2 * local[literal >> 1] + (literal & 1);
        };
    VecInt literals = new VecInt();
    VecInt sizes = new VecInt();
    for (int conjunct : conjuncts) {
      literals.push(place.applyAsInt(conjunct));
      sizes.push(order.size());
    }
    graphs.forEach(graph -> this.graphs.add(renumbered(graph, place)));
    Map<Integer, Integer> ties = ties(conjuncts, local);
    Set<Slot> tied = new HashSet<>(Lists.map(ties.keySet(), netlist::slot));
    Set<Integer> axioms = new LinkedHashSet<>();
    for (Slot slot : slots) {
      if (tied.contains(slot) || slot.row() != null && drawnRow(slot) == null) {
        axioms.add(slot.axiom());
      }
    }
    for (int axiom : axioms) {
      literals.push(place.applyAsInt(axiom));
      sizes.push(order.size());
    }

    checks = array(literals);
    needed = array(sizes);
    firstInput = array(first);
    widths = new int[slots.size()];
    lastOptions = new int[slots.size()];
    rows = new LinkRow[slots.size()];
    tossed = new boolean[slots.size()];
    for (int i = 0; i < rows.length; i++) {
      Slot slot = slots.get(i);
      widths[i] = slot.inputs().length;
      lastOptions[i] = slot.options().isUniform() ? slot.options().size() - 1 : -1;
      rows[i] = drawnRow(slot);
      tossed[i] = tied.contains(slot) || isFair(slot) && slot.options().size() == 1 << widths[i];
    }
    copies = new int[order.size()];
    ties.forEach((input, literal) -> copies[local[input]] = literal);
    int[] originals = array(order);
    kinds = new byte[originals.length];
    starts = new int[originals.length + 1];
    slotOf = new int[originals.length];
    VecInt flat = new VecInt();
    for (int node = 0; node < originals.length; node++) {
      Netlist.Kind kind = netlist.kind(originals[node]);
      kinds[node] = kind == Netlist.Kind.INPUT ? INPUT : kind == Netlist.Kind.AND ? AND : CHOICE;
      for (int i = 0; i < netlist.arity(originals[node]); i++) {
        int operand = netlist.operand(originals[node], i);
        flat.push(2 * local[operand >> 1] + (operand & 1));
      }
      starts[node + 1] = flat.size();
    }
    operands = array(flat);
    for (int slot = 0; slot < slots.size(); slot++) {
      Arrays.fill(slotOf, firstInput[slot], firstInput[slot] + widths[slot], slot);
    }
  }

  /**
   * The same with its checks in the order that turns a draw down soonest: by their gates for each
   * time that they failed in a pilot.
   */
  Component withStrictestFirst() {
    int[] failures = new BitParallelState(this, new SplittableRandom(0)).failures(PILOT_ROUNDS);
    Map<Integer, Double> prices = new HashMap<>();
    for (int i = 0; i < originalChecks.size(); i++) {
      BitSet cone = new BitSet();
      problem.netlist().walk(originalChecks.get(i), cone::get, cone::set);
      prices.put(originalChecks.get(i), cone.cardinality() / (failures[i] + 0.5));
    }
    List<Integer> sorted = new ArrayList<>(originalChecks);
    sorted.sort(Comparator.comparing(prices::get));
    return new Component(problem, sorted, originalGraphs, new int[problem.netlist().size()]);
  }

  /** Copies one value for each of the component's slots into an assignment of all the slots. */
  public void write(int[] state, int[] assignment) {
    for (int slot = 0; slot < state.length; slot++) {
      assignment[slots.get(slot).id()] = state[slot];
    }
  }

  /** A digest of all that the search for a witness looks at. */
  String digest() {
    VecInt form = new VecInt();
    Map<Integer, Integer> objects = new HashMap<>();
    IntUnaryOperator object = index -> objects.computeIfAbsent(index, i -> objects.size());
    Map<Object, Integer> values = new HashMap<>();
    Map<SlotDomain, Integer> options = new HashMap<>();
    int[] peers = problem.layout().peers();
    for (Slot slot : slots) {
      form.push(object.applyAsInt(slot.role().object()))
          .push(object.applyAsInt(peers[slot.role().object()]));
      form.push(slot.role().kind().ordinal()).push(System.identityHashCode(slot.role().feature()));
      form.push(slot.options().size())
          .push(slot.row() == null ? -1 : slot.row().range().hashCode());
      if (slot.options() instanceof SlotDomain.Shared shared) {
        form.push(System.identityHashCode(shared.domain()));
      } else if (options.putIfAbsent(slot.options(), options.size()) == null
          && slot.options() instanceof SlotDomain.Listed<?> listed) {
        IntStream.range(0, listed.size())
            .forEach(i -> form.push(values.computeIfAbsent(listed.value(i), v -> values.size())));
      }
      form.push(options.getOrDefault(slot.options(), -1));
    }
    for (AcyclicityConstraint graph : graphs) {
      graph
          .edges()
          .forEach(
              edge ->
                  form.push(object.applyAsInt(edge.from()))
                      .push(object.applyAsInt(edge.to()))
                      .push(edge.literal()));
      form.push(-1);
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(
            kinds.length
                + Integer.BYTES * (form.size() + starts.length + operands.length + checks.length));
    bytes.put(kinds).asIntBuffer().put(array(form)).put(starts).put(operands).put(checks);
    return Digest.of(bytes.array());
  }

  /**
   * The row to draw a link with, or null. A row that only has to have some link nearly always does,
   * so its links are drawn one by one as the checks need them, and its bound is one more check.
   */
  private static LinkRow drawnRow(Slot slot) {
    LinkRow row = slot.row();
    boolean loose =
        row != null
            && row.links().size() >= LOOSE_ROW
            && row.range().equals(new Range(1, row.links().size()));
    return loose ? null : row;
  }

  private static AcyclicityConstraint renumbered(
      AcyclicityConstraint graph, IntUnaryOperator place) {
    return new AcyclicityConstraint(
        graph.name(),
        Lists.map(
            graph.edges(),
            edge ->
                new AcyclicityConstraint.Edge(
                    edge.from(), edge.to(), place.applyAsInt(edge.literal()))));
  }

  private static boolean isFair(Slot slot) {
    return slot.options().isUniform() && drawnRow(slot) == null;
  }

  /** By the problem's numbers, the inputs that get one of the {@link #copies}. */
  private Map<Integer, Integer> ties(List<Integer> conjuncts, int[] local) {
    Netlist netlist = problem.netlist();
    Map<Integer, Integer> ties = new HashMap<>();
    for (int conjunct : conjuncts) {
      int gate = conjunct >> 1;
      if (netlist.kind(gate) != Netlist.Kind.CHOICE
          || netlist.operand(gate, 1) != (netlist.operand(gate, 2) ^ 1)) {
        continue;
      }
      int one = netlist.operand(gate, 0);
      int other = netlist.operand(gate, 1);
      int later = local[one >> 1] > local[other >> 1] ? one : other;
      int earlier = one + other - later;
      if (netlist.kind(later >> 1) == Netlist.Kind.INPUT
          && netlist.kind(earlier >> 1) == Netlist.Kind.INPUT
          && isFair(netlist.slot(later >> 1))) {
        ties.putIfAbsent(later >> 1, 2 * local[earlier >> 1] + ((one ^ other ^ conjunct) & 1));
      }
    }
    return ties;
  }

  /** Roughly the steps that it takes to evaluate everything once. */
  int cost() {
    return kinds.length + operands.length;
  }

  private static int[] array(VecInt vector) {
    return Arrays.copyOf(vector.toArray(), vector.size());
  }
}
