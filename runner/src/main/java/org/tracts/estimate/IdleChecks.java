package org.tracts.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.tract.Acceptor;
import org.tracts.tract.Expectations;
import org.tracts.tract.Property;
import org.tracts.tract.Tract;

/**
 * The checks other than constraints that may find nothing to judge in any draw. Results list their
 * keys among the constraints that were never exercised, and the run is then vacuous.
 */
public final class IdleChecks {
  private static final Map<String, String> REASONS =
      Map.of(
          Expectations.INVERSE_KEY,
          "no round trip was compared, since inverse.ignore leaves nothing of any source",
          Expectations.REFERENCE_KEY,
          "nothing was compared with the reference, since reference.ignore leaves nothing of any target",
          Expectations.ORDER_KEY,
          "order-independent was never tried, since no unordered feature of a source had two entries");

  private IdleChecks() {}

  /** The keys of those that the tract has and that were not exercised. */
  static List<String> of(Tract tract, Set<String> exercised) {
    Expectations expectations = tract.expectations();
    List<String> keys = new ArrayList<>(Lists.map(tract.acceptors(), Acceptor::key));
    if (!expectations.lost().names().isEmpty()) {
      keys.add(Expectations.INVERSE_KEY);
    }
    if (tract.reference().isPresent() && !expectations.ignored().names().isEmpty()) {
      keys.add(Expectations.REFERENCE_KEY);
    }
    if (expectations.properties().contains(Property.ORDER_INDEPENDENT)) {
      keys.add(Expectations.ORDER_KEY);
    }
    keys.removeAll(exercised);
    return keys;
  }

  /** Why it says nothing that such a check did not fail. Empty for the name of a constraint. */
  public static Optional<String> reason(String key) {
    return key.startsWith(Acceptor.KEY)
        ? Optional.of(key + " was never started, since no generated file matched its 'files'")
        : Optional.ofNullable(REASONS.get(key));
  }
}
