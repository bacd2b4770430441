package org.tracts.machines.flat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;

/** A machine that the sampler drew, as plain objects. */
final class Drawn {
  static final class Area {
    final List<Node> nodes = new ArrayList<>();
    Node owner;
    String history;
    Node end;

    Node last() {
      return nodes.get(nodes.size() - 1);
    }
  }

  static final class Node {
    final List<Area> areas = new ArrayList<>();
    final List<Compound> compounds = new ArrayList<>();
    String name;
    Area area;
    int weight;

    boolean isIn(Area outer) {
      return area == outer || area.owner != null && area.owner.isIn(outer);
    }

    boolean isIn(Node outer) {
      return outer.areas.stream().anyMatch(this::isIn);
    }

    List<Node> lasts() {
      return areas.stream().map(Area::last).toList();
    }
  }

  /** A compound transition, which may pass through a pseudostate. */
  record Compound(
      Node source, Node target, Node other, String trigger, String guard, String via, int weight) {}

  final Area top;
  final List<Compound> compounds = new ArrayList<>();
  private final Map<EObject, Node> nodes = new LinkedHashMap<>();
  private final Random weights = new Random(1);
  private int areas;

  Drawn(EObject machine) {
    top = area(all(machine, "top").get(0), null);
    nodes.forEach((state, node) -> all(state, "arrows").forEach(compound -> add(node, compound)));
  }

  private Area area(EObject region, Node owner) {
    Area area = new Area();
    area.owner = owner;
    area.history = text(region, "history");
    area.end = node("F" + areas++, area);
    for (EObject state : all(region, "states")) {
      Node node = node("S" + nodes.size(), area);
      nodes.put(state, node);
      area.nodes.add(node);
      all(state, "regions").forEach(inner -> node.areas.add(area(inner, node)));
    }
    return area;
  }

  private Node node(String name, Area area) {
    Node node = new Node();
    node.name = name;
    node.area = area;
    node.weight = 1 + weights.nextInt(100_000);
    return node;
  }

  /** A route leads to the next state that suits it, or else becomes a plain transition. */
  private void add(Node source, EObject drawn) {
    String trigger = text(drawn, "trigger");
    String route = text(drawn, "via");
    List<Node> targets = new ArrayList<>(nodes.values());
    Collections.rotate(targets, -targets.indexOf(nodes.get(all(drawn, "target").get(0))));
    Optional<Node> suited =
        targets.stream().filter(node -> suits(route, source, node, trigger)).findFirst();
    Node target = suited.orElse(targets.get(0));
    String via = suited.isPresent() ? route : "plain";
    Compound compound =
        new Compound(
            source,
            target,
            nodes.get(all(drawn, "other").get(0)),
            trigger,
            text(drawn, "guard"),
            via,
            1 + weights.nextInt(100_000));
    source.compounds.add(compound);
    compounds.add(compound);
  }

  private static boolean suits(String via, Node source, Node target, String trigger) {
    return switch (via) {
      case "local" -> target.isIn(source);
      case "history" -> !target.area.history.equals("none");
      case "entryPoint" -> target.area.owner != null && !source.isIn(target.area.owner);
      case "exitPoint" -> source.area.owner != null && !target.isIn(source.area.owner);
      case "fork" -> target.areas.size() == 2;
      case "join" ->
          trigger.equals("completion")
              && source.areas.size() == 2
              && source.lasts().stream().allMatch(last -> last.areas.isEmpty());
      case "finalState", "terminate" -> source.area.owner != null;
      default -> true;
    };
  }

  boolean hasJoin() {
    return compounds.stream().anyMatch(compound -> compound.via().equals("join"));
  }

  private static String text(EObject object, String feature) {
    return object.eGet(object.eClass().getEStructuralFeature(feature)).toString();
  }

  private static List<EObject> all(EObject object, String name) {
    EStructuralFeature feature = object.eClass().getEStructuralFeature(name);
    List<?> values =
        feature.isMany() ? (List<?>) object.eGet(feature) : List.of(object.eGet(feature));
    return values.stream().map(EObject.class::cast).toList();
  }
}
