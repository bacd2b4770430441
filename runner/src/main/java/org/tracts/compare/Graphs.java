package org.tracts.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** Turns two models into graphs that are isomorphic exactly if the models are the same. */
final class Graphs {
  /** An object's class and its features' entries, with no word of where its links lead. */
  private record Look(EClass type, List<List<Entry>> features) {}

  /**
   * {@code rank} is the position in an ordered feature, and else counts the links to one object.
   */
  private record Label(EStructuralFeature feature, int rank) {}

  private final Palette<Look> looks = new Palette<>();
  private final Palette<Label> labels = new Palette<>();
  private final Map<EClass, List<EStructuralFeature>> stored = new HashMap<>();

  private Graphs() {}

  static Pair of(Model left, Model right) {
    Graphs graphs = new Graphs();
    return new Pair(graphs.graph(left), graphs.graph(right));
  }

  private ModelGraph graph(Model model) {
    int[] colours = new int[model.objects().size()];
    List<ModelGraph.Edge> edges = new ArrayList<>();
    for (EObject object : model.objects()) {
      int node = model.indexOf(object);
      List<List<Entry>> features = new ArrayList<>();
      for (EStructuralFeature feature : stored.computeIfAbsent(object.eClass(), Features::stored)) {
        List<Entry> entries = Entry.of(model, object, feature);
        Map<Integer, Integer> repeats = new HashMap<>();
        for (int i = 0; i < entries.size(); i++) {
          int to = entries.get(i).object();
          if (entries.get(i).isLink()) {
            int rank = feature.isOrdered() ? i : repeats.merge(to, 1, Integer::sum);
            edges.add(new ModelGraph.Edge(node, labels.of(new Label(feature, rank)), to));
          }
        }
        features.add(
            Entry.normal(entries.stream().filter(entry -> !entry.isLink()).toList(), feature));
      }
      colours[node] = looks.of(new Look(object.eClass(), features));
    }
    return new ModelGraph(colours, edges);
  }
}
