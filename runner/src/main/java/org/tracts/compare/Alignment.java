package org.tracts.compare;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.graph.Graph;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.tract.IgnoredParts;

/**
 * Pairs the objects of two models that differ, each with the one of its class that it resembles
 * most. This is a guess, which decides how a difference is told and never whether there is one.
 */
final class Alignment {
  private static final int MAX_ROUNDS = 8;

  private record Colouring(int[] left, int[] right) {}

  private final Model left;
  private final Model right;
  private final IgnoredParts ignored;

  /** Colourings, from the one that sees furthest to the one that sees only an object's values. */
  private final Deque<Colouring> views = new ArrayDeque<>();

  private final int[] toRight;
  private final int[] toLeft;
  private final Queue<EObject> unvisited = new ArrayDeque<>();

  /** {@code both} is the graph of the left model beside that of the right one. */
  Alignment(Model left, Model right, Graph both, IgnoredParts ignored) {
    this.ignored = ignored;
    this.left = left;
    this.right = right;
    toRight = new int[left.objects().size()];
    toLeft = new int[right.objects().size()];
    Arrays.fill(toRight, -1);
    Arrays.fill(toLeft, -1);
    both.refinements().limit(MAX_ROUNDS).map(this::split).forEachOrdered(views::push);
    pairAll(left.roots(), right.roots());
    descend();
    // What is left has moved to another container, or has no partner.
    pairAll(left.objects(), right.objects());
  }

  /** The index of the partner of an object of the left model, or -1. */
  int toRight(int index) {
    return toRight[index];
  }

  int toLeft(int index) {
    return toLeft[index];
  }

  private Colouring split(int[] both) {
    int at = toRight.length;
    return new Colouring(Arrays.copyOf(both, at), Arrays.copyOfRange(both, at, both.length));
  }

  private void descend() {
    while (!unvisited.isEmpty()) {
      EObject object = unvisited.remove();
      EObject partner = right.objects().get(toRight[left.indexOf(object)]);
      pairAll(object.eContents(), partner.eContents());
    }
  }

  private void pairAll(List<EObject> lefts, List<EObject> rights) {
    for (Colouring view : views) {
      Map<Integer, Queue<EObject>> byColour = new HashMap<>();
      for (EObject object : free(rights, right, toLeft)) {
        int colour = view.right()[right.indexOf(object)];
        byColour.computeIfAbsent(colour, key -> new ArrayDeque<>()).add(object);
      }
      for (EObject object : free(lefts, left, toRight)) {
        Queue<EObject> alike =
            byColour.getOrDefault(view.left()[left.indexOf(object)], new ArrayDeque<>());
        while (!alike.isEmpty() && toRight[left.indexOf(object)] < 0) {
          EObject partner = alike.remove();
          if (toLeft[right.indexOf(partner)] < 0) {
            pairWithLinked(object, partner);
          }
        }
      }
    }
    Map<EObject, List<List<FeatureValue>>> rest = new LinkedHashMap<>();
    free(rights, right, toLeft)
        .forEach(other -> rest.put(other, outline(right, other, views.peekLast().right())));
    for (EObject object : free(lefts, left, toRight)) {
      List<List<FeatureValue>> outline = outline(left, object, views.peekLast().left());
      Optional<EObject> nearest =
          rest.keySet().stream()
              .filter(other -> other.eClass() == object.eClass())
              .min(Comparator.comparingLong(other -> distance(outline, rest.get(other))));
      nearest.ifPresent(other -> pair(object, other));
      nearest.ifPresent(rest::remove);
    }
  }

  private static List<EObject> free(List<EObject> objects, Model model, int[] partners) {
    return Lists.filter(
        objects, object -> model.indexOf(object) >= 0 && partners[model.indexOf(object)] < 0);
  }

  /**
   * The entries of each feature, where a link counts as the values of the object that it leads to.
   */
  private List<List<FeatureValue>> outline(Model model, EObject object, int[] colours) {
    return Lists.map(
        Features.stored(object.eClass()),
        feature ->
            FeatureValue.normal(
                FeatureValue.of(model, object, feature, ignored, index -> colours[index]),
                feature));
  }

  private static long distance(List<List<FeatureValue>> one, List<List<FeatureValue>> other) {
    return IntStream.range(0, one.size()).filter(i -> !one.get(i).equals(other.get(i))).count();
  }

  /**
   * Of several objects of one colour, those that a pair links to belong together, or their links
   * would seem to differ.
   */
  private void pairWithLinked(EObject first, EObject firstPartner) {
    Colouring view = views.peek();
    pair(first, firstPartner);
    for (Queue<EObject> open = new ArrayDeque<>(List.of(first)); !open.isEmpty(); ) {
      EObject object = open.remove();
      EObject partner = right.objects().get(toRight[left.indexOf(object)]);
      for (EStructuralFeature feature : Features.stored(object.eClass())) {
        List<FeatureValue> mine = FeatureValue.of(left, object, feature, ignored);
        List<FeatureValue> theirs = FeatureValue.of(right, partner, feature, ignored);
        for (int i = 0; i < Math.min(mine.size(), theirs.size()); i++) {
          int from = mine.get(i).object();
          int to = theirs.get(i).object();
          if (from >= 0
              && to >= 0
              && toRight[from] < 0
              && toLeft[to] < 0
              && (feature.isOrdered() || !feature.isMany())
              && view.left()[from] == view.right()[to]) {
            pair(left.objects().get(from), right.objects().get(to));
            open.add(left.objects().get(from));
          }
        }
      }
    }
  }

  private void pair(EObject object, EObject partner) {
    toRight[left.indexOf(object)] = right.indexOf(partner);
    toLeft[right.indexOf(partner)] = left.indexOf(object);
    unvisited.add(object);
  }
}
