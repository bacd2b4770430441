package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.input.Position;
import org.tracts.input.Words;

/**
 * A state or pseudostate, or the machine itself as the root of them all. A submachine has its own
 * vertices in each state that uses it. Nothing changes a vertex once the machine is read.
 */
public final class Vertex {
  public enum Kind {
    MACHINE,
    STATE,
    FINAL_STATE,
    INITIAL,
    CHOICE,
    JUNCTION,
    FORK,
    JOIN,
    ENTRY_POINT,
    EXIT_POINT,
    SHALLOW_HISTORY,
    DEEP_HISTORY,
    TERMINATE
  }

  /** A state's invariants, entry and exit behaviours, and deferred events. */
  public record Behaviors(
      List<Condition> invariants, Effect entry, Effect exit, List<Event> deferred) {}

  private final int id;
  private final Kind kind;
  private final String name;
  private final Position position;
  private final Vertex parent;
  private final Region region;
  private final List<Region> regions = new ArrayList<>();
  private final List<Transition> outgoing = new ArrayList<>();
  private final List<Transition> incoming = new ArrayList<>();
  private final Set<Transition> leftOut = Collections.newSetFromMap(new IdentityHashMap<>());
  private Behaviors behaviors = new Behaviors(List.of(), Effect.NONE, Effect.NONE, List.of());
  private boolean opaque;

  Vertex(int id, Kind kind, String name, Position position, Vertex parent, Region region) {
    this.id = id;
    this.kind = kind;
    this.name = name;
    this.position = position;
    this.parent = parent;
    this.region = region;
  }

  public static Vertex machine(String name, Position position) {
    return new Vertex(0, Kind.MACHINE, name, position, null, null);
  }

  public Region addRegion(String regionName, Position where) {
    Region added = new Region(this, regionName, where);
    regions.add(added);
    return added;
  }

  /** An entry or exit point on this state's border. */
  public Vertex addPoint(int pointId, Kind pointKind, String pointName, Position where) {
    return new Vertex(pointId, pointKind, pointName, where, this, null);
  }

  public void setBehaviors(Behaviors given) {
    behaviors = given;
  }

  /** Says that the model has more to this state than could be read. */
  public void makeOpaque() {
    opaque = true;
  }

  /** Whether what happens in this state is not known, so that no test may enter it. */
  public boolean isOpaque() {
    return opaque;
  }

  public static void connect(Transition transition) {
    transition.source().outgoing.add(transition);
    transition.target().incoming.add(transition);
  }

  /** False if it was left out already. */
  boolean leaveOut(Transition out) {
    return leftOut.add(out);
  }

  boolean leavesOut(Transition out) {
    return leftOut.contains(out);
  }

  /** The place in the file's order, in which a state comes before all that it holds. */
  public int id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  public Position position() {
    return position;
  }

  /** Null for the machine. */
  public Vertex parent() {
    return parent;
  }

  /** Null for the machine, and for entry and exit points. */
  public Region region() {
    return region;
  }

  public List<Region> regions() {
    return Collections.unmodifiableList(regions);
  }

  public List<Transition> outgoing() {
    return Collections.unmodifiableList(outgoing);
  }

  public List<Transition> incoming() {
    return Collections.unmodifiableList(incoming);
  }

  public Behaviors behaviors() {
    return behaviors;
  }

  public boolean isState() {
    return kind == Kind.STATE || kind == Kind.FINAL_STATE;
  }

  public boolean terminates() {
    return kind == Kind.TERMINATE || kind == Kind.EXIT_POINT && !parent.isState();
  }

  public boolean encloses(Vertex inner) {
    return inner.parent != null && (inner.parent == this || encloses(inner.parent));
  }

  /** Whether the two lie in different regions of the innermost state that holds both. */
  public boolean isOrthogonalTo(Vertex other) {
    Vertex around = parent;
    while (!around.encloses(other)) {
      around = around.parent;
    }
    return !around.regionAround(this).equals(around.regionAround(other));
  }

  /** The region of this state in which a vertex lies, at any depth. */
  public Optional<Region> regionAround(Vertex inner) {
    if (inner.parent == null) {
      return Optional.empty();
    }
    return inner.parent == this ? Optional.ofNullable(inner.region) : regionAround(inner.parent);
  }

  /**
   * A fork, a join with several exits and no guard, or an entry point with a transition without a
   * guard into each of several regions.
   */
  public boolean forks() {
    boolean unguarded = outgoing.stream().allMatch(out -> out.guard().equals(Condition.NONE));
    return kind == Kind.FORK
        || kind == Kind.JOIN && unguarded && outgoing.size() > 1
        || kind == Kind.ENTRY_POINT
            && unguarded
            && inDistinctRegions(outgoing.stream().map(Transition::target).toList());
  }

  /** A join, or an exit point with a completion transition from each of several regions. */
  public boolean joins() {
    return kind == Kind.JOIN
        || kind == Kind.EXIT_POINT
            && incoming.stream().allMatch(Transition::isBareCompletion)
            && inDistinctRegions(incoming.stream().map(Transition::source).toList());
  }

  private boolean inDistinctRegions(List<Vertex> ends) {
    return ends.size() > 1
        && ends.stream().map(parent::regionAround).distinct().count() == ends.size();
  }

  @Override
  public String toString() {
    String word = Words.of(kind).replace('-', ' ') + (kind == Kind.INITIAL ? " state" : "");
    return name.isEmpty() ? "the " + word + " in " + parent : word + " '" + name + "'";
  }
}
