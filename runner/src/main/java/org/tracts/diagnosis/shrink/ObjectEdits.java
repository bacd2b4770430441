package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.model.Features;
import org.tracts.model.Model;

/** The edits that take objects out of a model. */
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
        edits.add(
            new Edit(
                (copy, roots) -> run.forEach(i -> delete(copy.objects().get(i), copy, roots)),
                List.of(),
                length == 1 ? REPAIRS : 1));
      }
    }
    return edits;
  }

  /** One object takes over another's links and parts; or the parts alone are left to a repair. */
  static List<Edit> merges(Model model) {
    List<Edit> edits = new ArrayList<>();
    for (EObject gone : model.objects()) {
      int from = model.indexOf(gone);
      if (!gone.eContents().isEmpty()) {
        edits.add(
            new Edit(
                (copy, roots) -> dissolve(copy.objects().get(from), copy, roots),
                List.of(),
                REPAIRS));
      }
      for (EObject heir : model.objects()) {
        if (heir.eClass() == gone.eClass() && !EcoreUtil.isAncestor(gone, heir)) {
          int to = model.indexOf(heir);
          edits.add(
              new Edit(
                  (copy, roots) ->
                      merge(copy.objects().get(from), copy.objects().get(to), copy, roots),
                  List.of(),
                  1));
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
        List<Integer> pair = List.of(second, first);
        edits.add(
            new Edit(
                (copy, roots) -> pair.forEach(i -> delete(copy.objects().get(i), copy, roots)),
                List.of(),
                1));
      }
    }
    return edits;
  }

  private static void dissolve(EObject gone, Model model, List<EObject> roots) {
    for (EObject part : List.copyOf(gone.eContents())) {
      EcoreUtil.remove(part);
      roots.add(part);
    }
    delete(gone, model, roots);
  }

  private static void merge(EObject gone, EObject heir, Model model, List<EObject> roots) {
    for (EObject owner : model.objects()) {
      for (EReference reference : references(owner)) {
        for (Object target : List.copyOf(Features.values(owner, reference))) {
          if (reference.isContainer() || target == gone && reference.isContainment()) {
            continue;
          }
          if (owner == gone || target == gone) {
            link(owner == gone ? heir : owner, reference, target == gone ? heir : target, gone);
          }
        }
      }
    }
    delete(gone, model, roots);
  }

  private static void link(EObject owner, EReference reference, Object target, EObject gone) {
    if (reference.isMany()) {
      Features.list(owner, reference).add(target);
    } else if (owner.eGet(reference) == null || owner.eGet(reference) == gone) {
      owner.eSet(reference, target);
    }
  }

  /** Removes the object, its parts and every link to them. */
  private static void delete(EObject gone, Model model, List<EObject> roots) {
    roots.remove(gone);
    EcoreUtil.remove(gone);
    for (EObject owner : model.objects()) {
      for (EReference reference : references(owner)) {
        for (Object target : List.copyOf(Features.values(owner, reference))) {
          if (EcoreUtil.isAncestor(gone, (EObject) target) != EcoreUtil.isAncestor(gone, owner)
              && model.indexOf((EObject) target) >= 0) {
            EcoreUtil.remove(owner, reference, target);
          }
        }
      }
    }
  }

  private static List<EReference> references(EObject object) {
    return object.eClass().getEAllReferences().stream()
        .filter(link -> link.isChangeable() && Features.isStored(object.eClass(), link))
        .toList();
  }
}
