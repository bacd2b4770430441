package org.tracts.results;

import java.util.List;

/**
 * What helps to decide whether a failure is a fault or an unstated assumption.
 *
 * @param invariants on the source, that together were verified to avoid it; none if nothing was
 */
public record Triage(Nearness nearness, List<String> invariants) {
  public static final Triage NONE = new Triage(Nearness.FAR, List.of());
}
