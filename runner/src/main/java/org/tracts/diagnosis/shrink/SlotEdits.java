package org.tracts.diagnosis.shrink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.model.Model;

/** The edits that take links out of a model and make its values simpler. */
record SlotEdits(ValueRanking ranking) {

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
        Lists.filter(ValueSlot.all(model), slot -> slot.feature() instanceof EAttribute);
    Map<Object, List<ValueSlot>> equals = new HashMap<>();
    slots.forEach(
        slot ->
            equals
                .computeIfAbsent(JavaValues.key(slot.value(model)), key -> new ArrayList<>())
                .add(slot));
    Set<List<Object>> together = new HashSet<>();
    List<Edit> edits = new ArrayList<>();
    for (ValueSlot slot : slots) {
      Object value = slot.value(model);
      Object key = JavaValues.key(value);
      List<ValueSlot> equal = equals.get(key);
      for (Object simpler : ranking.below(slot.domain(ranking.scope(), model), value)) {
        if (equal.size() > 1 && together.add(Arrays.asList(key, simpler))) {
          List<ValueSlot> able =
              Lists.filter(
                  equal, other -> other.domain(ranking.scope(), model).indexOf(simpler) >= 0);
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
