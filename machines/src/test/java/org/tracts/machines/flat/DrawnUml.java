package org.tracts.machines.flat;

import static org.tracts.machines.Uml.attribute;
import static org.tracts.machines.Uml.does;
import static org.tracts.machines.Uml.finalState;
import static org.tracts.machines.Uml.go;
import static org.tracts.machines.Uml.guard;
import static org.tracts.machines.Uml.machine;
import static org.tracts.machines.Uml.model;
import static org.tracts.machines.Uml.on;
import static org.tracts.machines.Uml.pseudo;
import static org.tracts.machines.Uml.region;
import static org.tracts.machines.Uml.signals;
import static org.tracts.machines.Uml.state;
import static org.tracts.machines.Uml.transition;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A drawn machine in UML. Every behaviour adds its weight to a sum, and effects turn a flag. */
final class DrawnUml {
  private final Drawn drawn;
  private final Map<Drawn.Area, String> pseudostates = new HashMap<>();
  private final Map<Drawn.Node, String> points = new HashMap<>();

  private DrawnUml(Drawn drawn) {
    this.drawn = drawn;
  }

  static String of(Drawn drawn) {
    DrawnUml uml = new DrawnUml(drawn);
    String transitions =
        drawn.compounds.stream().map(uml::transitions).collect(Collectors.joining());
    return model(
        signals("a b c"),
        attribute("total", "Integer", "0"),
        attribute("flag", "Boolean", "false"),
        machine("Drawn", uml.area(drawn.top, transitions)));
  }

  private String area(Drawn.Area area, String transitions) {
    return region(
        area.nodes.get(0).name,
        area.nodes.stream().map(this::node).collect(Collectors.joining()),
        finalState(area.end.name),
        area.history.equals("none") ? "" : pseudo(area.history + "History", "H" + area.end.name),
        pseudostates.getOrDefault(area, ""),
        transitions);
  }

  private String node(Drawn.Node node) {
    return state(
        node.name,
        does("entry", add(node.weight)),
        does("exit", add(7 * node.weight)),
        points.getOrDefault(node, ""),
        node.areas.stream().map(inner -> area(inner, "")).collect(Collectors.joining()));
  }

  private static String add(int weight) {
    return "total = total@pre + " + weight;
  }

  private String transitions(Drawn.Compound compound) {
    String from = compound.source().name;
    String to = compound.target().name;
    String via = "P" + drawn.compounds.indexOf(compound);
    String label =
        (compound.trigger().equals("completion") ? "" : on(compound.trigger()))
            + (compound.guard().equals("always")
                ? ""
                : guard(compound.guard().equals("flag") ? "flag" : "java:named"))
            + does("effect", add(compound.weight()) + " and flag = not flag@pre");
    String vertex = pseudo(compound.via(), via);
    switch (compound.via()) {
      case "choice", "junction", "join", "terminate" ->
          pseudostates.merge(compound.source().area, vertex, String::concat);
      case "fork" -> pseudostates.merge(compound.target().area, vertex, String::concat);
      case "entryPoint" -> points.merge(compound.target().area.owner, vertex, String::concat);
      case "exitPoint" -> points.merge(compound.source().area.owner, vertex, String::concat);
      default -> {}
    }
    return switch (compound.via()) {
      case "local" -> transition("local", from, to, label);
      case "internal" -> transition("internal", from, from, label);
      case "choice", "junction" ->
          go(from, via, label)
              + go(via, to, guard("flag"))
              + go(via, compound.other().name, guard("else"));
      case "history" -> go(from, "H" + compound.target().area.end.name, label);
      case "entryPoint", "exitPoint" -> go(from, via, label) + go(via, to);
      case "fork" ->
          go(from, via, label)
              + compound.target().lasts().stream()
                  .map(last -> go(via, last.name))
                  .collect(Collectors.joining());
      case "join" ->
          compound.source().lasts().stream()
                  .map(last -> go(last.name, via))
                  .collect(Collectors.joining())
              + go(via, to, label);
      case "finalState" -> go(from, compound.source().area.end.name, label);
      case "terminate" -> go(from, via, label);
      default -> go(from, to, label);
    };
  }
}
