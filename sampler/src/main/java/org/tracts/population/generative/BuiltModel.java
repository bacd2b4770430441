package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.judge.StoredValues;
import org.tracts.model.Features;
import org.tracts.ocl.Definitions;

/**
 * A draft as objects of EMF, with the way back from each. Later changes reach it only through
 * {@link #refresh}.
 */
final class BuiltModel {
  private static final Comparator<DraftObject> IN_ORDER =
      Comparator.comparingDouble(object -> object.position);

  /** Among so few objects, a search is quicker than an index. */
  private static final int SCANNED = 16;

  private final List<DraftObject> objects;
  private final EObject[] built;
  private Map<EObject, DraftObject> drafts;
  private final List<EObject> roots;
  private final RandomGenerator random;

  /** Without {@code random}, an attribute at its default is left unset. */
  BuiltModel(List<DraftObject> objects, Definitions definitions, RandomGenerator random) {
    this.random = random;
    this.objects = objects;
    built = new EObject[objects.size()];
    List<DraftObject> tops = new ArrayList<>();
    for (int at = 0; at < built.length; at++) {
      DraftObject object = objects.get(at);
      object.builtAt = at;
      built[at] = EcoreUtil.create(object.type.eClass);
      for (int i = 0; i < object.type.attributes.size(); i++) {
        assign(object, built[at], object.type.attributes.get(i));
      }
      if (object.container == null) {
        tops.add(object);
      }
    }
    for (DraftObject object : objects) {
      for (int i = 0; i < object.type.links.size(); i++) {
        link(object, object.type.links.get(i));
      }
    }
    tops.sort(IN_ORDER);
    roots = Lists.map(tops, this::object);
    StoredValues.update(definitions, roots);
  }

  List<EObject> roots() {
    return roots;
  }

  /** Whether {@code scope.given} decides a feature of an object; null stands for its container. */
  boolean isGiven(EObject object, EStructuralFeature feature) {
    EObject given = draft(object).given;
    return given != null && (feature == null || given.eIsSet(feature));
  }

  /** Null for an object of another model. */
  DraftObject draft(EObject object) {
    if (built.length <= SCANNED) {
      int at = ArrayUtils.indexOf(built, object);
      return at < 0 ? null : objects.get(at);
    }
    if (drafts == null) {
      drafts = new HashMap<>(2 * objects.size());
      for (int i = 0; i < objects.size(); i++) {
        drafts.put(built[i], objects.get(i));
      }
    }
    return drafts.get(object);
  }

  /** Takes over some values. This must be the last model that was built from the object's draft. */
  void refresh(DraftObject draft, ObjectType.Attribute attribute) {
    object(draft).eUnset(attribute.feature());
    assign(draft, object(draft), attribute);
  }

  private EObject object(DraftObject draft) {
    return built[draft.builtAt];
  }

  private void assign(DraftObject draft, EObject object, ObjectType.Attribute attribute) {
    EAttribute feature = attribute.feature();
    if (draft.isGiven(attribute)) {
      object.eSet(feature, draft.given.eGet(feature));
      return;
    }
    for (int index : draft.values[attribute.index()]) {
      if (feature.isMany()) {
        Features.list(object, feature).add(draft.value(attribute, index));
      } else if (index < 0) {
        object.eSet(feature, draft.value(attribute, index));
      } else {
        attribute.domain().assign(object, feature, index, draft.prototype == null ? random : null);
      }
    }
  }

  private void link(DraftObject source, LinkType link) {
    List<DraftObject> targets = source.targets(link);
    EObject owner = object(source);
    EReference reference = link.reference();
    if (link.isContainment() && targets.size() > 1) {
      targets.sort(IN_ORDER);
    }
    boolean mutual = link.otherEnd() == reference;
    ObjectType last = null;
    boolean leads = false;
    for (int i = 0; i < targets.size(); i++) {
      DraftObject target = targets.get(i);
      leads =
          target.type == last ? leads : link.isContainment() || link.leads(link.opposite(target));
      last = target.type;
      if (leads && !(mutual && Features.values(owner, reference).contains(object(target)))) {
        add(owner, reference, object(target));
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
      Features.append(owner, reference, target);
    } else {
      owner.eSet(reference, target);
    }
  }
}
