package org.tracts.strata;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Netlist;
import org.tracts.circuit.SatSolver;
import org.tracts.circuit.Slot;
import org.tracts.circuit.SlotDomain;
import org.tracts.encoding.Encoding;
import org.tracts.encoding.EncodingCache;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.Atom;
import org.tracts.universe.ConstraintSink;
import org.tracts.universe.Universe;

/**
 * Asks the solver about all the models in a scope at once. What must hold of a class's objects is
 * encoded only when a solution first uses that class, so a large metamodel costs no more than the
 * part of it that a question touches.
 *
 * <p>Each rule is in force only while its name is assumed, which is how conflicts are found.
 */
final class ModelFinder {
  private final Tract tract;
  private final Universe universe;
  private final Circuit circuit;
  private final Encoding encoding;
  private final SatSolver solver;
  private final long budget;
  private final boolean liftable;
  private final Map<String, Integer> switches = new LinkedHashMap<>();
  private final Set<EClass> encoded = new HashSet<>();
  private final Map<Atom, Integer> existence = new LinkedHashMap<>();

  private ModelFinder(
      Tract tract, EncodingCache cache, long budget, Universe universe, boolean liftable) {
    this.tract = tract;
    this.universe = universe;
    this.circuit = universe.circuit();
    this.solver = new SatSolver(circuit.netlist());
    this.budget = budget;
    this.liftable = liftable;
    universe.layout().atoms().forEach(atom -> existence.put(atom, watched(universe.exists(atom))));
    this.encoding =
        new Encoding(
            tract,
            cache,
            universe,
            new ConstraintSink() {
              @Override
              public void require(String name, BooleanValue holds) {
                if (holds != Gates.TRUE) {
                  solver.require(condition(name) ^ 1, circuit.literal(holds));
                }
              }

              @Override
              public void require(AcyclicityConstraint graph) {
                int most = liftable ? existence.size() : tract.scope().total().max();
                solver.require(graph, condition(graph.name()), Math.min(existence.size(), most));
              }
            });
  }

  /** Over the scope as it is. */
  static ModelFinder of(Tract tract, EncodingCache cache, long budget) {
    return within(tract, cache, budget, Range.UNBOUNDED);
  }

  /** Over the models with at most {@code extra} objects of each class above its minimum. */
  static ModelFinder within(Tract tract, EncodingCache cache, long budget, long extra) {
    Scope scope = tract.scope();
    ToIntFunction<Range> offered =
        range -> (int) Math.min(range.min() + extra, Math.min(range.max(), scope.total().max()));
    return over(tract, cache, budget, type -> offered.applyAsInt(scope.objects(type)));
  }

  /** Over the models with at most so many objects of each class. */
  static ModelFinder over(
      Tract tract, EncodingCache cache, long budget, ToIntFunction<EClass> offered) {
    Scope scope = tract.scope();
    int[] most = scope.classes().stream().mapToInt(offered).toArray();
    return new ModelFinder(tract, cache, budget, Universe.open(scope, most, scope::values), false);
  }

  /**
   * Over the given objects and values, with a switch for each rule and for each bound of the scope.
   */
  static ModelFinder liftable(
      Tract tract,
      EncodingCache cache,
      long budget,
      ToIntFunction<EClass> most,
      BiFunction<EClass, EAttribute, Domain> domains) {
    Scope scope = tract.scope();
    int[] counts = scope.classes().stream().mapToInt(most).toArray();
    return new ModelFinder(tract, cache, budget, Universe.open(scope, counts, domains), true);
  }

  private int condition(String name) {
    if (!liftable || name.equals(ConstraintSink.ALWAYS)) {
      return Netlist.TRUE;
    }
    return switches.computeIfAbsent(name, n -> freeLiteral());
  }

  /** A variable that is no part of the model. */
  int freeLiteral() {
    Slot.Role role = new Slot.Role(Slot.Kind.SWITCH, -1, null, -1);
    return watched(circuit.is(circuit.slot(role, new SlotDomain.Upto(2)), 1));
  }

  Encoding encoding() {
    return encoding;
  }

  SatSolver solver() {
    return solver;
  }

  Universe universe() {
    return universe;
  }

  /** A literal for the bit, which can be assumed, and read after the next solution. */
  int watched(BooleanValue bit) {
    int literal = circuit.literal(bit);
    solver.watch(literal);
    return literal;
  }

  /** The literals that put a model in a stratum. */
  List<Integer> stratum(List<TermValue> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> watched(encoding.mayBe(tract.terms().get(i), values.get(i))))
        .toList();
  }

  int total(int objects) {
    return watched(
        BitVector.count(circuit.gates(), Gates.map(existence.keySet(), universe::exists))
            .equalTo(objects));
  }

  /** The literal of each named rule that has been encoded so far. */
  Map<String, Integer> switches() {
    return switches;
  }

  SatSolver.Answer solve(List<Integer> assumed) {
    return solve(assumed, name -> true);
  }

  /** Looks for a model on which the literals hold, under those rules that are {@code inForce}. */
  SatSolver.Answer solve(List<Integer> assumed, Predicate<String> inForce) {
    while (true) {
      Stream<Integer> rules = switches.keySet().stream().filter(inForce).map(switches::get);
      int[] all = Stream.concat(assumed.stream(), rules).mapToInt(literal -> literal).toArray();
      List<Atom> atoms = universe.layout().atoms();
      SatSolver.Answer answer =
          solver.solve(
              all, budget, universe.layout().peers(), object -> existence.get(atoms.get(object)));
      if (answer != SatSolver.Answer.SATISFIABLE) {
        return answer;
      }
      Set<EClass> met = new HashSet<>(present().map(Atom::type).toList());
      met.removeAll(encoded);
      if (met.isEmpty()) {
        return answer;
      }
      encode(met);
    }
  }

  /** The classes whose rules are encoded so far. */
  Set<EClass> encoded() {
    return encoded;
  }

  void encode(Set<EClass> classes) {
    encoded.addAll(classes);
    encoding.encode(
        universe.layout().atoms().stream().filter(atom -> classes.contains(atom.type())).toList());
  }

  /** The atoms of the last solution. */
  Stream<Atom> present() {
    return existence.keySet().stream().filter(atom -> solver.holds(existence.get(atom)));
  }

  /** The last solution. A slot that nothing reads has its first option. */
  Solution solution() {
    Map<EClass, Long> byClass =
        present().collect(Collectors.groupingBy(Atom::type, Collectors.counting()));
    return new Solution(
        tract.scope().classes().stream()
            .mapToInt(type -> byClass.getOrDefault(type, 0L).intValue())
            .toArray(),
        Set.copyOf(encoding.reasons().keySet()),
        universe.layout(),
        circuit.slots().stream()
            .mapToInt(slot -> solver.reads(slot) ? solver.value(slot) : 0)
            .toArray());
  }
}
