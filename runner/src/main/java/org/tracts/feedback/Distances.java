package org.tracts.feedback;

import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.edit.Hint;

/** Works out an evaluation's origin and distances from those of its operands. For one thread. */
final class Distances {
  /** Where the strings and numbers were read that may come back in a variable. */
  private final Map<Object, Hint.Slot> origins = new HashMap<>();

  /** The same of objects, whose {@code hashCode} may be the user's code. */
  private final Map<Object, Hint.Slot> objectOrigins = new IdentityHashMap<>();

  private ToIntFunction<EObject> indexes;
  private ComparisonDistances comparisons;

  void begin(ToIntFunction<EObject> source) {
    indexes = source;
    comparisons = new ComparisonDistances(source);
    origins.clear();
    objectOrigins.clear();
  }

  /** {@code previous} ended just before it, and is null at the start of a run. */
  void measure(Evaluation now, Object value, Evaluation previous) {
    Operator operator = now.site.operator();
    Evaluation[] operands = now.operands;
    // A call of the user's own code ends with the body, which has the value.
    boolean called =
        previous != null
            && previous.has(value)
            && operator != Operator.CONSTANT
            && operator != Operator.VARIABLE
            && (operator == Operator.OTHER
                || operator == Operator.CALL
                || !isOperand(previous, now));
    if (called && operator != Operator.IF) {
      now.inherit(previous);
    } else {
      now.origin = null;
      now.counts = false;
      now.set(BranchDistance.UNKNOWN, BranchDistance.UNKNOWN);
    }
    now.value = value;
    if (operator == Operator.IF && previous != null) {
      choose(now, operands[0], previous);
    } else if (!called) {
      derive(now);
    }
    if (value instanceof Boolean truth) {
      BranchDistance other = truth ? now.down : now.up;
      other = other.isReached() ? BranchDistance.UNKNOWN : other;
      now.set(truth ? BranchDistance.REACHED : other, truth ? other : BranchDistance.REACHED);
    } else if (now.up.isReached() || now.down.isReached()) {
      now.set(BranchDistance.UNKNOWN, BranchDistance.UNKNOWN);
    }
  }

  private static boolean isOperand(Evaluation candidate, Evaluation of) {
    for (Evaluation operand : of.operands) {
      if (operand == candidate) {
        return true;
      }
    }
    return false;
  }

  private void derive(Evaluation now) {
    Evaluation first = now.operands.length == 0 ? null : now.operands[0];
    switch (now.site.operator()) {
      case CONSTANT -> now.set(BranchDistance.NEVER, BranchDistance.NEVER);
      case VARIABLE -> recall(now, first);
      case NAVIGATION -> navigate(now, first);
      case CONTAINER -> read(now, slot(first.value, Hint.Slot.CONTAINER), false);
      case ALL_INSTANCES -> {
        String kind = first.value instanceof EClass type ? type.getName() : now.site.feature();
        now.set(
            BranchDistance.of(1, new Hint.Add(kind)), BranchDistance.of(1, deletion(now.value)));
      }
      case SIZE -> {
        now.inherit(first);
        now.counts = first.value instanceof Collection;
      }
      case ELEMENT -> {
        now.origin = first.origin;
        now.set(first.up, emptied(first));
      }
      case SELECT, REJECT, ANY, EXISTS, FOR_ALL -> filter(now, first);
      case COLLECT -> now.set(first.up.or(now.operands[1].up), first.down.or(now.operands[1].down));
      case OTHER, CALL, IF -> compute(now);
      default -> {
        if (now.value instanceof Boolean truth) {
          BranchDistance flip = toFlip(now, truth);
          now.set(flip, flip);
        }
      }
    }
  }

  private void recall(Evaluation now, Evaluation definition) {
    if (definition != null && definition.time > 0 && definition.has(now.value)) {
      now.inherit(definition);
    } else if (isTraceable(now.value) && origins(now.value).containsKey(now.value)) {
      read(now, origins(now.value).get(now.value), true);
    }
  }

  private Map<Object, Hint.Slot> origins(Object value) {
    return value instanceof EObject ? objectOrigins : origins;
  }

  private static boolean isTraceable(Object value) {
    return value instanceof String || value instanceof Number || value instanceof EObject;
  }

  private void navigate(Evaluation now, Evaluation receiver) {
    String name =
        now.operands.length > 1 && now.operands[1].value instanceof EStructuralFeature given
            ? given.getName()
            : now.site.feature();
    EStructuralFeature feature =
        receiver.value instanceof EObject object
            ? object.eClass().getEStructuralFeature(name)
            : null;
    if (feature == null) {
      return;
    }
    read(now, slot(receiver.value, feature.getName()), feature.isMany() || !feature.isRequired());
    if (now.origin != null && isTraceable(now.value)) {
      origins(now.value).put(now.value, now.origin);
    }
  }

  private static void read(Evaluation now, Hint.Slot slot, boolean optional) {
    now.origin = slot;
    if (slot != null && now.value instanceof Boolean truth) {
      BranchDistance flip = BranchDistance.of(1, new Hint.Replace(slot, truth, !truth));
      now.set(flip, flip);
    } else if (slot != null) {
      now.set(
          BranchDistance.of(1, new Hint.Resize(slot, true)),
          BranchDistance.of(1, optional ? new Hint.Resize(slot, false) : null));
    }
  }

  /** The other branch is a step away, unless this one can give the other outcome itself. */
  private static void choose(Evaluation now, Evaluation condition, Evaluation branch) {
    BranchDistance other =
        (Boolean.TRUE.equals(condition.value) ? condition.down : condition.up).before(1);
    now.origin = branch.origin;
    now.counts = branch.counts;
    now.set(either(branch.up, other), either(branch.down, other));
  }

  private static BranchDistance either(BranchDistance own, BranchDistance otherBranch) {
    return own.value() >= BranchDistance.NEVER.value()
        ? otherBranch
        : own.before(0).or(otherBranch);
  }

  /** An operation that is not understood stands for its operands that are not constant. */
  private void compute(Evaluation now) {
    boolean found = false;
    for (Evaluation operand : now.operands) {
      if (operand.site.operator() == Operator.CONSTANT) {
        continue;
      }
      if (now.value instanceof Boolean) {
        now.set(
            now.up.or(operand.up).or(operand.vary()), now.down.or(operand.down).or(operand.vary()));
      } else if (found) {
        now.set(now.up.or(operand.up), now.down.or(operand.down));
        now.origin = now.origin == null ? operand.origin : now.origin;
      } else {
        now.inherit(operand);
        found = true;
      }
    }
    if (now.operands.length > 1
        && now.operands[0].value instanceof String
        && now.operands[1].value instanceof String part
        && !(now.value instanceof String)) {
      now.up = comparisons.toHolding(now.operands[0], part);
      now.down = BranchDistance.of(1, now.operands[0].vary());
    }
  }

  private void filter(Evaluation now, Evaluation source) {
    Operator operator = now.site.operator();
    boolean seeksFailing = operator == Operator.REJECT || operator == Operator.FOR_ALL;
    BranchDistance nearestOut = seeksFailing ? now.nearestPassed : now.nearestFailed;
    BranchDistance nearestIn = seeksFailing ? now.nearestFailed : now.nearestPassed;
    int in = seeksFailing ? now.failed : now.passed;
    now.forgetElements();
    BranchDistance more = nearestOut == null ? source.up.before(1) : nearestOut.before(0);
    BranchDistance fewer = nearestIn == null ? source.down : nearestIn.before(0).or(source.down);
    if (operator == Operator.EXISTS) {
      now.set(more, fewer.before(Math.max(0, in - 1)));
    } else if (operator == Operator.FOR_ALL) {
      now.set(fewer.before(Math.max(0, in - 1)), more);
    } else {
      int element = element(now.value);
      now.origin = source.origin;
      now.set(element < 0 ? more : more.or(new Hint.Copy(element)), fewer.or(deletion(now.value)));
    }
  }

  private BranchDistance toFlip(Evaluation now, boolean truth) {
    Evaluation left = now.operands[0];
    Evaluation right = now.operands.length > 1 ? now.operands[1] : null;
    return switch (now.site.operator()) {
      case NOT -> truth ? left.up : left.down;
      case AND -> truth ? left.down.min(right.down) : all(left.up, right.up, left, right);
      case OR -> truth ? all(left.down, right.down, left, right) : left.up.min(right.up);
      case IMPLIES -> truth ? all(left.up, right.down, left, right) : left.down.min(right.up);
      case EQUAL, NOT_EQUAL ->
          truth == (now.site.operator() == Operator.EQUAL)
              ? comparisons.toUnequal(left, right)
              : comparisons.toEqual(left, right);
      case LESS ->
          truth ? comparisons.toLess(right, left, false) : comparisons.toLess(left, right, true);
      case AT_MOST ->
          truth ? comparisons.toLess(right, left, true) : comparisons.toLess(left, right, false);
      case GREATER ->
          truth ? comparisons.toLess(left, right, false) : comparisons.toLess(right, left, true);
      case AT_LEAST ->
          truth ? comparisons.toLess(left, right, true) : comparisons.toLess(right, left, false);
      case STARTS_WITH, ENDS_WITH ->
          truth
              ? BranchDistance.of(1, left.vary())
              : comparisons.toAffix(left, right, now.site.operator() == Operator.STARTS_WITH);
      case INCLUDES, EXCLUDES ->
          truth == (now.site.operator() == Operator.INCLUDES)
              ? left.down.before(0).or(right.vary())
              : comparisons.toIncluded(left, right);
      case IS_EMPTY, NOT_EMPTY ->
          truth == (now.site.operator() == Operator.IS_EMPTY) ? left.up : emptied(left);
      case IS_UNDEFINED, IS_DEFINED -> left.value == null ? left.up : left.down;
      default -> toKind(left, right.value, !truth);
    };
  }

  /** A right side that was skipped is further than any that was evaluated. */
  private static BranchDistance all(
      BranchDistance ofLeft, BranchDistance ofRight, Evaluation left, Evaluation right) {
    return right.time > left.time
        ? ofLeft.plus(ofRight.isReached() ? ofRight : ofRight.before(0))
        : ofLeft.plus(BranchDistance.UNKNOWN);
  }

  private static BranchDistance emptied(Evaluation all) {
    return all.down.before(
        all.value instanceof Collection<?> some ? Math.max(0, some.size() - 1) : 0);
  }

  private BranchDistance toKind(Evaluation tested, Object type, boolean wanted) {
    if (!(type instanceof EClass kind)) {
      return BranchDistance.of(1, tested.vary());
    }
    int object = element(tested.value);
    return BranchDistance.of(
            object < 0 ? 1 : 0.5,
            object < 0 ? null : new Hint.Retype(object, kind.getName(), wanted))
        .or(
            wanted && tested.origin != null
                ? new Hint.LinkKind(tested.origin, kind.getName())
                : tested.vary());
  }

  /** To equal operands, where an order is most often wrong. Null unless both are numbers. */
  BranchDistance toBoundary(Evaluation order) {
    Evaluation left = order.operands[0];
    Evaluation right = order.operands[1];
    if (!(left.value instanceof Number one && right.value instanceof Number other)) {
      return null;
    }
    return one.doubleValue() == other.doubleValue()
        ? BranchDistance.REACHED
        : comparisons.toEqual(left, right);
  }

  /** Edits that make the value one that code seldom crashes on. */
  BranchDistance toEscape(Evaluation last) {
    if (last.value instanceof String text) {
      return BranchDistance.of(1, comparisons.become(last, "1"))
          .or(comparisons.become(last, text + "aaaaaaaa"))
          .or(last.vary());
    }
    return last.value == null || last.value instanceof Collection<?>
        ? last.up
        : BranchDistance.of(1, last.vary());
  }

  private Hint deletion(Object value) {
    int element = element(value);
    return element < 0 ? null : new Hint.Delete(element);
  }

  /** The place in the source of an object, or of the first in a collection; or -1. */
  private int element(Object value) {
    if (value instanceof Set<?> all) {
      // The order of a set may follow the objects' addresses.
      int least = -1;
      for (Object each : all) {
        int index = each instanceof EObject object ? indexes.applyAsInt(object) : -1;
        least = least < 0 || index >= 0 && index < least ? index : least;
      }
      return least;
    }
    Object first =
        value instanceof Collection<?> all && !all.isEmpty() ? all.iterator().next() : value;
    return first instanceof EObject object ? indexes.applyAsInt(object) : -1;
  }

  private Hint.Slot slot(Object owner, String feature) {
    int index = owner instanceof EObject object ? indexes.applyAsInt(object) : -1;
    return index < 0 ? null : new Hint.Slot(index, feature);
  }
}
