package org.tracts.population.generative;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.InternalEList;
import org.tracts.judge.StoredValues;
import org.tracts.model.Features;
import org.tracts.ocl.Definitions;

/** A draft as objects of EMF, with the way back from each. Later changes do not reach it. */
final class BuiltModel {
  private static final Comparator<DraftObject> IN_ORDER =
      Comparator.comparingDouble(object -> object.position);

  private final Map<DraftObject, EObject> built;
  private final Map<EObject, DraftObject> drafts;
  private final List<EObject> roots;
  private final RandomGenerator random;

  /** Without {@code random}, an attribute at its default is left unset. */
  BuiltModel(List<DraftObject> objects, Definitions definitions, RandomGenerator random) {
    this.random = random;
    built = new IdentityHashMap<>(objects.size());
    drafts = new IdentityHashMap<>(objects.size());
    objects.forEach(this::create);
    for (DraftObject object : objects) {
      object.type.links.forEach(link -> link(object, link));
    }
    roots =
        objects.stream()
            .filter(object -> object.container == null)
            .sorted(IN_ORDER)
            .map(built::get)
            .toList();
    StoredValues.update(definitions, roots);
  }

  List<EObject> roots() {
    return roots;
  }

  /** Whether {@code scope.given} decides a feature of an object; null stands for its container. */
  boolean isGiven(EObject object, EStructuralFeature feature) {
    EObject given = drafts.get(object).given;
    return given != null && (feature == null || given.eIsSet(feature));
  }

  /** Null for an object of another model. */
  DraftObject draft(EObject object) {
    return drafts.get(object);
  }

  private void create(DraftObject draft) {
    EObject object = EcoreUtil.create(draft.type.eClass);
    built.put(draft, object);
    drafts.put(object, draft);
    for (ObjectType.Attribute attribute : draft.type.attributes) {
      EAttribute feature = attribute.feature();
      if (draft.isGiven(attribute)) {
        object.eSet(feature, draft.given.eGet(feature));
        continue;
      }
      for (int index : draft.values[attribute.index()]) {
        if (feature.isMany()) {
          Features.list(object, feature).add(draft.value(attribute, index));
        } else if (index < 0) {
          object.eSet(feature, draft.value(attribute, index));
        } else {
          attribute
              .domain()
              .assign(object, feature, index, draft.prototype == null ? random : null);
        }
      }
    }
  }

  private void link(DraftObject source, LinkType link) {
    List<DraftObject> targets = source.targets(link);
    EObject owner = built.get(source);
    EReference reference = link.reference();
    if (link.isContainment() && targets.size() > 1) {
      targets.sort(IN_ORDER);
    }
    for (DraftObject target : targets) {
      boolean mutual = reference.getEOpposite() == reference;
      if (link.isContainment()
          || link.leads(link.opposite(target))
              && !(mutual && Features.values(owner, reference).contains(built.get(target)))) {
        add(owner, reference, built.get(target));
      }
    }
    if (link == source.type.libraryLink && targets.isEmpty() && source.libraryTarget != null) {
      add(owner, reference, source.libraryTarget);
    }
    if (link.drawn() && !link.external().isEmpty()) {
      // By the salt, so that every build of the draft has the same.
      new SplittableRandom(source.salt + link.index())
          .ints(0, link.external().size())
          .distinct()
          .limit(Math.min(link.external().size(), link.entries().min() - targets.size()))
          .forEach(index -> add(owner, reference, link.external().get(index)));
    }
  }

  private static void add(EObject owner, EReference reference, EObject target) {
    if (reference.isMany()) {
      ((InternalEList<Object>) Features.list(owner, reference)).addUnique(target);
    } else {
      owner.eSet(reference, target);
    }
  }
}
