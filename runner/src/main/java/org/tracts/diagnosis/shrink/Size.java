package org.tracts.diagnosis.shrink;

import java.util.Comparator;
import org.eclipse.emf.ecore.EReference;
import org.tracts.model.Model;

/**
 * What shrinking lowers, most important first.
 *
 * @param links of references other than containment; a pair of opposites is one link
 * @param values the sum of their {@link Simplicity} ranks, plus one for each that is there
 */
public record Size(int objects, int links, long values) {
  private static final Comparator<Size> ORDER =
      Comparator.comparingInt(Size::objects)
          .thenComparingInt(Size::links)
          .thenComparingLong(Size::values);

  static Size of(Model model, Simplicity simplicity) {
    int ends = 0;
    long values = 0;
    for (Cell cell : Cell.all(model)) {
      if (cell.feature() instanceof EReference reference) {
        ends += reference.getEOpposite() == null ? 2 : 1;
      } else {
        values += 1 + simplicity.rank(cell.domain(simplicity.scope(), model), cell.value(model));
      }
    }
    return new Size(model.objects().size(), (ends + 1) / 2, values);
  }

  boolean isBelow(Size other) {
    return ORDER.compare(this, other) < 0;
  }
}
