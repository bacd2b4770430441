package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.machines.chart.Condition;
import org.tracts.machines.chart.Effect;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/**
 * The path condition of one step under symbolic execution. It replays a prefix of branch decisions,
 * and at each new branch that is feasible both ways queues the prefix of the other.
 */
final class PathCondition {
  private final SmtSolver solver;
  private final List<Boolean> prefix;
  private final Consumer<List<Boolean>> others;
  private final List<SmtTerm> known;
  private final List<Clause> clauses = new ArrayList<>();
  private final Map<DataVariable, Integer> versions = new LinkedHashMap<>();
  private final Set<DataVariable> attributes;
  private final Set<DataVariable> limited = new HashSet<>();
  private int decided;

  PathCondition(
      SmtSolver solver,
      Set<DataVariable> attributes,
      List<Condition> given,
      List<Boolean> prefix,
      Consumer<List<Boolean>> others) {
    this.solver = solver;
    this.known = new ArrayList<>(given.stream().map(Condition::term).toList());
    this.prefix = new ArrayList<>(prefix);
    this.others = others;
    this.attributes = attributes;
    for (DataVariable size : Lists.filter(attributes, DataVariable::isSize)) {
      CollectionLimits.of(new Ref(size, 0)).forEach(limit -> known.add(limit.term()));
    }
  }

  /** A condition of the model, on the present values. */
  SmtTerm now(SmtTerm condition) {
    return condition.map(ref -> at(versions, ref));
  }

  private static Ref at(Map<DataVariable, Integer> versions, Ref ref) {
    return new Ref(ref.variable(), versions.getOrDefault(ref.variable(), 0));
  }

  /** {@code words} name the condition, for the reason why a goal is unreachable. */
  boolean decide(SmtTerm condition, String words) {
    condition.refs().forEach(this::limit);
    require(condition.defined(), words + " is defined");
    if (condition instanceof Constant) {
      return condition.equals(Constant.TRUE);
    }
    if (decided == prefix.size()) {
      boolean mayHold = allows(condition);
      boolean mayFail = allows(condition.not());
      if (mayHold && mayFail) {
        others.accept(Stream.concat(prefix.stream(), Stream.of(false)).toList());
      } else if (!mayHold && !mayFail) {
        throw new PrunedPath();
      }
      prefix.add(mayHold);
    }
    boolean holds = prefix.get(decided++);
    require(holds ? condition : condition.not(), words + (holds ? " holds" : " fails"));
    return holds;
  }

  void require(SmtTerm condition, String words) {
    add(Clause.Kind.DECISION, words, condition);
  }

  /** Keeps a collection that the test puts in to its type and its bound. */
  void limit(Ref ref) {
    DataVariable variable = ref.variable();
    if (variable.isInput() && variable.part().isPresent() && limited.add(variable.whole())) {
      CollectionLimits.of(ref).forEach(limit -> add(Clause.Kind.BOUND, limit.text(), limit.term()));
    }
  }

  void requirePre(Effect effect) {
    for (Condition pre : effect.pre()) {
      require(now(pre.term()).defined(), pre.text());
      require(now(pre.term()), pre.text());
    }
  }

  void apply(Effect effect) {
    if (attributes.stream().anyMatch(attribute -> effect.unread().contains(attribute.name()))) {
      throw new PrunedPath();
    }
    requirePre(effect);
    Map<DataVariable, Integer> before = new HashMap<>(versions);
    effect.written().forEach(variable -> versions.merge(variable, 1, Integer::sum));
    for (Condition post : effect.post()) {
      SmtTerm bound = post.term().map(ref -> at(ref.version() == 0 ? before : versions, ref));
      assume(Clause.Kind.POSTCONDITION, post.text(), bound);
    }
    for (DataVariable size : Lists.filter(effect.written(), DataVariable::isSize)) {
      CollectionLimits.of(at(versions, new Ref(size, 0)))
          .forEach(limit -> add(limit.kind(), limit.text(), limit.term()));
    }
  }

  void assume(Clause.Kind kind, String text, SmtTerm condition) {
    add(kind, "", condition.defined());
    add(kind, text, condition);
  }

  private void add(Clause.Kind kind, String text, SmtTerm term) {
    if (!term.equals(Constant.TRUE)) {
      term.refs().forEach(this::limit);
      clauses.add(new Clause(kind, text, term));
      known.add(term);
    }
  }

  boolean isPossible() {
    return allows(Constant.TRUE);
  }

  private boolean allows(SmtTerm condition) {
    return !solver.refutes(Stream.concat(known.stream(), Stream.of(condition)).toList());
  }

  /** Whether no branch of this path depended on data. */
  boolean isForced() {
    return decided == 0;
  }

  List<Clause> clauses() {
    return List.copyOf(clauses);
  }

  Map<DataVariable, Integer> versions() {
    return versions;
  }
}
