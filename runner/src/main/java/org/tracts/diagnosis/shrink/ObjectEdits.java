package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** The edits that take objects out of a small model, and may need the solver to mend it. */
final class ObjectEdits {
  private static final int REPAIRS = 4;

  private ObjectEdits() {}

  /** Runs of objects in document order, from half the model down to pairs, then single ones. */
  static List<Edit> deletions(Model model) {
    List<Edit> edits = new ArrayList<>();
    int count = model.objects().size();
    for (int length = Math.max(1, count / 2); length > 0; length /= 2) {
      for (int end = count; end >= length; end -= length) {
        List<Integer> run = IntStream.range(end - length, end).boxed().toList();
        edits.add(deletion(run, length == 1 ? REPAIRS : 1));
      }
    }
    return edits;
  }

  /** One object takes over another's links and parts; or the parts alone are left to a repair. */
  static List<Edit> merges(Model model) {
    List<Edit> edits = new ArrayList<>();
    for (EObject removed : model.objects()) {
      int from = model.indexOf(removed);
      if (!removed.eContents().isEmpty()) {
        edits.add(
            new Edit(REPAIRS, (copy, roots) -> dissolve(copy.objects().get(from), copy, roots)));
      }
      for (EObject kept : model.objects()) {
        if (kept.eClass() == removed.eClass() && !EcoreUtil.isAncestor(removed, kept)) {
          int to = model.indexOf(kept);
          edits.add(new Edit(1, (copy, roots) -> merge(from, to, copy, roots)));
        }
      }
    }
    return edits;
  }

  /** Any two objects at once, for those that need each other. */
  static List<Edit> pairs(Model model) {
    List<Edit> edits = new ArrayList<>();
    for (int second = model.objects().size() - 1; second > 0; second--) {
      for (int first = 0; first < second; first++) {
        edits.add(deletion(List.of(second, first), 1));
      }
    }
    return edits;
  }

  private static Edit deletion(List<Integer> indexes, int repairs) {
    return new Edit(
        repairs,
        (copy, roots) -> Deletion.delete(Lists.map(indexes, copy.objects()::get), copy, roots));
  }

  private static void dissolve(EObject removed, Model model, List<EObject> roots) {
    for (EObject part : List.copyOf(removed.eContents())) {
      EcoreUtil.remove(part);
      roots.add(part);
    }
    Deletion.delete(List.of(removed), model, roots);
  }

  private static void merge(int from, int to, Model model, List<EObject> roots) {
    EObject removed = model.objects().get(from);
    EObject kept = model.objects().get(to);
    for (EObject owner : model.objects()) {
      for (EReference reference : Deletion.references(owner)) {
        for (Object target : List.copyOf(Features.values(owner, reference))) {
          if (reference.isContainer() || target == removed && reference.isContainment()) {
            continue;
          }
          if (owner == removed || target == removed) {
            Object end = target == removed ? kept : target;
            link(owner == removed ? kept : owner, reference, end, removed);
          }
        }
      }
    }
    Deletion.delete(List.of(removed), model, roots);
  }

  private static void link(EObject owner, EReference reference, Object target, EObject removed) {
    if (reference.isMany()) {
      Features.list(owner, reference).add(target);
    } else if (owner.eGet(reference) == null || owner.eGet(reference) == removed) {
      owner.eSet(reference, target);
    }
  }
}
