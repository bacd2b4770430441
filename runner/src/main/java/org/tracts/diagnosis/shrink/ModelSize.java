package org.tracts.diagnosis.shrink;

import java.util.Comparator;
import org.eclipse.emf.ecore.EReference;
import org.tracts.model.Model;

/**
 * What shrinking lowers, most important first.
 *
 * @param links of references other than containment; a pair of opposites is one link
 * @param values the sum of their {@link ValueRanking} ranks, plus one for each that is there
 */
public record ModelSize(int objects, int links, long values) {
  private static final Comparator<ModelSize> ORDER =
      Comparator.comparingInt(ModelSize::objects)
          .thenComparingInt(ModelSize::links)
          .thenComparingLong(ModelSize::values);

  static ModelSize of(Model model, ValueRanking ranking) {
    int ends = 0;
    long values = 0;
    for (ValueSlot slot : ValueSlot.all(model)) {
      if (slot.feature() instanceof EReference reference) {
        ends += reference.getEOpposite() == null ? 2 : 1;
      } else {
        values += 1 + ranking.rank(slot.domain(ranking.scope(), model), slot.value(model));
      }
    }
    return new ModelSize(model.objects().size(), (ends + 1) / 2, values);
  }

  boolean isBelow(ModelSize other) {
    return ORDER.compare(this, other) < 0;
  }
}
