package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.Clause;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.SmtTerm;

/** Turns paths into tests, as long as they cover a new goal or a new boundary. */
final class TestSelector {
  /** A boundary that no path can meet would otherwise be tried on all of them. */
  private static final int MAX_ATTEMPTS = 12;

  private static final int MAX_EDGES = 3;

  private final FlatMachine machine;
  private final SmtSolver solver;
  private final Map<Integer, List<Goal>> byStart;
  private final List<List<TestStep>> tests = new ArrayList<>();
  private final Map<Goal, Integer> covered = new HashMap<>();
  private final List<String> purposes = new ArrayList<>();

  /** Each path that a test takes or starts with, and the first such test. */
  private final Map<SymbolicPath, Integer> taken = new LinkedHashMap<>();

  private final Map<Boundary, TestSuite.BoundaryValue> boundaries = new LinkedHashMap<>();
  private final Map<Boundary, Integer> attempts = new HashMap<>();

  TestSelector(FlatMachine machine, SmtSolver solver, List<Goal> goals) {
    this.machine = machine;
    this.solver = solver;
    byStart = goals.stream().collect(Collectors.groupingBy(Goal::start));
  }

  void cover(Goal goal, SymbolicPath path) {
    if (!covered.containsKey(goal)) {
      Optional<List<TestStep>> steps = new TestData(path, solver).steps();
      if (steps.isPresent()) {
        path.steps().forEach(step -> taken.putIfAbsent(step, tests.size()));
        add(steps.get(), "Cover " + goal.describe(machine));
      }
    }
  }

  /** Each ends at its boundary, so that no later guard stands in the way of the value. */
  void addBoundaryTests() {
    for (SymbolicPath path :
        taken.keySet().stream().sorted(Comparator.comparingInt(SymbolicPath::depth)).toList()) {
      for (Boundary boundary : boundariesOf(path)) {
        boundaries.putIfAbsent(
            boundary,
            new TestSuite.BoundaryValue(
                path.edge(), boundary.text(), boundary.side(), List.of(), Optional.empty()));
        if (isMet(boundary)) {
          continue;
        }
        SmtTerm condition = path.bind(boundary.condition());
        if (condition.equals(Constant.TRUE)) {
          meet(boundary, path, operand -> (Constant) path.bind(operand), taken.get(path));
        } else if (!solver.refutes(Lists.concat(path.query(), List.of(condition)))
            && attempts.merge(boundary, 1, Integer::sum) <= MAX_ATTEMPTS) {
          tryBoundary(path, boundary);
        }
      }
    }
  }

  /** Looks a short way for paths to the boundaries that the paths of the goals do not allow. */
  void searchForBoundaries(SearchLimits limits) {
    record Wanted(Boundary boundary, Edge edge) {}
    Map<Goal, Wanted> goals = new LinkedHashMap<>();
    Map<Boundary, Integer> edgesTried = new HashMap<>();
    for (Edge edge : new LinkedHashSet<>(Lists.map(taken.keySet(), SymbolicPath::edge))) {
      for (Boundary boundary : unmet(edge)) {
        Edge narrowed = edge.requiring(-1 - goals.size(), boundary.condition());
        if (!solver.refutes(Lists.map(narrowed.clauses(), Clause::term))
            && edgesTried.merge(boundary, 1, Integer::sum) <= MAX_EDGES) {
          goals.put(
              new Goal(Criterion.TRANSITIONS, edge.source(), List.of(narrowed)),
              new Wanted(boundary, edge));
        }
      }
    }
    ForwardSearch search = new ForwardSearch(machine, solver, List.copyOf(goals.keySet()), limits);
    Function<Set<Goal>, Long> distinct =
        some -> some.stream().map(goal -> goals.get(goal).boundary()).distinct().count();
    long all = distinct.apply(goals.keySet());
    search.findNear(limits, found -> distinct.apply(found) == all);
    goals.forEach(
        (goal, wanted) ->
            search
                .path(goal)
                .filter(path -> unmet(wanted.edge()).contains(wanted.boundary()))
                .ifPresent(path -> tryBoundary(path.endingIn(wanted.edge()), wanted.boundary())));
  }

  /**
   * An edge's boundaries without a test, and then the truth values that none of those with one
   * gives.
   */
  private List<Boundary> unmet(Edge edge) {
    List<Boundary> all = Boundary.of(edge, machine.chart().comparisons());
    // Reals are too dear to search for, as their paths are often non-linear.
    List<Boundary> exact =
        Lists.filter(all, boundary -> !isMet(boundary) && !boundary.comparison().hasRealOperand());
    List<Boundary> given = Lists.map(Lists.filter(all, this::isMet), Boundary::loosened);
    return Lists.union(
        exact,
        Lists.filter(
            Lists.map(exact, Boundary::loosened),
            loose -> !given.contains(loose) && !isMet(loose)));
  }

  private void tryBoundary(SymbolicPath path, Boundary boundary) {
    TestData data = new TestData(path, solver);
    if (data.tryBoundary(path, boundary)) {
      List<Boundary> reached =
          Lists.filter(
              Lists.union(List.of(boundary), boundariesOf(path)),
              other -> !isMet(other) && data.tryBoundary(path, other));
      Optional<List<TestStep>> steps = data.steps();
      if (steps.isPresent()) {
        int test =
            IntStream.range(0, tests.size())
                .filter(i -> Collections.indexOfSubList(tests.get(i), steps.get()) == 0)
                .findFirst()
                .orElse(tests.size());
        reached.forEach(other -> meet(other, path, operand -> data.valueOf(path, operand), test));
        if (test == tests.size()) {
          add(steps.get(), boundary.purpose());
        }
      }
    }
  }

  private List<Boundary> boundariesOf(SymbolicPath path) {
    return Boundary.of(path.edge(), machine.chart().comparisons());
  }

  private boolean isMet(Boundary boundary) {
    return boundaries.containsKey(boundary) && boundaries.get(boundary).test().isPresent();
  }

  private void meet(
      Boundary boundary, SymbolicPath path, Function<SmtTerm, Constant> value, int test) {
    List<Constant> values = Lists.map(boundary.operands(), value);
    boundaries.put(
        boundary,
        new TestSuite.BoundaryValue(
            path.edge(), boundary.text(), boundary.side(), values, Optional.of(test)));
  }

  private void add(List<TestStep> steps, String purpose) {
    List<Edge> edges = Lists.map(steps, TestStep::edge);
    for (int at = 0; at <= edges.size(); at++) {
      int state = at == 0 ? FlatMachine.UNSTARTED : edges.get(at - 1).target();
      for (Goal goal : byStart.getOrDefault(state, List.of())) {
        int end = at + goal.edges().size();
        if (end <= edges.size() && edges.subList(at, end).equals(goal.edges())) {
          covered.putIfAbsent(goal, tests.size());
        }
      }
    }
    tests.add(steps);
    purposes.add(purpose);
  }

  Optional<Integer> testOf(Goal goal) {
    return Optional.ofNullable(covered.get(goal));
  }

  List<List<TestStep>> tests() {
    return tests;
  }

  List<String> purposes() {
    return purposes;
  }

  List<TestSuite.BoundaryValue> boundaries() {
    return List.copyOf(boundaries.values());
  }
}
