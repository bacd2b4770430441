package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.tracts.circuit.Circuit;
import org.tracts.circuit.Gates;
import org.tracts.circuit.SatSolver;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.ocl.Invariant;
import org.tracts.tract.Tract;

/** Refutes path conditions for all valid models within the search's bounds. */
final class PathProver {
  /** Enough for a few inequalities between sums of 32 bits. */
  private static final int CONFLICTS = 2_000;

  /** For all proofs together, in the solver's propagations. Past it, paths stay open. */
  private static final long WORK = 12_000_000;

  private static final long WORK_PER_GATE = 4;

  private final Tract tract;
  private final SourceSchema schema;
  private final Map<ReachCondition, String> refuted = new HashMap<>();
  private final Set<ReachCondition> open = new HashSet<>(Set.of(ReachCondition.START));
  private long work;

  PathProver(Tract tract, SourceSchema schema) {
    this.tract = tract;
    this.schema = schema;
  }

  /** The conflict, as a sentence, if no run takes this path. */
  Optional<String> conflict(ReachCondition path) {
    List<ReachCondition> steps = path.steps();
    if (steps.stream().noneMatch(refuted::containsKey) && !open.contains(path) && work < WORK) {
      refute(steps);
    }
    return steps.stream().filter(refuted::containsKey).findFirst().map(refuted::get);
  }

  private void refute(List<ReachCondition> steps) {
    Circuit circuit = new Circuit(Position.of(tract.file()));
    GroundEncoder encoder = new GroundEncoder(schema, circuit);
    Map<Object, Integer> items = new LinkedHashMap<>();
    steps.forEach(step -> items.put(step, circuit.literal(encoder.holds(step.fact))));
    encoder.objects().forEach(object -> assumeInvariants(object, encoder, circuit.gates()));
    encoder
        .axioms()
        .forEach((name, all) -> items.put(name, circuit.literal(circuit.gates().all(all))));

    work += WORK_PER_GATE * circuit.gates().work();
    SatSolver solver = new SatSolver(circuit.netlist());
    Optional.ofNullable(items.remove(GroundEncoder.MEANING)).ifPresent(solver::require);
    Predicate<List<Object>> conflicts =
        some -> {
          long before = solver.propagations();
          SatSolver.Answer answer =
              solver.solve(some.stream().mapToInt(items::get).toArray(), CONFLICTS);
          work += solver.propagations() - before;
          return answer == SatSolver.Answer.UNSATISFIABLE;
        };
    List<Object> core = new ArrayList<>(items.keySet());
    if (!conflicts.test(core)) {
      open.addAll(steps);
      return;
    }
    IntPredicate used = solver.core();
    core.removeIf(item -> item instanceof String && !used.test(items.get(item)));
    // Late facts go first, so that the conflict covers as much code as it can.
    List<Object> order = new ArrayList<>(core);
    Collections.reverse(order.subList(0, steps.size()));
    for (Object item : order) {
      if (conflicts.test(Lists.filter(core, other -> other != item))) {
        core.remove(item);
      }
    }
    List<ReachCondition> facts = Lists.filter(steps, core::contains);
    core.removeAll(facts);
    if (!facts.isEmpty()) {
      refuted.put(facts.get(facts.size() - 1), sentence(facts, Lists.map(core, Object::toString)));
    }
  }

  private void assumeInvariants(Symbol object, GroundEncoder encoder, Gates gates) {
    InvariantTranslator translator = new InvariantTranslator(schema, object);
    for (Invariant invariant : tract.source().all()) {
      if (!invariant.negated()
          && !invariant.isAboutWholeModel()
          && !Collections.disjoint(schema.kinds(invariant.context()), object.sort.classes())) {
        encoder.assume(
            "the invariant " + invariant.name(),
            gates.implies(
                encoder.isKind(object, schema.kinds(invariant.context())::contains),
                encoder.holds(translator.consequence(invariant.body().tree(), true))));
      }
    }
  }

  /** That a condition holds, or does not, already says that it did not crash. */
  private static List<String> clauses(List<ReachCondition> facts) {
    List<String> decisions =
        facts.stream().filter(ReachCondition::isDecision).map(ReachCondition::words).toList();
    return facts.stream()
        .filter(
            fact ->
                fact.isDecision()
                    || decisions.stream().noneMatch(said -> said.startsWith(fact.words())))
        .map(fact -> fact.words() + (fact.isDecision() ? "" : " does not crash"))
        .toList();
  }

  private static String sentence(List<ReachCondition> facts, List<String> axioms) {
    if (axioms.isEmpty() && facts.size() == 1 && !facts.get(0).isDecision()) {
      return "It lies behind %s, which always crashes.".formatted(facts.get(0).words());
    }
    return "It is reached only if %s, which %s."
        .formatted(
            String.join(" and ", clauses(facts)),
            axioms.isEmpty() ? "is impossible" : "conflicts with " + String.join(" and ", axioms));
  }
}
