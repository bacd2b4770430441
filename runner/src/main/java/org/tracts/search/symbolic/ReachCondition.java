package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Facts that hold whenever a run takes one way through the code: a last one, and those before it.
 * Its variables stand for the objects in hand. Paths that share a beginning share its instance.
 */
final class ReachCondition {
  static final ReachCondition START =
      new ReachCondition(null, PathOrigin.START, Symbol.TRUE, () -> "", true);

  final PathOrigin origin;
  final Symbol fact;
  final int length;

  /** The path up to its last decision. Later facts say only that nothing failed. */
  final ReachCondition branch;

  final int decisions;
  private final ReachCondition before;
  private final Supplier<String> words;

  private ReachCondition(
      ReachCondition before,
      PathOrigin origin,
      Symbol fact,
      Supplier<String> words,
      boolean isDecision) {
    this.origin = origin;
    this.before = before;
    this.fact = fact;
    this.words = words;
    length = before == null ? 0 : before.length + 1;
    branch = isDecision ? this : before.branch;
    decisions = before == null ? 0 : before.decisions + (isDecision ? 1 : 0);
  }

  ReachCondition from(PathOrigin other) {
    return new ReachCondition(this, other, Symbol.TRUE, () -> "", false);
  }

  ReachCondition deciding(Symbol condition, Supplier<String> said) {
    return condition.equals(Symbol.TRUE)
        ? this
        : new ReachCondition(this, origin, condition, said, true);
  }

  /** The path after a value was computed without a failure. */
  ReachCondition surviving(Symbol value, Supplier<String> quote) {
    Symbol safe = Logic.safe(value);
    Set<Symbol> known = new HashSet<>();
    for (ReachCondition step : steps()) {
      known.addAll(Logic.conjuncts(step.fact));
    }
    return safe.equals(Symbol.TRUE) || known.containsAll(Logic.conjuncts(safe))
        ? this
        : new ReachCondition(this, origin, safe, quote, false);
  }

  boolean isDecision() {
    return branch == this;
  }

  /** The last fact: a decision as a clause, or else the expression that did not fail. */
  String words() {
    return words.get();
  }

  /** The paths that end at each fact, the shortest first. */
  List<ReachCondition> steps() {
    List<ReachCondition> steps = new ArrayList<>();
    for (ReachCondition step = this; step.before != null; step = step.before) {
      steps.add(step);
    }
    Collections.reverse(steps);
    return steps;
  }
}
