package org.tracts.machines.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.SmtTerm;

/** Turns paths into tests, as long as they cover a new goal or a new boundary. */
final class TestSelector {
  /** A boundary that no path can meet would otherwise be tried on all of them. */
  private static final int MAX_ATTEMPTS = 12;

  private final SmtSolver solver;
  private final Map<Integer, List<Goal>> byStart;
  private final List<List<TestStep>> tests = new ArrayList<>();
  private final Map<Goal, Integer> covered = new HashMap<>();
  private final Set<SymbolicPath> taken = new LinkedHashSet<>();
  private final Set<Boundary> met = new HashSet<>();
  private final Map<Boundary, Integer> attempts = new HashMap<>();

  TestSelector(SmtSolver solver, List<Goal> goals) {
    this.solver = solver;
    byStart = goals.stream().collect(Collectors.groupingBy(Goal::start));
  }

  void cover(Goal goal, SymbolicPath path) {
    if (!covered.containsKey(goal)) {
      Optional<List<TestStep>> steps = new TestData(path, solver).steps();
      if (steps.isPresent()) {
        add(steps.get());
        taken.addAll(path.steps());
      }
    }
  }

  /** Each ends at its boundary, so that no later guard stands in the way of the value. */
  void addBoundaryTests() {
    for (SymbolicPath path :
        taken.stream().sorted(Comparator.comparingInt(SymbolicPath::depth)).toList()) {
      for (Boundary boundary : Boundary.of(path.edge())) {
        SmtTerm condition = path.bind(boundary.condition());
        if (condition.equals(Constant.TRUE)) {
          met.add(boundary);
        } else if (!met.contains(boundary)
            && !solver.refutes(Lists.concat(path.query(), List.of(condition)))
            && attempts.merge(boundary, 1, Integer::sum) <= MAX_ATTEMPTS) {
          tryBoundary(path, boundary);
        }
      }
    }
  }

  private void tryBoundary(SymbolicPath path, Boundary boundary) {
    TestData data = new TestData(path, solver);
    if (data.tryBoundary(path, boundary)) {
      List<Boundary> reached =
          Lists.filter(
              Boundary.of(path.edge()),
              other -> !met.contains(other) && data.tryBoundary(path, other));
      Optional<List<TestStep>> steps = data.steps();
      if (steps.isPresent()) {
        met.addAll(reached);
        if (tests.stream().noneMatch(test -> Collections.indexOfSubList(test, steps.get()) == 0)) {
          add(steps.get());
        }
      }
    }
  }

  private void add(List<TestStep> steps) {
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
  }

  Optional<Integer> testOf(Goal goal) {
    return Optional.ofNullable(covered.get(goal));
  }

  List<List<TestStep>> tests() {
    return tests;
  }

  int boundaries() {
    return met.size();
  }
}
