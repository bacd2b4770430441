package org.tracts.sampling;

import org.tracts.input.BadInputException;
import org.tracts.input.Limit;

/**
 * How to list the isomorphism classes of a scope.
 *
 * @param limit the most classes to list
 * @param orders whether the order of every ordered feature counts, and not only those that OCL
 *     reads
 */
public record EnumerationOptions(int limit, boolean orders) {
  public static final EnumerationOptions DEFAULT = new EnumerationOptions(100_000, false);

  public EnumerationOptions {
    if (limit < 1) {
      throw new BadInputException("--limit must be at least 1");
    }
    if (limit > Limit.DRAWS.max()) {
      throw new BadInputException("--limit is " + Limit.DRAWS.exceeded());
    }
  }
}
