package org.tracts.machines.uml;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.graph.Reachability;
import org.tracts.machines.chart.Vertex;
import org.tracts.machines.uml.ExpandedMachine.TransitionCopy;

/**
 * Recognises a machine whose events are only labels: it has no trigger at all, and could not run if
 * its transitions fired on completion.
 */
final class SketchedMachine {
  private SketchedMachine() {}

  /** The transitions that are read as waiting for an event. None if the machine is no sketch. */
  static Set<TransitionCopy> waiting(List<TransitionCopy> all) {
    if (all.stream().anyMatch(copy -> !copy.triggers().isEmpty())) {
      return Set.of();
    }
    Map<Vertex, List<TransitionCopy>> outgoing = Lists.groupBy(all, TransitionCopy::source);
    List<TransitionCopy> bare =
        Lists.filter(
            all,
            copy ->
                copy.source().isState()
                    && !copy.hasGuard()
                    && copy.target().kind() != Vertex.Kind.JOIN);
    boolean sketch =
        bare.stream()
            .anyMatch(copy -> outgoing.get(copy.source()).size() > 1 || isOnLoop(copy, outgoing));
    return sketch ? Set.copyOf(bare) : Set.of();
  }

  /** Whether the machine can come back to it past no guard. */
  private static boolean isOnLoop(TransitionCopy copy, Map<Vertex, List<TransitionCopy>> outgoing) {
    return !copy.dangling()
        && Reachability.from(
                List.of(copy.target()),
                vertex -> {
                  List<TransitionCopy> onward = outgoing.getOrDefault(vertex, List.of());
                  return onward.stream().anyMatch(TransitionCopy::hasGuard)
                      ? Stream.empty()
                      : onward.stream().map(TransitionCopy::target);
                })
            .contains(copy.source());
  }
}
