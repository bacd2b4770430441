package org.tracts.atl;

import java.util.Map;
import org.eclipse.emf.ecore.EObject;

/** Hears the value of each expression of a {@linkplain AtlProgram#metered metered} program. */
public interface ExpressionObserver {
  ExpressionObserver NONE = (probe, value) -> {};

  /** A run begins. In refining mode it reads copies, and these are their originals. */
  default void begin(Map<EObject, EObject> originals) {}

  /** An evaluation has ended, after those of its parts. */
  void evaluated(int probe, Object value);
}
