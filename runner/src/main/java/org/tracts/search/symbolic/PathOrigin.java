package org.tracts.search.symbolic;

import java.util.List;

/** What is known of the run before a path condition's facts. */
sealed interface PathOrigin {
  PathOrigin START = new Start();

  /** Nothing. */
  record Start() implements PathOrigin {}

  /**
   * It is a matched rule's turn to match these source objects, or to bind their targets. All turns
   * of a lower order are over.
   */
  record Turn(int order, List<Symbol> objects) implements PathOrigin {}

  /** One of the calls that were not followed has entered the routine. */
  record AnyCall(Routines.Routine routine) implements PathOrigin {}
}
