package org.tracts.feedback;

import java.io.Serializable;
import java.util.List;

/**
 * An expression of a program. Sites are numbered from 0.
 *
 * @param operands the numbers of the sites, with the receiver first
 * @param feature the name that a navigation reads, or of the class whose instances are asked for;
 *     else empty
 * @param weight how much effort the other outcome of its condition deserves
 */
public record Site(Operator operator, List<Integer> operands, String feature, float weight)
    implements Serializable {
  /** For a part of a condition. The whole has {@link Feedback#POINT}. */
  public static final float PART = 0.2f;

  /** For a number that no expression has. */
  public static final Site NONE = new Site(Operator.CONSTANT, List.of(), "", 0);

  /** A user's operation may have the name of a built-in one, and other parameters. */
  public Site {
    operator = operands.size() < operator.arity() ? Operator.OTHER : operator;
  }

  public Site weighing(float other) {
    return new Site(operator, operands, feature, other);
  }
}
