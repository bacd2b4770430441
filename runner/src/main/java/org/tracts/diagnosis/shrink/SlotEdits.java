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
  private final ValueRanking simplicity;

  SlotEdits(ValueRanking simplicity) {
    this.simplicity = simplicity;
  }

  /** Each link and each value, left out. */
  List<Edit> removals(Model model) {
    return Slot.all(model).stream()
        .filter(cell -> cell.feature().isChangeable())
        .filter(
            cell ->
                Features.values(cell.owner(model), cell.feature()).size()
                    > simplicity.scope().links(cell.owner(model).eClass(), cell.feature()).min())
        .filter(cell -> mayGo(cell, model))
        .sorted(Comparator.comparing(cell -> cell.feature() instanceof EAttribute))
        .map(cell -> new Edit((copy, roots) -> cell.set(copy, null), List.of(cell), 1))
        .toList();
  }

  /** Once it is unset it reads as its default, so the check of the scope would not notice. */
  private boolean mayGo(Slot cell, Model model) {
    return !(cell.feature() instanceof EAttribute attribute)
        || !attribute.isUnsettable()
        || attribute.getDefaultValue() == null
        || cell.domain(simplicity.scope(), model).mayBeUnset();
  }

  /** Each value made simpler: first wherever it stands, which keeps equal values equal. */
  List<Edit> simplifications(Model model) {
    List<Slot> cells =
        Slot.all(model).stream().filter(cell -> cell.feature() instanceof EAttribute).toList();
    List<Edit> edits = new ArrayList<>();
    for (Slot cell : cells) {
      Object value = cell.value(model);
      Object key = JavaValues.key(value);
      List<Slot> equal =
          cells.stream()
              .filter(other -> Objects.equals(key, JavaValues.key(other.value(model))))
              .toList();
      for (Object simpler : simplicity.below(cell.domain(simplicity.scope(), model), value)) {
        if (equal.size() > 1) {
          List<Slot> able =
              equal.stream()
                  .filter(other -> other.domain(simplicity.scope(), model).indexOf(simpler) >= 0)
                  .toList();
          edits.add(set(able, simpler));
        }
        edits.add(set(List.of(cell), simpler));
      }
    }
    return edits;
  }

  private static Edit set(List<Slot> cells, Object value) {
    return new Edit((copy, roots) -> cells.forEach(cell -> cell.set(copy, value)), cells, 1);
  }
}
