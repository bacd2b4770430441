package org.tracts.machines.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.Position;

/** A region of a state. At most one of its states is active. */
public final class Region {
  private final Vertex owner;
  private final String name;
  private final Position position;
  private final List<Vertex> vertices = new ArrayList<>();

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
   * Its initial pseudostates that lead somewhere, or else the states that nothing in it leads to.
   */
  public List<Vertex> starts() {
    List<Vertex> initial =
        Lists.filter(
            vertices,
            vertex -> vertex.kind() == Vertex.Kind.INITIAL && !vertex.outgoing().isEmpty());
    return initial.isEmpty() ? Lists.filter(vertices, this::isSource) : initial;
  }

  private boolean isSource(Vertex state) {
    return state.kind() == Vertex.Kind.STATE
        && state.incoming().stream()
            .map(Transition::source)
            .noneMatch(from -> from != state && !state.encloses(from) && encloses(from));
  }

  public boolean encloses(Vertex vertex) {
    return owner.regionAround(vertex).filter(this::equals).isPresent();
  }

  @Override
  public String toString() {
    return (name.isEmpty() ? "the region" : "region '" + name + "'") + " of " + owner;
  }
}
