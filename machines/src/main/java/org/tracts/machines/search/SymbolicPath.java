package org.tracts.machines.search;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.term.Conjunction;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.Renaming;
import org.tracts.machines.term.SmtTerm;

/**
 * A path through the flat machine with symbolic data. Every step has references of its own, and
 * shares the steps before it with the other paths that start so.
 */
final class SymbolicPath {
  private final SymbolicPath parent;
  private final Edge edge;
  private final int state;
  private final int depth;
  private final int nextVersion;
  private final Map<DataVariable, SmtTerm> values = new LinkedHashMap<>();
  private final Map<Ref, SmtTerm> known;
  private final List<SmtTerm> added;
  private final List<SmtTerm> live;

  /** The empty path in a state, with any data that its stated and inferred invariants allow. */
  SymbolicPath(FlatMachine machine, int state, List<SmtTerm> inferred) {
    this.state = state;
    parent = null;
    edge = null;
    depth = 0;
    nextVersion = 1;
    known = Map.of();
    for (DataVariable attribute : machine.chart().attributes().keySet()) {
      values.put(attribute, new Ref(attribute, 0));
    }
    added = Lists.concat(machine.invariants(state), inferred);
    live = added;
  }

  SymbolicPath(SymbolicPath parent, Edge edge) {
    this.parent = parent;
    this.edge = edge;
    state = edge.target();
    depth = parent.depth + 1;
    nextVersion = parent.nextVersion + 1 + edge.versions().values().stream().reduce(0, Math::max);
    List<SmtTerm> post =
        Lists.map(edge.terms(Clause.Kind.POSTCONDITION), term -> term.map(this::number));
    known = Conjunction.of(post).reduce(this::isOutput).known();
    added = Conjunction.of(Lists.map(edge.clauses(), clause -> bind(clause.term()))).terms();
    parent.values.keySet().forEach(attribute -> values.put(attribute, bind(edge.last(attribute))));
    // Conditions that no attribute depends on can be met whatever comes next, and are forgotten.
    Set<SmtTerm> held = new HashSet<>(values.values());
    live =
        Conjunction.of(query()).components().stream()
            .filter(part -> !Collections.disjoint(part.refs(), held))
            .flatMap(part -> part.terms().stream())
            .toList();
  }

  private SmtTerm number(Ref ref) {
    return ref.variable().role() == DataVariable.Role.ATTRIBUTE && ref.version() == 0
        ? parent.values.get(ref.variable())
        : new Ref(ref.variable(), parent.nextVersion + ref.version());
  }

  /** A term of the last edge, on this path's data. */
  SmtTerm bind(SmtTerm term) {
    return term.map(this::number).map(ref -> known.getOrDefault(ref, ref));
  }

  /** Whether the implementation decides this value in the last step. */
  boolean isOutput(Ref ref) {
    return !ref.variable().isInput() && ref.version() >= parent.nextVersion;
  }

  /** What must be solvable for the last step to be feasible, given that the others are. */
  List<SmtTerm> query() {
    return Lists.concat(parent.live, added);
  }

  /** Equal for two paths to one state that have the same feasible continuations. */
  List<SmtTerm> data() {
    return new Renaming().apply(Lists.concat(values.values(), live));
  }

  List<Optional<SmtTerm>> knownData() {
    return Lists.map(
        values.values(), value -> Optional.of(value).filter(Constant.class::isInstance));
  }

  /** Whether the path has been here with the same data, and so is subsumed by its prefix. */
  boolean isRepeat() {
    for (SymbolicPath earlier = parent; earlier != null; earlier = earlier.parent) {
      if (earlier.state == state && earlier.values.equals(values)) {
        return true;
      }
    }
    return false;
  }

  /** The paths that end at each step of this one, in order. */
  List<SymbolicPath> steps() {
    Deque<SymbolicPath> steps = new ArrayDeque<>();
    for (SymbolicPath step = this; step.parent != null; step = step.parent) {
      steps.push(step);
    }
    return List.copyOf(steps);
  }

  /** None once the machine has terminated, as there is no object left to ask. */
  Set<DataVariable> attributes() {
    return edge.terminates() ? Set.of() : values.keySet();
  }

  /** The same path with another last step. */
  SymbolicPath endingIn(Edge last) {
    return new SymbolicPath(parent, last);
  }

  Edge edge() {
    return edge;
  }

  int state() {
    return state;
  }

  int depth() {
    return depth;
  }

  List<SmtTerm> added() {
    return added;
  }
}
