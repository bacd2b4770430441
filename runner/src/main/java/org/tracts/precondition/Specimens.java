package org.tracts.precondition;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.model.Model;
import org.tracts.ocl.Definitions;

/** The models of a run, by what they showed. */
final class Specimens {
  private static final int SEED_OBJECTS = 200;

  private final Map<Specimen, Observed> observed = new LinkedHashMap<>();

  /** {@code reach} measures the points of a model that came without them. */
  Specimens(List<Observed> models, Function<Model, BitSet> reach, Definitions definitions) {
    for (Observed one : models) {
      BitSet points = one.points().orElseGet(() -> reach.apply(one.model()));
      observed.put(new Specimen(one.model(), points, definitions), one);
    }
  }

  List<Specimen> where(Predicate<Observed> test) {
    return Lists.filter(observed.keySet(), one -> test.test(observed.get(one)));
  }

  List<Specimen> all() {
    return List.copyOf(observed.keySet());
  }

  List<Specimen> showing(String failure) {
    return where(one -> one.failures().contains(failure));
  }

  /** The ids of all their failures, in order. */
  Set<String> failures() {
    return failures(all());
  }

  Set<String> failures(List<Specimen> some) {
    Set<String> ids = new TreeSet<>();
    some.forEach(one -> ids.addAll(observed.get(one).failures()));
    return ids;
  }

  static BitSet reach(List<Specimen> models) {
    BitSet all = new BitSet();
    models.forEach(one -> all.or(one.reached));
    return all;
  }

  /** At most so many, and after the first no more than a search can afford to start from. */
  static List<Specimen> smallest(List<Specimen> models, int most) {
    List<Specimen> chosen = new ArrayList<>();
    int objects = 0;
    for (Specimen one : bySize(models)) {
      objects += one.size();
      if (chosen.isEmpty() || chosen.size() < most && objects <= SEED_OBJECTS) {
        chosen.add(one);
      }
    }
    return chosen;
  }

  /** For each of these points, the smallest of the models that reach it. */
  static List<Specimen> covering(List<Specimen> models, BitSet points) {
    BitSet open = (BitSet) points.clone();
    List<Specimen> cover = new ArrayList<>();
    for (Specimen one : bySize(models)) {
      if (one.reached.intersects(open)) {
        cover.add(one);
        open.andNot(one.reached);
      }
    }
    return cover;
  }

  private static List<Specimen> bySize(List<Specimen> models) {
    return models.stream().sorted(Comparator.comparingInt(Specimen::size)).toList();
  }
}
