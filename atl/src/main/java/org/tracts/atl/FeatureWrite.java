package org.tracts.atl;

import java.util.Collection;
import org.apache.commons.lang3.ArrayUtils;
import org.tracts.atl.ast.Span;
import org.tracts.atl.value.Fields;
import org.tracts.atl.value.Undefined;

/** A binding or assignment, less the object that it writes to. */
record FeatureWrite(String feature, boolean replaces, Node value, Span span, int probe) {

  /** The write to an object, made at once or postponed to the end of a refining run. */
  Action to(Node target, boolean postponed) {
    return Action.at(
        span,
        postponed
            ? frame -> later(frame, target.eval(frame))
            : frame -> now(frame, target.eval(frame)));
  }

  private void now(Frame frame, Object target) {
    Execution run = frame.run;
    run.recorder.hit(probe);
    if (replaces) {
      run.recorder.at(span);
      run.unset(target, feature);
    }
    Object computed = value.eval(frame);
    run.recorder.at(span);
    run.set(target, feature, target instanceof Fields ? computed : defined(computed));
  }

  /**
   * EMFVM leaves OclUndefined out only here, and otherwise reads the very list that it is given.
   */
  private static Object defined(Object value) {
    return value instanceof Collection<?> values
            && ArrayUtils.contains(values.toArray(), Undefined.VALUE)
        ? values.stream().filter(one -> one != Undefined.VALUE).toList()
        : value;
  }

  private void later(Frame frame, Object target) {
    Execution run = frame.run;
    run.recorder.hit(probe);
    Object computed = value.eval(frame);
    run.recorder.at(span);
    run.refinement.edit(
        target,
        () -> {
          if (replaces) {
            run.unset(target, feature);
          }
          run.set(target, feature, computed);
        });
  }
}
