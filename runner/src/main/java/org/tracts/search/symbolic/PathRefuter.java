package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tracts.collect.Lists;

/** Finds why no run takes a path: its facts conflict, or no run gets to where it begins. */
final class PathRefuter {
  /**
   * A turn that crashes on every object of some classes.
   *
   * @param survivors what a model may hold if it is to get past this and all earlier turns
   */
  private record Barrier(PathExplorer.Passage passage, String reason, SourceSchema survivors) {}

  private final PathExplorer explorer;
  private final PathProver prover;
  private final Map<Routines.Routine, Boolean> called = new HashMap<>();
  private List<Barrier> barriers;

  PathRefuter(PathExplorer explorer, PathProver prover) {
    this.explorer = explorer;
    this.prover = prover;
  }

  /** The reason, in whole sentences. */
  Optional<String> conflict(ReachCondition path) {
    if (path.origin instanceof PathOrigin.AnyCall any
        && !called.computeIfAbsent(any.routine(), routine -> isCalled(routine, new HashSet<>()))) {
      return Optional.of(any.routine().notCalled());
    }
    return prover.conflict(path).or(() -> barrierBefore(path.origin));
  }

  private boolean isCalled(Routines.Routine routine, Set<Routines.Routine> seen) {
    return seen.add(routine)
        && explorer.unfollowedCalls(routine).stream()
            .anyMatch(
                call ->
                    call.origin instanceof PathOrigin.AnyCall outer
                        ? prover.conflict(call).isEmpty() && isCalled(outer.routine(), seen)
                        : conflict(call).isEmpty());
  }

  private Optional<String> barrierBefore(PathOrigin origin) {
    if (origin instanceof PathOrigin.Turn turn) {
      for (Barrier barrier : barriers()) {
        if (barrier.passage().turn().order() < turn.order()
            && turn.objects().stream().anyMatch(barrier.survivors()::excludes)) {
          return Optional.of(
              "Every model that could reach it crashes earlier, in rule %s. %s"
                  .formatted(barrier.passage().rule().name().text(), barrier.reason()));
        }
      }
    }
    return Optional.empty();
  }

  private List<Barrier> barriers() {
    if (barriers == null) {
      barriers = new ArrayList<>();
      Set<EClass> fatal = new HashSet<>();
      List<PathExplorer.Passage> passages = new ArrayList<>(explorer.passages());
      passages.sort(Comparator.comparingInt(passage -> passage.turn().order()));
      for (PathExplorer.Passage passage : passages) {
        Optional<String> reason = prover.conflict(passage.completed());
        if (reason.isPresent() && fatal.addAll(neverRejected(passage))) {
          barriers.add(new Barrier(passage, reason.get(), explorer.schema.without(fatal)));
        }
      }
    }
    return barriers;
  }

  private List<EClass> neverRejected(PathExplorer.Passage passage) {
    Symbol object = passage.turn().objects().get(0);
    return Lists.filter(
        object.sort.classes(),
        type ->
            passage.rejected().stream()
                .map(path -> path.deciding(Logic.kind(object, Set.of(type)), type::getName))
                .allMatch(path -> prover.conflict(path).isPresent()));
  }
}
