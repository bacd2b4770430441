package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.ClassFeature;
import org.tracts.scope.CountBound;
import org.tracts.scope.Scope;

/**
 * Works out which of some doomed objects must stay: the given ones, the containers of those that
 * stay, and as many as the lower bounds ask for. It changes no model, and takes linear time.
 */
final class Survivors {
  /** What to do for an object that would lose a mandatory link or part. */
  enum Remedy {
    /** Link it to another object that stays; failing that, spare its target. */
    RELINK,
    SPARE,
    NONE
  }

  /** A link that gets another target. Objects are named by their place in document order. */
  record Relink(int owner, EReference reference, int old, int target) {}

  /** The objects that go, and the links that are moved away from them first. */
  record Cut(BitSet gone, List<Relink> relinks) {}

  private record End(EObject object, EReference reference) {}

  private final Scope scope;
  private final MandatoryLinks needs;
  private final Model model;
  private final Remedy remedy;
  private final BitSet gone;
  private final List<EObject> kept = new ArrayList<>();
  private final List<Relink> relinks = new ArrayList<>();

  /** For each reference, how many of the kept objects can take no more of its links. */
  private final Map<ClassFeature, Integer> passed = new HashMap<>();

  private final Map<End, Integer> gained = new HashMap<>();
  private int served;

  private Survivors(MandatoryLinks needs, Model model, BitSet doomed, Remedy remedy) {
    this.scope = needs.scope();
    this.needs = needs;
    this.model = model;
    this.remedy = remedy;
    this.gone = (BitSet) doomed.clone();
    model.objects().stream().filter(this::stays).forEach(kept::add);
  }

  static Cut cut(MandatoryLinks needs, Model model, BitSet doomed, Remedy remedy) {
    Scope scope = needs.scope();
    Survivors survivors = new Survivors(needs, model, doomed, remedy);
    scope.declared().given().ifPresent(given -> given.within(model).forEach(survivors::keep));
    survivors.serve();
    for (CountBound bound : scope.roots()) {
      survivors.keep(bound.range().min(), model.roots(), bound.classes());
    }
    for (CountBound bound : scope.sums()) {
      survivors.keep(bound.range().min(), model.objects(), bound.classes());
    }
    for (EClass type : scope.classes()) {
      survivors.keep(scope.objects(type).min(), model.objects(), List.of(type));
    }
    return new Cut(survivors.gone, survivors.relinks);
  }

  private boolean stays(EObject object) {
    return model.indexOf(object) < 0 || !gone.get(model.indexOf(object));
  }

  private void keep(EObject object) {
    if (!stays(object)) {
      gone.clear(model.indexOf(object));
      kept.add(object);
    }
  }

  private void keep(int least, List<EObject> among, List<EClass> classes) {
    if (least > 0) {
      List<EObject> all = Lists.filter(among, object -> classes.contains(object.eClass()));
      long lacking = Math.max(0, least - all.stream().filter(this::stays).count());
      all.stream().filter(object -> !stays(object)).limit(lacking).toList().forEach(this::keep);
      serve();
    }
  }

  private void serve() {
    for (; served < kept.size(); served++) {
      EObject object = kept.get(served);
      if (object.eContainer() != null) {
        keep(object.eContainer());
      }
      for (MandatoryLinks.Need need : needs.of(object)) {
        if (remedy != Remedy.NONE && !need.reference().isContainer()) {
          serve(object, need.reference(), need.least());
        }
      }
    }
  }

  private void serve(EObject owner, EReference reference, int least) {
    List<EObject> targets = new ArrayList<>();
    Features.values(owner, reference).forEach(target -> targets.add((EObject) target));
    long lacking = least - targets.stream().filter(this::stays).count();
    for (int i = 0; i < targets.size() && lacking > 0; i++) {
      if (stays(targets.get(i))) {
        continue;
      }
      Optional<EObject> other =
          remedy == Remedy.RELINK && !reference.isContainment()
              ? substitute(owner, reference, targets)
              : Optional.empty();
      if (other.isPresent()) {
        relinks.add(
            new Relink(
                model.indexOf(owner),
                reference,
                model.indexOf(targets.get(i)),
                model.indexOf(other.get())));
        gained.merge(new End(other.get(), reference), 1, Integer::sum);
        targets.set(i, other.get());
      } else {
        keep(targets.get(i));
      }
      lacking--;
    }
  }

  private Optional<EObject> substitute(EObject owner, EReference reference, List<EObject> taken) {
    ClassFeature key = new ClassFeature(owner.eClass(), reference);
    Predicate<EObject> fits =
        object ->
            Features.mayLink(owner.eClass(), reference, object.eClass())
                && hasRoom(object, reference);
    int first = passed.getOrDefault(key, 0);
    while (first < kept.size() && !fits.test(kept.get(first))) {
      first++;
    }
    passed.put(key, first);
    return kept.subList(first, kept.size()).stream()
        .filter(object -> object != owner && !taken.contains(object) && fits.test(object))
        .findFirst();
  }

  private boolean hasRoom(EObject target, EReference reference) {
    EReference back = reference.getEOpposite();
    return back == null
        || Features.values(target, back).size() + gained.getOrDefault(new End(target, reference), 0)
            < scope.links(target.eClass(), back).max();
  }
}
