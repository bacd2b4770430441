package org.tracts.machines.search;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.graph.Reachability;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtResult;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.SmtTerm;

/**
 * Symbolic execution from the start, one step at a time, until every goal has a feasible path.
 * Paths to a new state or to new concrete data go first, so that a counter advances before symbolic
 * variants are explored.
 */
final class ForwardSearch {
  private static final int REVISITS_BEFORE_REFUTING = 100;
  private static final int REVISITS_NEAR = 30;

  private record Queued(SymbolicPath path, int visits, int order) {}

  private record SearchNode<T>(int state, T data) {}

  private record Extension(SymbolicPath from, Edge edge) {}

  /** A step's feasibility, with its path. */
  private record Extended(SymbolicPath path, Optional<SmtResult> failure) {}

  private final FlatMachine machine;
  private final SmtSolver solver;
  private final int maxDepth;
  private final Map<Integer, Set<Goal>> pending = new TreeMap<>();
  private final Map<Goal, SymbolicPath> found = new HashMap<>();
  private final Set<Goal> undecided = new HashSet<>();
  private final Set<Integer> unexplored = new HashSet<>();
  private final Map<Extension, Extended> tried = new HashMap<>();
  private final Map<SearchNode<List<SmtTerm>>, Integer> leastDepth = new HashMap<>();
  private final Map<SearchNode<List<Optional<SmtTerm>>>, Integer> arrivals = new HashMap<>();
  private final Set<Integer> visited = new HashSet<>();
  private final Queue<Queued> frontier =
      new PriorityQueue<>(Comparator.comparingInt(Queued::visits).thenComparingInt(Queued::order));
  private final UnreachableReasons reasons;
  private final Set<Goal> refutedBackwards = new HashSet<>();
  private BackwardSearch backward;
  private Set<Integer> useful;
  private int queued;
  private int revisits;

  ForwardSearch(FlatMachine machine, SmtSolver solver, List<Goal> goals, SearchLimits limits) {
    this.machine = machine;
    this.solver = solver;
    maxDepth = limits.depth();
    reasons = new UnreachableReasons(machine, solver);
    goals.forEach(
        goal -> pending.computeIfAbsent(goal.start(), state -> new LinkedHashSet<>()).add(goal));
    offer(new SymbolicPath(machine, FlatMachine.UNSTARTED, List.of()));
  }

  /** Looks a short way, and no further once {@code enough} is found. It decides no other goal. */
  void findNear(SearchLimits limits, Predicate<Set<Goal>> enough) {
    explore(Math.min(REVISITS_NEAR, limits.paths()), enough);
  }

  /** Finds a path for each goal, or refutes it, as far as the limits allow. */
  void decide(SearchLimits limits) {
    explore(Math.min(REVISITS_BEFORE_REFUTING, limits.paths()), goals -> false);
    if (!frontier.isEmpty()) {
      if (machine.truncated().isEmpty()) {
        backward = new BackwardSearch(machine, solver);
        for (Set<Goal> left : pending.values()) {
          refutedBackwards.addAll(
              Lists.filter(left, goal -> backward.refutes(goal.start(), goal.edges())));
          left.removeIf(refutedBackwards::contains);
        }
      }
      explore(limits.paths(), goals -> false);
    }
    frontier.forEach(entry -> unexplored.add(entry.path().state()));
    Reachability.from(unexplored, state -> machine.from(state).stream().map(Edge::target))
        .forEach(state -> undecided.addAll(pending.getOrDefault(state, Set.of())));
  }

  Optional<SymbolicPath> path(Goal goal) {
    return Optional.ofNullable(found.get(goal));
  }

  boolean isRefuted(Goal goal) {
    boolean open = pending.get(goal.start()).contains(goal);
    return !found.containsKey(goal) && !(open && undecided.contains(goal));
  }

  /** Why a refuted goal is unreachable. */
  String reason(Goal goal) {
    return refutedBackwards.contains(goal)
        ? reasons.atAnyDepth(goal, backward)
        : reasons.within(goal, maxDepth);
  }

  private void explore(int maxRevisits, Predicate<Set<Goal>> enough) {
    findUseful();
    while (!frontier.isEmpty() && revisits < maxRevisits && !enough.test(found.keySet())) {
      SymbolicPath path = frontier.remove().path();
      if (!useful.contains(path.state())) {
        continue;
      }
      revisits += visited.add(path.state()) ? 0 : 1;
      Set<Goal> here = pending.getOrDefault(path.state(), new HashSet<>());
      if (here.removeIf(goal -> cover(path, goal)) && here.isEmpty()) {
        findUseful();
      }
      if (machine.truncated().contains(path.state())) {
        unexplored.add(FlatMachine.UNSTARTED);
      }
      if (path.depth() < maxDepth) {
        machine.from(path.state()).stream()
            .filter(edge -> useful.contains(edge.target()))
            .forEach(edge -> grow(path, edge));
      }
    }
  }

  private void grow(SymbolicPath path, Edge edge) {
    Extended next = extend(path, edge);
    if (next.failure().isEmpty()) {
      offer(next.path());
    } else if (next.failure().get() == SmtResult.None.UNKNOWN) {
      unexplored.add(edge.target());
    }
  }

  private void offer(SymbolicPath path) {
    SearchNode<List<SmtTerm>> node = new SearchNode<>(path.state(), path.data());
    if (!path.isRepeat() && path.depth() < leastDepth.getOrDefault(node, Integer.MAX_VALUE)) {
      leastDepth.put(node, path.depth());
      int visits =
          arrivals.merge(new SearchNode<>(path.state(), path.knownData()), 1, Integer::sum);
      frontier.add(new Queued(path, visits, queued++));
    }
  }

  private boolean cover(SymbolicPath start, Goal goal) {
    SymbolicPath path = start;
    for (Edge edge : goal.edges()) {
      Extended next = extend(path, edge);
      if (next.failure().isPresent()) {
        if (next.failure().get() == SmtResult.None.UNKNOWN) {
          undecided.add(goal);
        } else {
          reasons.failed(goal, path, path.depth() - start.depth());
        }
        return false;
      }
      path = next.path();
    }
    found.put(goal, path);
    return true;
  }

  private Extended extend(SymbolicPath from, Edge edge) {
    return tried.computeIfAbsent(
        new Extension(from, edge),
        key -> {
          SymbolicPath path = new SymbolicPath(from, edge);
          SmtResult answer = solver.solve(path.query());
          if (answer instanceof SmtResult.Values
              && TestData.mayFail(path)
              && new TestData(path, solver).steps().isEmpty()) {
            answer = SmtResult.None.UNKNOWN;
          }
          return new Extended(path, Optional.of(answer).filter(SmtResult.None.class::isInstance));
        });
  }

  private void findUseful() {
    List<Integer> starts =
        pending.keySet().stream().filter(state -> !pending.get(state).isEmpty()).toList();
    useful = Reachability.from(starts, state -> machine.into(state).stream().map(Edge::source));
  }
}
