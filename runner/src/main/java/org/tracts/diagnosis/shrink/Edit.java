package org.tracts.diagnosis.shrink;

import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Model;

/**
 * A change that may make a model smaller, and may break it.
 *
 * @param change changes a copy of the model, and the list of that copy's roots
 * @param settled what a repair must leave as the change made it
 * @param repairs how many different repairs are worth trying
 */
record Edit(BiConsumer<Model, List<EObject>> change, List<ValueSlot> settled, int repairs) {
  Edit(int repairs, BiConsumer<Model, List<EObject>> change) {
    this(change, List.of(), repairs);
  }
}
