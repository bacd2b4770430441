package org.tracts.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.sat4j.core.LiteralsUtils;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.minisat.core.ICDCL;
import org.sat4j.minisat.core.IPhaseSelectionStrategy;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolverService;
import org.sat4j.specs.IVecInt;
import org.sat4j.specs.SearchListenerAdapter;
import org.sat4j.specs.TimeoutException;
import org.tracts.concurrent.TimeLimit;

/**
 * SAT4J on a netlist, which it turns into clauses (Tseitin encoding) only as far as it is asked.
 * Its budget is in conflicts, so the same calls give the same answers on any machine.
 */
public final class SatSolver {
  public enum Answer {
    SATISFIABLE,
    UNSATISFIABLE,
    OUT_OF_BUDGET
  }

  private static final int FIRST_TRY = 500;
  private static final int MAX_SORT_KEYS = 3;

  /** Past this many variables a conflict takes longer, and counts for more in proportion. */
  private static final int LARGE = 20_000;

  private final Netlist netlist;
  private final ICDCL<?> sat = (ICDCL<?>) SolverFactory.newDefault();
  private final Map<Integer, Integer> variables = new HashMap<>();
  private final Set<Slot> slots = new LinkedHashSet<>();
  private final Map<String, Map<Integer, int[]>> ranks = new HashMap<>();
  private final Phases phases = new Phases();
  private boolean contradictory;
  private int variableCount;

  private static final class Interruptible extends SearchListenerAdapter<ISolverService> {
    private static final long serialVersionUID = 1L;

    @Override
    public void beginLoop() {
      TimeLimit.checkInterrupt();
    }
  }

  public SatSolver(Netlist netlist) {
    this.netlist = netlist;
    sat.getOrder().setPhaseSelectionStrategy(phases);
    sat.setSearchListener(new Interruptible());
    variables.put(0, fresh());
    clause(1);
  }

  /** Requires that one of the literals holds. */
  public void require(int... literals) {
    clause(Arrays.stream(literals).map(this::translate).toArray());
  }

  /**
   * Requires, if {@code condition} holds, that objects can be ranked so that each edge descends.
   */
  public void require(AcyclicityConstraint graph, int condition, int objects) {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(objects);
    Map<Integer, int[]> rank = ranks.computeIfAbsent(graph.name(), name -> new HashMap<>());
    Function<Integer, int[]> number =
        object -> IntStream.generate(this::fresh).limit(width).toArray();
    Map<List<Integer>, Integer> descents = new HashMap<>();
    for (AcyclicityConstraint.Edge edge : graph.edges()) {
      int[] from = rank.computeIfAbsent(edge.from(), number);
      int[] to = rank.computeIfAbsent(edge.to(), number);
      int descends =
          descents.computeIfAbsent(
              List.of(edge.from(), edge.to()), pair -> from == to ? -1 : below(to, from, false));
      clause(-translate(condition), -translate(edge.literal()), descends);
    }
  }

  /** Makes the solver forget its last solution, and first try each variable at random. */
  public void scatter(RandomGenerator random) {
    IntStream.rangeClosed(1, variableCount)
        .forEach(variable -> phases.saved.set(variable, random.nextBoolean()));
  }

  /**
   * Looks for values under which the assumed literals hold too.
   *
   * @param peers for each object the one before it in its class, or -1: they can swap places
   * @param exists for each object, the literal under which it is there
   */
  public Answer solve(int[] assumed, long budget, int[] peers, IntUnaryOperator exists) {
    Answer answer = solve(assumed, Math.min(budget, FIRST_TRY));
    // Symmetry breaking: counting arguments, as for nine unique names out of eight, are short only
    // on sorted objects.
    for (int key = 0;
        key < MAX_SORT_KEYS && answer == Answer.OUT_OF_BUDGET && budget > FIRST_TRY;
        key++) {
      int sorted = fresh();
      sortBy(key, sorted, peers, exists);
      answer =
          search(
              IntStream.concat(Arrays.stream(assumed).map(this::translate), IntStream.of(sorted))
                  .toArray(),
              budget / MAX_SORT_KEYS);
    }
    return answer;
  }

  public Answer solve(int[] assumed, long budget) {
    return search(Arrays.stream(assumed).map(this::translate).toArray(), budget);
  }

  private Answer search(int[] assumed, long budget) {
    double conflicts = budget / Math.max(1, (double) variableCount / LARGE);
    sat.setTimeoutOnConflicts((int) Math.max(1, conflicts));
    try {
      return !contradictory && sat.isSatisfiable(new VecInt(assumed))
          ? Answer.SATISFIABLE
          : Answer.UNSATISFIABLE;
    } catch (TimeoutException e) {
      return Answer.OUT_OF_BUDGET;
    }
  }

  /** A measure of the effort so far that is the same on any machine. */
  public long propagations() {
    return sat.getStats().getPropagations();
  }

  /** After an unsatisfiable answer, those of the assumed literals that the proof used. */
  public IntPredicate core() {
    IVecInt used = contradictory ? null : sat.unsatExplanation();
    return literal ->
        used != null && (used.contains(translate(literal)) || used.contains(-translate(literal)));
  }

  /** Translates a literal now, so that it can be read after the next solution. */
  public void watch(int literal) {
    translate(literal);
  }

  public boolean holds(int literal) {
    return sat.model(variables.get(literal >> 1)) == ((literal & 1) == 0);
  }

  /** Whether any constraint given so far reads the slot. */
  public boolean reads(Slot slot) {
    return slots.contains(slot);
  }

  /** The slot's value in the last solution. */
  public int value(Slot slot) {
    int value = 0;
    for (int bit = 0; bit < slot.inputs().length; bit++) {
      value |= holds(2 * slot.inputs()[bit]) ? 1 << bit : 0;
    }
    return value;
  }

  /** Sorts the objects of each class by the {@code key}th of their attributes that is read. */
  private void sortBy(int key, int selector, int[] peers, IntUnaryOperator exists) {
    Map<Integer, Map<EStructuralFeature, Slot>> attributes = new TreeMap<>();
    for (Slot slot : slots) {
      if (slot.role().kind() == Slot.Kind.VALUE
          && !slot.role().feature().isMany()
          && slot.inputs().length > 0) {
        attributes
            .computeIfAbsent(slot.role().object(), o -> new LinkedHashMap<>())
            .put(slot.role().feature(), slot);
      }
    }
    Map<Integer, EStructuralFeature> keys = new HashMap<>();
    attributes.forEach(
        (object, own) -> {
          int first = object;
          while (peers[first] >= 0) {
            first = peers[first];
          }
          EStructuralFeature feature =
              keys.computeIfAbsent(first, f -> List.copyOf(own.keySet()).get(key % own.size()));
          Slot before = attributes.getOrDefault(peers[object], Map.of()).get(feature);
          if (before != null && own.containsKey(feature)) {
            clause(
                -selector,
                -translate(exists.applyAsInt(object)),
                below(indexVariables(before), indexVariables(own.get(feature)), true));
          }
        });
  }

  private int[] indexVariables(Slot slot) {
    return Arrays.stream(slot.inputs()).map(node -> translate(2 * node)).toArray();
  }

  /** A variable that implies that one number is below the other, or at most equal. */
  private int below(int[] low, int[] high, boolean orEqual) {
    int lower = orEqual ? 1 : -1;
    for (int bit = 0; bit < low.length; bit++) {
      int here = fresh();
      clause(-here, -low[bit], high[bit]);
      clause(-here, -low[bit], lower);
      clause(-here, high[bit], lower);
      lower = here;
    }
    return lower;
  }

  private int translate(int literal) {
    if (!variables.containsKey(literal >> 1)) {
      List<Slot> met = new ArrayList<>();
      netlist.walk(literal, variables::containsKey, node -> define(node, met));
      for (Slot slot : met) {
        Arrays.stream(slot.inputs()).forEach(node -> translate(2 * node));
        require(slot.axiom());
      }
    }
    return (literal & 1) == 0 ? variables.get(literal >> 1) : -variables.get(literal >> 1);
  }

  private void define(int node, List<Slot> met) {
    int gate = fresh();
    variables.put(node, gate);
    int[] in = new int[netlist.arity(node)];
    Arrays.setAll(in, i -> translate(netlist.operand(node, i)));
    if (netlist.kind(node) == Netlist.Kind.INPUT) {
      if (slots.add(netlist.slot(node))) {
        met.add(netlist.slot(node));
      }
    } else if (netlist.kind(node) == Netlist.Kind.CHOICE) {
      clause(-gate, -in[0], in[1]);
      clause(-gate, in[0], in[2]);
      clause(gate, -in[0], -in[1]);
      clause(gate, in[0], -in[2]);
    } else {
      int[] back = new int[in.length + 1];
      back[in.length] = gate;
      for (int i = 0; i < in.length; i++) {
        clause(-gate, in[i]);
        back[i] = -in[i];
      }
      clause(back);
    }
  }

  private int fresh() {
    variableCount++;
    if (Integer.bitCount(variableCount) == 1) {
      sat.newVar(2 * variableCount);
    }
    sat.registerLiteral(variableCount);
    return variableCount;
  }

  private void clause(int... literals) {
    try {
      if (!contradictory) {
        sat.addClause(new VecInt(literals));
      }
    } catch (ContradictionException e) {
      contradictory = true;
    }
  }

  /** Each variable first takes the value that it had last, or was given. */
  private static final class Phases implements IPhaseSelectionStrategy {
    private static final long serialVersionUID = 1L;
    private final BitSet saved = new BitSet();

    @Override
    public int select(int variable) {
      return saved.get(variable) ? LiteralsUtils.posLit(variable) : LiteralsUtils.negLit(variable);
    }

    @Override
    public void assignLiteral(int literal) {
      saved.set(
          LiteralsUtils.var(literal), literal == LiteralsUtils.posLit(LiteralsUtils.var(literal)));
    }

    @Override
    public void init(int length) {}

    @Override
    public void init(int variable, int literal) {}

    @Override
    public void updateVar(int literal) {}

    @Override
    public void updateVarAtDecisionLevel(int literal) {}
  }
}
