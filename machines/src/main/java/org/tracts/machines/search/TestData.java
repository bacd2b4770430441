package org.tracts.machines.search;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Apply;
import org.tracts.machines.term.Conjunction;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtOperator;
import org.tracts.machines.term.SmtTerm;
import org.tracts.machines.term.Sort;
import org.tracts.machines.term.SymbolicCollection;

/** Chooses the values for one path, such that every correct implementation follows it. */
final class TestData {
  private static final Constant TOLERANCE = Constant.of(new BigDecimal("1e-12"));
  private static final Constant MIN_INTEGER = Constant.of(-SearchLimits.MAX_EXACT);
  private static final Constant MAX_INTEGER = Constant.of(SearchLimits.MAX_EXACT);
  private static final int SPREAD = 7;
  private static final List<String> WORDS =
      List.of("ash", "Birch", "cedar", "Elm", "fir", "Hazel", "larch", "Oak");

  private final List<SymbolicPath> steps;
  private final SmtSolver solver;
  private final ConstraintStore store;
  private final boolean solved;

  /** The values fixed so far, and the conditions of the steps that are done. */
  private final List<SmtTerm> settled = new ArrayList<>();

  TestData(SymbolicPath path, SmtSolver solver) {
    this.solver = solver;
    steps = path.steps();
    store = new ConstraintStore(solver);
    List<SmtTerm> conditions = new ArrayList<>();
    for (SymbolicPath step : steps) {
      conditions.addAll(step.added());
      for (DataVariable variable : step.edge().versions().keySet()) {
        if (variable.sort().equals(Sort.INTEGER)) {
          conditions.add(step.bind(step.edge().last(variable)).within(MIN_INTEGER, MAX_INTEGER));
        }
      }
    }
    solved = store.tryAdd(conditions);
    steps.forEach(this::avoidTies);
  }

  /** Whether a feasible last step could still have no test: for its reals, or an open outcome. */
  static boolean mayFail(SymbolicPath step) {
    // Whatever a collection comes to, it has a test unless a guard of the same step reads it.
    Stream<Ref> decisive =
        step.edge().terms(Clause.Kind.DECISION).stream()
            .flatMap(guard -> step.bind(guard).refs().stream());
    return decisive.anyMatch(step::isOutput)
        || new Conjunction(step.added())
            .refs().stream()
                .anyMatch(
                    ref ->
                        ref.sort().equals(Sort.REAL)
                            || step.isOutput(ref) && ref.variable().part().isEmpty());
  }

  private static boolean hasOutputs(SymbolicPath step) {
    return new Conjunction(step.added()).refs().stream().anyMatch(step::isOutput);
  }

  /** A tie between computed reals may fall either way in floating point. */
  private void avoidTies(SymbolicPath step) {
    for (SmtTerm decision : step.edge().terms(Clause.Kind.DECISION)) {
      for (Apply comparison :
          Boundary.comparisons(decision).filter(Apply::hasRealOperand).toList()) {
        SmtTerm left = step.bind(comparison.operand(0));
        SmtTerm right = step.bind(comparison.operand(1));
        if (!isGiven(left) || !isGiven(right)) {
          store.tryAdd(Boundary.clearOf(left, right));
        }
      }
    }
  }

  private static boolean isGiven(SmtTerm term) {
    return term instanceof Constant || term instanceof Ref ref && ref.variable().isInput();
  }

  boolean tryBoundary(SymbolicPath step, Boundary boundary) {
    return solved && store.tryAdd(step.bind(boundary.condition()));
  }

  /** Empty if the solver gave up, or no data makes every correct implementation take the path. */
  Optional<List<TestStep>> steps() {
    List<Ref> inputs =
        steps.stream()
            .flatMap(step -> step.edge().inputs().stream().map(input -> (Ref) step.bind(input)))
            .toList();
    // Zeros, ones and equal values hide faults in arithmetic.
    for (int i = 0; solved && i < inputs.size(); i++) {
      prefer(inputs.get(i), i);
    }
    if (!solved || !inputs.stream().allMatch(this::fix)) {
      return Optional.empty();
    }
    List<TestStep> done = new ArrayList<>();
    for (SymbolicPath step : steps) {
      Set<SmtTerm> open = open(step);
      if (!isDeterministic(step) || !open.stream().allMatch(ref -> fix((Ref) ref))) {
        return Optional.empty();
      }
      settled.addAll(step.added());
      done.add(new ExpectedResults(step, store, open).step());
    }
    return Optional.of(done);
  }

  private void prefer(Ref input, int index) {
    if (input.sort().isNumber()) {
      store.tryAdd(
          SmtOperator.AT_LEAST.of(
              input, Constant.of(input.variable().isSize() ? 2 : 2 + index % SPREAD)));
    } else if (input.sort().equals(Sort.STRING)) {
      store.tryAdd(input.is(Constant.of(WORDS.get(index % WORDS.size()))));
    }
  }

  /** What a term of a step comes to, once {@link #steps} has chosen the data. */
  Constant valueOf(SymbolicPath step, SmtTerm term) {
    return store.valueOf(step.bind(term));
  }

  private boolean fix(Ref ref) {
    return store.fix(ref) && settled.add(ref.is(store.valueOf(ref)));
  }

  /** The values of a step that its postconditions and invariants leave to the implementation. */
  private Set<SmtTerm> open(SymbolicPath step) {
    Set<SmtTerm> open = new LinkedHashSet<>();
    for (Map.Entry<DataVariable, Integer> last : step.edge().versions().entrySet()) {
      for (int version = 1; version <= last.getValue(); version++) {
        Ref written = new Ref(last.getKey(), version);
        if (written.variable().isSize()) {
          open.addAll(openParts(step, written));
        } else if (!written.variable().isSlot()
            && step.bind(written) instanceof Ref ref
            && step.isOutput(ref)) {
          SmtTerm chosen = isNear(ref, store.valueOf(ref));
          if (!follows(step, chosen, Clause.Kind.POSTCONDITION, Clause.Kind.INVARIANT)) {
            open.add(ref);
          }
        }
      }
    }
    return open;
  }

  /** A collection is open or settled as a whole, as the order of a set's slots means nothing. */
  private List<SmtTerm> openParts(SymbolicPath step, Ref size) {
    SymbolicCollection collection = SymbolicCollection.of(size);
    SmtTerm chosen = step.bind(collection.is(collection.map(part -> valueOf(step, part))));
    if (follows(step, chosen, Clause.Kind.POSTCONDITION, Clause.Kind.INVARIANT)) {
      return List.of();
    }
    return size.variable().parts().stream()
        .map(part -> step.bind(new Ref(part, size.version())))
        .filter(part -> part instanceof Ref ref && step.isOutput(ref))
        .toList();
  }

  private static SmtTerm isNear(Ref ref, Constant value) {
    return ref.sort().equals(Sort.REAL)
        ? ref.within(SmtOperator.MINUS.of(value, TOLERANCE), SmtOperator.PLUS.of(value, TOLERANCE))
        : ref.is(value);
  }

  /** Whether the guards of a step go the same way for every outcome that its effects allow. */
  private boolean isDeterministic(SymbolicPath step) {
    Stream<SmtTerm> guards = step.edge().terms(Clause.Kind.DECISION).stream();
    return !hasOutputs(step)
        || follows(
            step, step.bind(guards.reduce(Constant.TRUE, SmtTerm::and)), Clause.Kind.POSTCONDITION);
  }

  private boolean follows(SymbolicPath step, SmtTerm claim, Clause.Kind... from) {
    List<SmtTerm> conditions = new ArrayList<>(settled);
    Stream.of(from)
        .forEach(kind -> step.edge().terms(kind).forEach(term -> conditions.add(step.bind(term))));
    conditions.add(claim.not());
    return solver.refutes(conditions);
  }
}
