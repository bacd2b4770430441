package org.tracts.atl;

import java.util.List;
import org.tracts.atl.ast.Span;
import org.tracts.atl.value.EvaluationFault;

/** A compiled statement. */
interface Action {
  void run(Frame frame);

  /** Blames a span for whatever goes wrong in an action and is not yet blamed on a smaller one. */
  static Action at(Span span, Action action) {
    return frame -> {
      try {
        action.run(frame);
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(span);
      }
    };
  }

  static Action all(List<Action> actions) {
    return frame -> {
      for (Action action : actions) {
        action.run(frame);
      }
    };
  }
}
