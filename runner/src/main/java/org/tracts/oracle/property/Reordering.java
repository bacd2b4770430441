package org.tracts.oracle.property;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.eclipse.emf.common.util.ECollections;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.engine.Metamodels;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.oracle.Observation;
import org.tracts.tract.Property;

/** A copy of a source with another order in its unordered features. */
final class Reordering {
  private final XmiResource copy;
  private final Map<EList<Object>, List<Object>> before = new IdentityHashMap<>();
  private final List<EList<Object>> lists = new ArrayList<>();
  private final WorkerRequest.Transform original;

  Reordering(Metamodels metamodels, WorkerRequest.Transform original) {
    this.original = original;
    copy = metamodels.readSource(original.file().toPath(), original.source());
    for (EObject object : new Model(copy.getContents()).objects()) {
      for (EStructuralFeature feature : Features.stored(object.eClass())) {
        if (Property.isUnordered(feature) && Features.values(object, feature).size() > 1) {
          EList<Object> list = Features.list(object, feature);
          lists.add(list);
          before.put(list, new ArrayList<>(list));
        }
      }
    }
  }

  /** Every pair changes places. Empty if no list has two entries. */
  Optional<WorkerRequest.Transform> reversed() {
    lists.forEach(ECollections::reverse);
    return lists.isEmpty() ? Optional.empty() : Optional.of(request());
  }

  /** The model alone decides the order. Empty if reversing gives the only other one. */
  Optional<WorkerRequest.Transform> shuffled() {
    if (lists.size() < 2 && lists.stream().allMatch(list -> list.size() == 2)) {
      return Optional.empty();
    }
    Random random = new Random(Arrays.hashCode(ModelFiles.rewrite(copy)));
    for (EList<Object> list : lists) {
      for (int i = list.size() - 1; i > 0; i--) {
        list.move(i, random.nextInt(i + 1));
      }
    }
    return Optional.of(request());
  }

  private WorkerRequest.Transform request() {
    return new WorkerRequest.Transform(original.file(), ModelFiles.rewrite(copy), false);
  }

  /** Reads the target of the copy, with its links to the source as those of the first target. */
  Model readTarget(Observation seen, byte[] xmi) {
    Model target = seen.readOtherTarget(original.targetFile(), xmi, copy);
    before.forEach(ECollections::setEList);
    return target;
  }
}
