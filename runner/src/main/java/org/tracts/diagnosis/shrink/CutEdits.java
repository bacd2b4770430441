package org.tracts.diagnosis.shrink;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.edit.ModelRepairer;
import org.tracts.judge.StoredValues;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.tract.Tract;

/** The edits that take objects out and mend the rest without a solver, so at any size. */
final class CutEdits {
  /** Deleting what is broken may break more; after so many rounds, little would be left. */
  private static final int ROUNDS = 12;

  /** A neighbourhood is this part of its model, and so many are tried. */
  private static final int NEIGHBOURHOODS = 8;

  private final Tract tract;
  private final MandatoryLinks needs;

  CutEdits(Tract tract) {
    this.tract = tract;
    this.needs = new MandatoryLinks(tract.scope());
  }

  /**
   * All but the objects nearest to one, by links and parts. A fault that needs a few linked objects
   * often survives that, where a run in document order would part them.
   */
  Stream<Edit> neighbourhoods(Model model) {
    int count = model.objects().size();
    return IntStream.range(0, count > ModelRepairer.MAX_OBJECTS ? NEIGHBOURHOODS : 0)
        .mapToObj(
            i ->
                farFrom(
                    (int) ((2L * i + 1) * count / (2 * NEIGHBOURHOODS)),
                    count / NEIGHBOURHOODS,
                    model))
        .map(doomed -> Survivors.cut(needs, model, doomed, Survivors.Remedy.SPARE))
        .filter(cut -> !cut.gone().isEmpty())
        .map(this::edit);
  }

  /** Searches breadth first, and from the next object in document order where that ends early. */
  private static BitSet farFrom(int start, int near, Model model) {
    int count = model.objects().size();
    BitSet far = span(0, count);
    Deque<EObject> queue = new ArrayDeque<>();
    for (int next = start, kept = 0; kept < near; ) {
      EObject object = queue.isEmpty() ? model.objects().get(next++ % count) : queue.remove();
      int index = model.indexOf(object);
      if (index >= 0 && far.get(index)) {
        far.clear(index);
        kept++;
        for (EReference reference : Deletion.references(object)) {
          if (!reference.isContainer()) {
            Features.values(object, reference).forEach(target -> queue.add((EObject) target));
          }
        }
      }
    }
    return far;
  }

  private Edit edit(Survivors.Cut cut) {
    return new Edit(0, (copy, roots) -> apply(cut, copy, roots));
  }

  /** Runs of objects in document order, from half the model down to pairs, then single trees. */
  Stream<Edit> cuts(Model model) {
    int count = model.objects().size();
    List<int[]> runs = new ArrayList<>();
    for (int length = count / 2; length > 1; length /= 2) {
      for (int end = count; end > 0; end -= length) {
        runs.add(new int[] {Math.max(0, end - length), end});
      }
    }
    Stream<BitSet> trees =
        IntStream.range(0, count).mapToObj(i -> tree(model.objects().get(count - 1 - i), model));
    return Stream.concat(runs.stream().map(run -> span(run[0], run[1])), trees)
        .flatMap(
            doomed ->
                Stream.of(Survivors.Remedy.values())
                    .map(remedy -> Survivors.cut(needs, model, doomed, remedy))
                    .distinct())
        .filter(cut -> !cut.gone().isEmpty())
        .map(this::edit);
  }

  /** An object moves up to a container above its own, and the branch that held it goes. */
  Stream<Edit> hoists(Model model) {
    int count = model.objects().size();
    return IntStream.range(0, count)
        .mapToObj(i -> model.objects().get(count - 1 - i))
        .flatMap(object -> hoists(object, model).stream());
  }

  /** For each containment that could hold the object, the highest place and the lowest. */
  private List<Edit> hoists(EObject object, Model model) {
    Map<EReference, List<EObject>> branches = new LinkedHashMap<>();
    EObject branch = object.eContainer();
    for (; branch != null && branch.eContainer() != null; branch = branch.eContainer()) {
      EObject home = branch.eContainer();
      for (EReference place : Deletion.references(home)) {
        if (place.isContainment()
            && Features.mayHold(home, place, object)
            && (place.isMany() || home.eGet(place) == null || home.eGet(place) == branch)) {
          branches.computeIfAbsent(place, key -> new ArrayList<>()).add(branch);
        }
      }
    }
    List<Edit> edits = new ArrayList<>();
    int moved = model.indexOf(object);
    if (branch != null
        && tract.scope().roots().stream()
            .anyMatch(bound -> bound.classes().contains(object.eClass()))) {
      edits.add(hoist(moved, model.indexOf(branch), null));
    }
    branches.forEach(
        (place, found) ->
            Stream.of(found.get(found.size() - 1), found.get(0))
                .distinct()
                .forEach(each -> edits.add(hoist(moved, model.indexOf(each), place))));
    return edits;
  }

  /** {@code place} is a containment of the branch's container, or null if the branch is a root. */
  private Edit hoist(int moved, int replaced, EReference place) {
    return new Edit(
        0,
        (copy, roots) -> {
          EObject object = copy.objects().get(moved);
          EObject branch = copy.objects().get(replaced);
          EObject home = branch.eContainer();
          EcoreUtil.remove(object);
          if (place == null) {
            roots.add(object);
          } else if (place.isMany()) {
            Features.list(home, place).add(object);
          } else {
            home.eSet(place, object);
          }
          if (home != null && branch.eContainer() == null) {
            roots.add(branch);
          }
          Model model = new Model(roots);
          apply(
              Survivors.cut(needs, model, tree(branch, model), Survivors.Remedy.RELINK),
              model,
              roots);
        });
  }

  private static BitSet tree(EObject top, Model model) {
    BitSet tree = span(model.indexOf(top), model.indexOf(top) + 1);
    top.eAllContents()
        .forEachRemaining(
            part -> {
              if (model.indexOf(part) >= 0) {
                tree.set(model.indexOf(part));
              }
            });
    return tree;
  }

  private static BitSet span(int from, int to) {
    BitSet span = new BitSet();
    span.set(from, to);
    return span;
  }

  private void apply(Survivors.Cut cut, Model model, List<EObject> roots) {
    List<EObject> objects = model.objects();
    for (Survivors.Relink link : cut.relinks()) {
      // Moving a link also changes its other end, which may be one that was to move.
      int index =
          Features.values(objects.get(link.owner()), link.reference())
              .indexOf(objects.get(link.old()));
      if (index >= 0) {
        new ValueSlot(link.owner(), link.reference(), index).set(model, objects.get(link.target()));
      }
    }
    Deletion.delete(cut.gone().stream().mapToObj(objects::get).toList(), model, roots);
    for (int round = 0; round < ROUNDS; round++) {
      StoredValues.update(tract.definitions(), roots);
      Model left = new Model(roots);
      Set<EObject> broken = broken(left);
      if (broken.isEmpty()) {
        return;
      }
      Deletion.delete(broken, left, roots);
    }
  }

  /** All the objects that lack a mandatory link or break an invariant. */
  private Set<EObject> broken(Model model) {
    Set<EObject> broken = new LinkedHashSet<>();
    for (EObject object : model.objects()) {
      for (MandatoryLinks.Need need : needs.of(object)) {
        if (Features.values(object, need.reference()).size() < need.least()) {
          broken.add(object);
        }
      }
    }
    if (!broken.isEmpty()) {
      return broken;
    }
    Evaluator evaluator = new Evaluator(tract.definitions(), Map.of(Side.SOURCE, model));
    for (Invariant invariant : tract.source().all()) {
      for (EObject object :
          invariant.negated() ? List.<EObject>of() : evaluator.contexts(invariant)) {
        if (model.indexOf(object) >= 0
            && !Boolean.TRUE.equals(evaluator.evaluate(invariant.body(), object))) {
          broken.add(object);
        }
      }
    }
    return broken;
  }
}
