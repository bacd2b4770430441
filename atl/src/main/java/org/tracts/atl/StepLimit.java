package org.tracts.atl;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.value.EvaluationFault;

/**
 * Ends a run that loops, at the same step on every machine. A step is a call of a helper or rule,
 * or one turn of a loop; new objects and large values cost more. Unlike a {@link StepBudget}, it is
 * cheap enough for every run.
 */
final class StepLimit {
  static final int OBJECT = 50;

  private static final long BASE = 2_000_000;
  private static final int CHARACTERS_PER_STEP = 32;
  private static final int COPIED_PER_STEP = 8;

  /** A longer text costs a step a character, so that one which keeps doubling fills no heap. */
  private static final int LONG_TEXT = 16 << 20;

  /** The inputs whose size has yet to raise the limit. Few runs get far enough to need that. */
  private Collection<Resource> unmeasured;

  private long limit;
  private long steps;

  StepLimit(long given, Collection<Resource> inputs) {
    boolean grows = given == RunOptions.GROWING;
    limit = grows ? BASE : given == 0 ? Long.MAX_VALUE : given;
    unmeasured = grows ? inputs : List.of();
  }

  void spend(long cost) {
    steps += cost;
    if (steps > limit && steps > fullLimit()) {
      throw exceeded();
    }
  }

  /** Pays for a value that an operation has made. */
  Object pay(Object made) {
    if (made instanceof String text) {
      spend(text.length() > LONG_TEXT ? text.length() : text.length() / CHARACTERS_PER_STEP);
    } else if (made instanceof Collection<?> elements) {
      spend(elements instanceof List ? elements.size() / COPIED_PER_STEP : elements.size());
    } else if (made instanceof Map<?, ?> map) {
      spend(map.size());
    }
    return made;
  }

  /** Ends the run before a call on a string that the steps which are left could not pay for. */
  void foresee(String text, String operation, Object[] arguments) {
    while (limit != Long.MAX_VALUE && !affords(text, operation, arguments)) {
      if (unmeasured.isEmpty()) {
        throw exceeded();
      }
      fullLimit();
    }
  }

  private boolean affords(String text, String operation, Object[] arguments) {
    StepBudget trial = new StepBudget(limit - steps);
    try {
      StringCost.charge(text, operation, arguments, trial);
      return true;
    } catch (EvaluationFault tooDear) {
      return false;
    }
  }

  private EvaluationFault exceeded() {
    return new EvaluationFault(String.format(Locale.ROOT, "no result after %,d steps", limit))
        .outOfSteps();
  }

  /** Room for three nested loops over the whole model, and for much work on each pair in it. */
  private long fullLimit() {
    if (!unmeasured.isEmpty()) {
      double size = unmeasured.stream().mapToLong(StepLimit::size).sum();
      limit = (long) (BASE + 1_000 * size * size + 10 * size * size * size);
      unmeasured = List.of();
    }
    return limit;
  }

  /** Its objects, the values in their lists of data, and their long texts. */
  private static long size(Resource model) {
    long size = 0;
    for (Iterator<EObject> objects = model.getAllContents(); objects.hasNext(); size++) {
      EObject object = objects.next();
      for (EAttribute attribute : object.eClass().getEAllAttributes()) {
        Object value = attribute.isDerived() ? null : object.eGet(attribute);
        if (value instanceof Collection<?> values) {
          size += values.size();
        } else if (value instanceof String text) {
          size += text.length() / CHARACTERS_PER_STEP;
        }
      }
    }
    return size;
  }
}
