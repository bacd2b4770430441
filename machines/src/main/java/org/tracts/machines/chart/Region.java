package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.Position;

/** A region of a state. At most one of its states is active. */
public final class Region {
  private final Vertex owner;
  private final String name;
  private final Position position;
  private final List<Vertex> vertices = new ArrayList<>();
  private boolean enteredFromNowhere;

  Region(Vertex owner, String name, Position position) {
    this.owner = owner;
    this.name = name;
    this.position = position;
  }

  public Vertex add(int id, Vertex.Kind kind, String vertexName, Position where) {
    Vertex vertex = new Vertex(id, kind, vertexName, where, owner, this);
    vertices.add(vertex);
    return vertex;
  }

  /** Says that a transition into it has lost its source, which may have been its initial state. */
  public void enterFromNowhere() {
    enteredFromNowhere = true;
  }

  public String name() {
    return name;
  }

  public Position position() {
    return position;
  }

  public List<Vertex> vertices() {
    return Collections.unmodifiableList(vertices);
  }

  public Optional<Vertex> find(Vertex.Kind kind) {
    return vertices.stream().filter(vertex -> vertex.kind() == kind).findFirst();
  }

  /**
   * Where it may start: its initial pseudostates that lead somewhere, or else its only state, final
   * ones apart, or else the states that lead to another and that none leads to.
   */
  public List<Vertex> starts() {
    List<Vertex> initial =
        Lists.filter(
            vertices,
            vertex -> vertex.kind() == Vertex.Kind.INITIAL && !vertex.outgoing().isEmpty());
    if (!initial.isEmpty()) {
      return initial;
    }
    List<Vertex> states = Lists.filter(vertices, Vertex::isState);
    List<Vertex> lasting =
        Lists.filter(states, state -> states.size() == 1 || state.kind() == Vertex.Kind.STATE);
    if (lasting.size() == 1) {
      return lasting;
    }
    return enteredFromNowhere ? List.of() : Lists.filter(states, this::isSource);
  }

  private boolean isSource(Vertex state) {
    Predicate<Vertex> inside = vertex -> vertex == state || state.encloses(vertex);
    List<Transition> crossing =
        transitions()
            .filter(one -> encloses(one.source()))
            .filter(one -> inside.test(one.source()) != inside.test(one.target()))
            .toList();
    return !crossing.isEmpty() && crossing.stream().allMatch(one -> inside.test(one.source()));
  }

  /** Those that start or end at a vertex in it, at any depth. */
  private Stream<Transition> transitions() {
    return vertices.stream()
        .flatMap(
            vertex ->
                Stream.concat(
                    Lists.concat(vertex.incoming(), vertex.outgoing()).stream(),
                    vertex.regions().stream().flatMap(Region::transitions)));
  }

  public boolean encloses(Vertex vertex) {
    return owner.regionAround(vertex).filter(this::equals).isPresent();
  }

  @Override
  public String toString() {
    return (name.isEmpty() ? "the region" : "region '" + name + "'") + " of " + owner;
  }
}
