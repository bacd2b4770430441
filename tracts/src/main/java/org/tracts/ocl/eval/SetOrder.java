package org.tracts.ocl.eval;

import java.util.Comparator;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Model;
import org.tracts.model.ModelObject;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;

/** The order in which a Set or Bag gives its elements: objects as in their files. */
record SetOrder(Function<Side, Model> models, Function<EObject, Side> sides)
    implements Comparator<Object> {
  /** Numbers ascend exactly; what has no order of its own goes by its text. */
  @Override
  public int compare(Object one, Object other) {
    if (one == other) {
      return 0;
    }
    int order =
        one instanceof Number first && other instanceof Number second
            ? OclNumbers.compare(first, second)
            : Long.compare(rank(one), rank(other));
    return order != 0 ? order : text(one).compareTo(text(other));
  }

  private static String text(Object element) {
    return element instanceof String text ? text : OclValues.text(element);
  }

  private long rank(Object element) {
    EObject object =
        element instanceof ModelObject own ? own : element instanceof EObject other ? other : null;
    if (object != null && models.apply(Side.SOURCE) != null) {
      Side side = sides.apply(object);
      return ((long) side.ordinal() << Integer.SIZE) + models.apply(side).indexOf(object);
    }
    return element instanceof Number ? Long.MIN_VALUE + 1 : Long.MIN_VALUE;
  }
}
