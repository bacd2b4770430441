package org.tracts.feedback;

import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.edit.Hint;

/**
 * The distance of a comparison to its other outcome. Each side gets a hint to take the value that
 * the other asks for.
 *
 * @param indexes the place of an object in the source, or -1
 */
record ComparisonDistances(ToIntFunction<EObject> indexes) {
  private static final int MAX_COMPARED = 200;
  private static final int TRIED_ELEMENTS = 3;

  BranchDistance toEqual(Evaluation left, Evaluation right) {
    if (left.value instanceof Number one && right.value instanceof Number other) {
      return shift(left, right, other.doubleValue() - one.doubleValue());
    }
    if (left.value instanceof Boolean one && right.value instanceof Boolean) {
      return one ? left.down.min(right.up) : left.up.min(right.down);
    }
    if (left.value == null || right.value == null) {
      Evaluation defined = left.value == null ? right : left;
      Evaluation undefined = left.value == null ? left : right;
      return undefined.site.operator() == Operator.CONSTANT
          ? defined.down
          : undefined.up.before(1).or(become(undefined, defined.value));
    }
    double distance =
        left.value instanceof String one && right.value instanceof String other
            ? BranchDistance.normalised(Math.max(1, mismatches(one, other)))
            : 1;
    return steer(
        BranchDistance.of(distance, become(left, right.value)).or(become(right, left.value)),
        left,
        right);
  }

  BranchDistance toUnequal(Evaluation left, Evaluation right) {
    if (left.value instanceof Number) {
      return shift(left, right, 1).min(shift(left, right, -1));
    }
    if (left.value instanceof Boolean both) {
      return both ? left.down.min(right.down) : left.up.min(right.up);
    }
    return left.value == null
        ? left.up.min(right.up)
        : steer(BranchDistance.UNKNOWN.or(left.vary()).or(right.vary()), left, right);
  }

  /** A value that is not read from the model may change with the path that gave it. */
  private static BranchDistance steer(BranchDistance gap, Evaluation left, Evaluation right) {
    for (Evaluation side : List.of(left, right)) {
      if (side.origin == null && side.site.operator() != Operator.CONSTANT) {
        gap = new BranchDistance(gap.value(), null, gap, side.up);
      }
    }
    return gap;
  }

  /** To {@code left < right}, or to {@code left <= right}. */
  BranchDistance toLess(Evaluation left, Evaluation right, boolean strictly) {
    if (left.value instanceof Number one && right.value instanceof Number other) {
      return shift(left, right, other.doubleValue() - one.doubleValue() - (strictly ? 1 : 0));
    }
    return BranchDistance.UNKNOWN
        .or(left.value instanceof String text ? become(right, text + "a") : right.vary())
        .or(
            right.value instanceof String text
                ? become(left, StringUtils.chop(text))
                : left.vary());
  }

  /** The left side is to change by so much, or the right by the opposite. */
  private BranchDistance shift(Evaluation left, Evaluation right, double change) {
    return shift(left, change).min(shift(right, -change));
  }

  private BranchDistance shift(Evaluation side, double change) {
    if (side.site.operator() == Operator.CONSTANT || !(side.value instanceof Number number)) {
      return BranchDistance.NEVER;
    }
    BranchDistance step = change > 0 ? side.up : side.down;
    if (side.counts) {
      return number.doubleValue() + change < 0
          ? BranchDistance.NEVER
          : step.before(Math.max(0, Math.abs(change) - 1));
    }
    double distance = Double.isFinite(change) ? BranchDistance.normalised(Math.abs(change)) : 1;
    BranchDistance gap =
        BranchDistance.of(
            Math.max(Double.MIN_NORMAL, distance), become(side, number.doubleValue() + change));
    return side.site.operator() == Operator.NAVIGATION ? gap : gap.or(step);
  }

  /** To {@code startsWith} or {@code endsWith} being true. */
  BranchDistance toAffix(Evaluation whole, Evaluation affix, boolean prefix) {
    if (!(whole.value instanceof String text && affix.value instanceof String wanted)) {
      return BranchDistance.UNKNOWN;
    }
    int length = wanted.length();
    String own = prefix ? StringUtils.left(text, length) : StringUtils.right(text, length);
    return BranchDistance.of(
            BranchDistance.normalised(Math.max(1, mismatches(own, wanted))),
            become(whole, prefix ? wanted + text : text + wanted))
        .or(become(affix, text));
  }

  BranchDistance toIncluded(Evaluation all, Evaluation element) {
    BranchDistance gap = BranchDistance.UNKNOWN;
    if (all.value instanceof String text) {
      return plain(element.value) == null ? gap : gap.or(become(all, text + element.value));
    }
    if (!(all.value instanceof Collection<?> entries)) {
      return gap;
    }
    Stream<Hint> hints =
        entries.size() > MAX_COMPARED && entries instanceof Set
            ? Stream.empty()
            : entries.stream()
                .limit(MAX_COMPARED)
                .map(entry -> become(element, entry))
                .filter(Objects::nonNull);
    // Not by a set's order, which may follow addresses; and other entries for another element.
    int salt = String.valueOf(plain(element.value)).hashCode();
    for (Hint hint :
        hints
            .sorted(Comparator.comparingInt(hint -> Integer.reverse(hint.hashCode() * 31 + salt)))
            .limit(TRIED_ELEMENTS)
            .toList()) {
      gap = gap.or(hint);
    }
    if (all.origin != null) {
      gap = gap.or(replace(all.origin, null, element.value));
    }
    return entries.isEmpty() ? gap.plus(all.up.before(0)) : gap.or(all.up);
  }

  /** A call on a string that takes a string, as {@code indexOf} does, may look for it inside. */
  BranchDistance toHolding(Evaluation whole, String part) {
    String text = (String) whole.value;
    return BranchDistance.UNKNOWN
        .or(become(whole, text + part + "a"))
        .or(become(whole, part + text))
        .or(become(whole, text + part));
  }

  /** The hint that gives a side this value; null if there is none. */
  Hint become(Evaluation side, Object wanted) {
    if (side.site.operator() == Operator.CONSTANT) {
      return null;
    }
    Evaluation call =
        side.site.operator() == Operator.VARIABLE && side.operands.length > 0
            ? side.operands[0]
            : side;
    if (wanted instanceof EClass kind
        && call.operands.length > 0
        && call.operands[0].value instanceof EObject object
        && indexes.applyAsInt(object) >= 0) {
      return new Hint.Retype(indexes.applyAsInt(object), kind.getName(), true);
    }
    return replace(side.origin == null ? Hint.Slot.UNKNOWN : side.origin, side.value, wanted);
  }

  private Hint replace(Hint.Slot slot, Object seen, Object wanted) {
    if (wanted instanceof EObject target && !(wanted instanceof Enumerator)) {
      int index = indexes.applyAsInt(target);
      return index < 0 || slot == Hint.Slot.UNKNOWN ? null : new Hint.Link(slot, index);
    }
    return plain(wanted) == null ? null : new Hint.Replace(slot, plain(seen), plain(wanted));
  }

  private static Serializable plain(Object value) {
    // A collection may hold a number of the user's own class.
    if (value instanceof Number number && value.getClass().getClassLoader() == null) {
      return value instanceof Double || value instanceof Integer
          ? number
          : (Serializable) number.doubleValue();
    }
    if (value instanceof String text) {
      return text.length() > MAX_COMPARED ? null : text;
    }
    return value instanceof Enumerator literal
        ? literal.getName()
        : value instanceof Boolean truth ? truth : null;
  }

  private static int mismatches(String one, String other) {
    int shared = Math.min(MAX_COMPARED, Math.min(one.length(), other.length()));
    int mismatches = Math.abs(one.length() - other.length());
    for (int i = 0; i < shared; i++) {
      mismatches += one.charAt(i) == other.charAt(i) ? 0 : 1;
    }
    return mismatches;
  }
}
