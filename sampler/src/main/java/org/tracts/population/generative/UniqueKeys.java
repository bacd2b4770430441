package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.eval.UniqueKey;
import org.tracts.tract.Tract;

/** The attributes whose values some invariant simply wants to differ. */
final class UniqueKeys {
  /** One that is to differ among all the objects of a class. */
  private record Global(EClass type, List<EStructuralFeature> key) {}

  private final Set<EStructuralFeature> attributes = new HashSet<>();
  private final List<Global> global = new ArrayList<>();

  UniqueKeys(Tract tract) {
    for (Invariant invariant : tract.source().all()) {
      OCLExpression<EClassifier> body = invariant.body().tree();
      Optional<EAttribute> key = UniqueKey.of(body, tract.definitions()).attribute();
      key.ifPresent(attributes::add);
      UniqueKey.extent(body, tract.definitions())
          .filter(type -> !invariant.negated() && Features.conforms(type, invariant.context()))
          .ifPresent(type -> global.add(new Global(type, List.of(key.orElseThrow()))));
    }
  }

  /** An ID counts too. */
  boolean includes(EStructuralFeature feature) {
    return attributes.contains(feature)
        || feature instanceof EAttribute attribute && attribute.isID();
  }

  /** Spares a new draft the round that would do the same. */
  void separate(DraftModel model, ValueDrawer values) {
    for (Global one : global) {
      TypeSet kinds = model.table.kindsOf(one.type());
      List<DraftObject> objects =
          Lists.filter(model.objects, object -> !object.deleted && kinds.contains(object.type));
      if (objects.size() > 1) {
        values.separate(objects, object -> one.key(), false);
      }
    }
  }
}
