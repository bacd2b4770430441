package org.tracts.ocl.eval;

import java.util.List;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;

/** One change to a model that might give an OCL expression the value that is wanted of it. */
public sealed interface Blame {
  /**
   * Any of these features might be drawn again.
   *
   * @param operands the values, objects and classes that the part compared
   * @param equates whether nothing but one of those will do
   */
  record Redraw(List<ViolationCause.Read> reads, List<Object> operands, boolean equates)
      implements Blame {}

  /** The feature needs more entries, or fewer if {@code change} is negative. */
  record Resize(ViolationCause.Read read, int change) implements Blame {}

  /** The object should not be an entry of the feature. */
  record Remove(ViolationCause.Read read, EObject entry) implements Blame {}

  /** The class needs more instances, or fewer if {@code change} is negative. */
  record Extent(EClass type, int change) implements Blame {}

  /** The object should go. */
  record Delete(EObject object) implements Blame {}

  /** These objects need different values of the attribute. */
  record Distinct(List<EObject> objects, EAttribute attribute) implements Blame {}
}
