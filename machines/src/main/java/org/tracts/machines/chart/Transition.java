package org.tracts.machines.chart;

import java.util.List;
import java.util.Optional;
import org.tracts.input.Position;

/** A UML transition. An {@code else} guard is already the negation of its siblings. */
public record Transition(
    Vertex source,
    Vertex target,
    Kind kind,
    List<Event> triggers,
    Condition guard,
    Effect effect,
    Position position) {
  public enum Kind {
    EXTERNAL,
    LOCAL,
    INTERNAL
  }

  /** Whether UML gives it no meaning, so that no test may come to take it. */
  public boolean isLeftOut() {
    return source.leavesOut(this);
  }

  public boolean isBareCompletion() {
    return source.isState() && triggers.isEmpty() && guard.equals(Condition.NONE);
  }

  /** The region whose active state this transition exits, if there is one. */
  public Optional<Region> scope() {
    if (kind == Kind.INTERNAL) {
      return Optional.empty();
    }
    Vertex from = source.region() == null ? source.parent() : source;
    Vertex to = target.region() == null ? target.parent() : target;
    if ((kind == Kind.LOCAL || source.kind() == Vertex.Kind.ENTRY_POINT) && from.encloses(target)) {
      return from.regionAround(target);
    }
    if ((kind == Kind.LOCAL || target.kind() == Vertex.Kind.EXIT_POINT) && to.encloses(source)) {
      return to.regionAround(source);
    }
    for (Vertex around = from; around.parent() != null; around = around.parent()) {
      if (around.region().encloses(to)) {
        return Optional.of(around.region());
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return "the transition from " + source + " to " + target;
  }
}
