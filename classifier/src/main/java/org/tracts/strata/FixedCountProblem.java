package org.tracts.strata;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.AcyclicityConstraint;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.Netlist;
import org.tracts.encoding.Encoding;
import org.tracts.encoding.EncodingCache;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.universe.ConstraintSink;
import org.tracts.universe.SlotLayout;
import org.tracts.universe.Universe;

/**
 * The models of a tract that have exactly the given number of objects of each class, as a circuit
 * over slots. It does not change once built, so threads share it.
 */
public final class FixedCountProblem {

  private final SlotLayout layout;
  private final Netlist netlist;
  private final List<Integer> requirements = new ArrayList<>();
  private final List<AcyclicityConstraint> graphs = new ArrayList<>();
  private final List<Map<TermValue, Integer>> terms = new ArrayList<>();
  private final Map<String, Integer> doubts = new LinkedHashMap<>();
  private final Map<String, Encoding.Doubt> reasons;

  /**
   * @param counts one for each of the scope's classes
   * @param values for each term, the values that will be asked about
   */
  public FixedCountProblem(
      Tract tract,
      EncodingCache cache,
      int[] counts,
      List<? extends Collection<TermValue>> values) {

    Universe universe = Universe.fixed(tract.scope(), counts);
    Circuit circuit = universe.circuit();
    layout = universe.layout();
    netlist = circuit.netlist();
    ConstraintSink constraints =
        new ConstraintSink() {
          @Override
          public void require(String name, BooleanValue holds) {
            if (holds != Gates.TRUE) {
              requirements.add(circuit.literal(holds));
            }
          }

          @Override
          public void require(AcyclicityConstraint graph) {
            Optional.of(graph.trimmed()).filter(g -> !g.edges().isEmpty()).ifPresent(graphs::add);
          }
        };
    Encoding encoding = new Encoding(tract, cache, universe, constraints);
    encoding.encode(layout.atoms());
    for (int i = 0; i < values.size(); i++) {
      Map<TermValue, Integer> literals = new HashMap<>();
      for (TermValue value : values.get(i)) {
        literals.put(value, circuit.literal(encoding.mayBe(tract.terms().get(i), value)));
      }
      terms.add(literals);
    }
    encoding.doubts().forEach((name, unknown) -> doubts.put(name, circuit.literal(unknown)));
    reasons = encoding.reasons();
    layout.freeze();
  }

  public SlotLayout layout() {
    return layout;
  }

  public Netlist netlist() {
    return netlist;
  }

  /** The literals that hold of every valid model on which the terms have these values. */
  public List<Integer> requirements(List<TermValue> stratum) {
    List<Integer> all = new ArrayList<>(requirements);
    for (int i = 0; i < stratum.size(); i++) {
      all.add(mayBe(i, stratum.get(i)));
    }
    return all;
  }

  public List<AcyclicityConstraint> graphs() {
    return graphs;
  }

  /** For each invariant and term that the judge must decide on some models, where and why. */
  public Map<String, Encoding.Doubt> filters() {
    return reasons;
  }

  /** The literal that holds where the circuit leaves an invariant or a term to the judge. */
  public int doubt(String name) {
    return doubts.getOrDefault(name, Netlist.FALSE);
  }

  /** The literal that holds where the term with this index has the value, or is in doubt. */
  public int mayBe(int term, TermValue value) {
    return terms.get(term).get(value);
  }
}
