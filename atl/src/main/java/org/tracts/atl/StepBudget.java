package org.tracts.atl;

import java.util.Collection;
import java.util.Map;
import org.eclipse.emf.ecore.impl.BasicEObjectImpl;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Tuple;

/**
 * Counts the work of one run in steps, which are the same on every machine, and ends the run when
 * its budget is spent. An expression costs as much as its value is large, so the budget bounds
 * memory as well as time. Only a {@linkplain AtlProgram#metered metered} program pays for its
 * expressions.
 */
public final class StepBudget {
  /** A new object is dear, since it is also saved and checked. */
  static final int OBJECT = 500;

  private final long budget;
  private long steps;
  private boolean confined;

  public StepBudget(long budget) {
    this.budget = budget;
  }

  public static StepBudget unlimited() {
    return new StepBudget(Long.MAX_VALUE);
  }

  /**
   * One that keeps a run to its own models. Any call of a Java method uses it up, and so does any
   * change of a metamodel, which other runs share.
   */
  public static StepBudget confined(long budget) {
    StepBudget steps = new StepBudget(budget);
    steps.confined = true;
    return steps;
  }

  public long steps() {
    return steps;
  }

  public boolean isSpent() {
    return steps > budget;
  }

  boolean isLimited() {
    return budget != Long.MAX_VALUE;
  }

  /** Ends the run before a call on a string that the steps which are left could not pay for. */
  void foresee(String text, String operation, Object[] arguments) {

    StepBudget trial = new StepBudget(budget - steps);
    try {
      StringCost.charge(text, operation, arguments, trial);
    } catch (EvaluationFault tooDear) {
      spend(budget - steps + 1);
    }
  }

  /** Comes before whatever may have an effect outside the run's models. */
  void reachOut() {
    spend(confined ? budget + 1 : 0);
  }

  void spend(long cost) {
    steps += cost;
    if (isSpent()) {
      throw new EvaluationFault("no result after " + budget + " steps");
    }
  }

  /** Shared parts count each time, as they do for whatever flattens, hashes or prints the value. */
  void charge(Object value) {
    spend(value instanceof String text ? 1 + text.length() : 1);
    if (value instanceof String || value instanceof BasicEObjectImpl || value instanceof Boolean) {
      return;
    }
    if (value instanceof Collection<?> elements) {
      for (Object element : elements.toArray()) {
        charge(element);
      }
    } else if (value instanceof Map<?, ?> map) {
      charge(map.keySet());
      charge(map.values());
    } else if (value instanceof Tuple tuple) {
      charge(tuple.parts().values());
    }
  }
}
