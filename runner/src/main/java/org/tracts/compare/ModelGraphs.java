package org.tracts.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.graph.Graph;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.tract.IgnoredParts;

/** Turns models into graphs that are isomorphic exactly if the models are the same. */
final class ModelGraphs {
  /** An object's class and its features' values, without its links. */
  private record Colour(EClass type, List<List<FeatureValue>> features) {}

  /**
   * {@code rank} is the position in an ordered feature, and else counts the links to one object.
   */
  private record Label(EStructuralFeature feature, int rank) {}

  private final Map<Colour, Integer> colours = new HashMap<>();
  private final Map<Label, Integer> labels = new HashMap<>();
  private final Map<EClass, List<EStructuralFeature>> stored = new HashMap<>();

  private final IgnoredParts ignored;

  ModelGraphs(IgnoredParts ignored) {
    this.ignored = ignored;
  }

  Graph graph(Model model) {
    Graph graph = new Graph();
    for (EObject object : model.objects()) {
      int node = model.indexOf(object);
      List<List<FeatureValue>> features = new ArrayList<>();
      for (EStructuralFeature feature : stored.computeIfAbsent(object.eClass(), Features::stored)) {
        List<FeatureValue> entries = FeatureValue.of(model, object, feature, ignored);
        Map<Integer, Integer> repeats = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
          int to = entries.get(i).object();
          if (entries.get(i).isLink()) {
            int rank = feature.isOrdered() ? i : repeats.merge(to, 1, Integer::sum);
            graph.edge(
                node, labels.computeIfAbsent(new Label(feature, rank), key -> labels.size()), to);
          }
        }
        features.add(FeatureValue.normal(Lists.filter(entries, entry -> !entry.isLink()), feature));
      }
      graph.vertex(
          colours.computeIfAbsent(new Colour(object.eClass(), features), key -> colours.size()));
    }
    return graph;
  }
}
