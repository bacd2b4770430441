package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.model.Model;

/** The edits that take links out of a model and make its values simpler. */
final class SlotEdits {
  private final ValueRanking ranking;

  SlotEdits(ValueRanking ranking) {
    this.ranking = ranking;
  }

  /** Each link and each value, left out. */
  List<Edit> removals(Model model) {
    return ValueSlot.all(model).stream()
        .filter(slot -> slot.feature().isChangeable())
        .filter(
            slot ->
                Features.values(slot.owner(model), slot.feature()).size()
                    > ranking.scope().links(slot.owner(model).eClass(), slot.feature()).min())
        .filter(slot -> mayGo(slot, model))
        .sorted(Comparator.comparing(slot -> slot.feature() instanceof EAttribute))
        .map(slot -> new Edit((copy, roots) -> slot.set(copy, null), List.of(slot), 1))
        .toList();
  }

  /** Once it is unset it reads as its default, so the check of the scope would not notice. */
  private boolean mayGo(ValueSlot slot, Model model) {
    return !(slot.feature() instanceof EAttribute attribute)
        || !attribute.isUnsettable()
        || attribute.getDefaultValue() == null
        || slot.domain(ranking.scope(), model).mayBeUnset();
  }

  /** Each value made simpler: first wherever it stands, which keeps equal values equal. */
  List<Edit> simplifications(Model model) {
    List<ValueSlot> slots =
        ValueSlot.all(model).stream().filter(slot -> slot.feature() instanceof EAttribute).toList();
    List<Edit> edits = new ArrayList<>();
    for (ValueSlot slot : slots) {
      Object value = slot.value(model);
      Object key = JavaValues.key(value);
      List<ValueSlot> equal =
          slots.stream()
              .filter(other -> Objects.equals(key, JavaValues.key(other.value(model))))
              .toList();
      for (Object simpler : ranking.below(slot.domain(ranking.scope(), model), value)) {
        if (equal.size() > 1) {
          List<ValueSlot> able =
              equal.stream()
                  .filter(other -> other.domain(ranking.scope(), model).indexOf(simpler) >= 0)
                  .toList();
          edits.add(set(able, simpler));
        }
        edits.add(set(List.of(slot), simpler));
      }
    }
    return edits;
  }

  private static Edit set(List<ValueSlot> slots, Object value) {
    return new Edit((copy, roots) -> slots.forEach(slot -> slot.set(copy, value)), slots, 1);
  }
}
