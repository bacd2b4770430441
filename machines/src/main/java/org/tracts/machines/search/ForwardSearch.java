package org.tracts.machines.search;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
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
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.machines.flat.Edge;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.solver.SmtResult;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.term.SmtTerm;

/**
 * Grows walks from the start, one solved step at a time, until every goal has one. Walks to a new
 * state or to new known data go first, so that a counter is not buried under symbolic variations.
 */
final class ForwardSearch {
  private static final int WALKS_BEFORE_REFUTING = 100;

  private record Waiting(SymbolicPath walk, int familiarity, int order) {}

  private record Place<T>(int state, T data) {}

  private record Extension(SymbolicPath from, Edge edge) {}

  /** A step's feasibility, with its walk. */
  private record Tried(SymbolicPath walk, Optional<SmtResult> failure) {}

  private final FlatMachine machine;
  private final SmtSolver solver;
  private final int maxDepth;
  private final Map<Integer, Set<Goal>> pending = new TreeMap<>();
  private final Map<Goal, SymbolicPath> found = new HashMap<>();
  private final Set<Goal> doubted = new HashSet<>();
  private final Set<Integer> unexplored = new HashSet<>();
  private final Map<Extension, Tried> tried = new HashMap<>();
  private final Map<Place<List<SmtTerm>>, Integer> leastDepth = new HashMap<>();
  private final Map<Place<List<Optional<SmtTerm>>>, Integer> arrivals = new HashMap<>();
  private final Set<Integer> visited = new HashSet<>();
  private final Queue<Waiting> frontier =
      new PriorityQueue<>(
          Comparator.comparingInt(Waiting::familiarity).thenComparingInt(Waiting::order));
  private Set<Integer> useful;
  private int queued;
  private int revisits;

  ForwardSearch(FlatMachine machine, SmtSolver solver, List<Goal> goals, SearchLimits effort) {
    this.machine = machine;
    this.solver = solver;
    maxDepth = effort.depth();
    goals.forEach(
        goal -> pending.computeIfAbsent(goal.start(), state -> new LinkedHashSet<>()).add(goal));
    offer(new SymbolicPath(machine, FlatMachine.UNSTARTED, List.of()));
    explore(Math.min(WALKS_BEFORE_REFUTING, effort.paths()));
    if (!frontier.isEmpty()) {
      if (machine.truncated().isEmpty()) {
        BackwardSearch refutation = new BackwardSearch(machine, solver);
        pending.values().forEach(left -> left.removeIf(refutation::refutes));
      }
      explore(effort.paths());
    }
    frontier.forEach(waiting -> unexplored.add(waiting.walk().state()));
    closure(unexplored, state -> machine.from(state).stream().map(Edge::target))
        .forEach(state -> doubted.addAll(pending.getOrDefault(state, Set.of())));
  }

  Optional<SymbolicPath> walk(Goal goal) {
    return Optional.ofNullable(found.get(goal));
  }

  boolean isRefuted(Goal goal) {
    boolean open = pending.get(goal.start()).contains(goal);
    return !found.containsKey(goal) && !(open && doubted.contains(goal));
  }

  private void explore(int maxRevisits) {
    findUseful();
    while (!frontier.isEmpty() && revisits < maxRevisits) {
      SymbolicPath walk = frontier.remove().walk();
      if (!useful.contains(walk.state())) {
        continue;
      }
      revisits += visited.add(walk.state()) ? 0 : 1;
      Set<Goal> here = pending.getOrDefault(walk.state(), new HashSet<>());
      if (here.removeIf(goal -> cover(walk, goal)) && here.isEmpty()) {
        findUseful();
      }
      if (machine.truncated().contains(walk.state())) {
        unexplored.add(FlatMachine.UNSTARTED);
      }
      if (walk.depth() < maxDepth) {
        machine.from(walk.state()).stream()
            .filter(edge -> useful.contains(edge.target()))
            .forEach(edge -> grow(walk, edge));
      }
    }
  }

  private void grow(SymbolicPath walk, Edge edge) {
    Tried next = extend(walk, edge);
    if (next.failure().isEmpty()) {
      offer(next.walk());
    } else if (next.failure().get() == SmtResult.None.UNKNOWN) {
      unexplored.add(edge.target());
    }
  }

  private void offer(SymbolicPath walk) {
    Place<List<SmtTerm>> place = new Place<>(walk.state(), walk.data());
    if (!walk.isRepeat() && walk.depth() < leastDepth.getOrDefault(place, Integer.MAX_VALUE)) {
      leastDepth.put(place, walk.depth());
      frontier.add(
          new Waiting(
              walk,
              arrivals.merge(new Place<>(walk.state(), walk.knownData()), 1, Integer::sum),
              queued++));
    }
  }

  private boolean cover(SymbolicPath start, Goal goal) {
    SymbolicPath walk = start;
    for (Edge edge : goal.edges()) {
      Tried next = extend(walk, edge);
      if (next.failure().isPresent()) {
        if (next.failure().get() == SmtResult.None.UNKNOWN) {
          doubted.add(goal);
        }
        return false;
      }
      walk = next.walk();
    }
    found.put(goal, walk);
    return true;
  }

  private Tried extend(SymbolicPath from, Edge edge) {
    return tried.computeIfAbsent(
        new Extension(from, edge),
        key -> {
          SymbolicPath walk = new SymbolicPath(from, edge);
          SmtResult answer = solver.solve(walk.question());
          if (answer instanceof SmtResult.Values
              && TestData.mayFail(walk)
              && new TestData(walk, solver).steps().isEmpty()) {
            answer = SmtResult.None.UNKNOWN;
          }
          return new Tried(walk, Optional.of(answer).filter(SmtResult.None.class::isInstance));
        });
  }

  private void findUseful() {
    List<Integer> starts =
        pending.keySet().stream().filter(state -> !pending.get(state).isEmpty()).toList();
    useful = closure(starts, state -> machine.into(state).stream().map(Edge::source));
  }

  private static Set<Integer> closure(
      Collection<Integer> starts, Function<Integer, Stream<Integer>> next) {
    Set<Integer> reached = new HashSet<>(starts);
    Deque<Integer> open = new ArrayDeque<>(starts);
    while (!open.isEmpty()) {
      next.apply(open.pop()).filter(reached::add).forEach(open::push);
    }
    return reached;
  }
}
