package org.tracts.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.Optional;
import org.tracts.tract.Tract;

/**
 * Whether the models of a stratum are valid, or break exactly one invariant. A negative suite has
 * one stratum for each, and stores it as the stratum's id.
 *
 * @param broken the invariant's name
 */
public record Validity(Optional<String> broken) {
  public static final Validity VALID = new Validity(Optional.empty());

  /** The one term of a negative suite's strata. */
  public static final String TERM = "breaks";

  private static final String PREFIX = TERM + ":";

  public static Validity breaking(String invariant) {
    return new Validity(Optional.of(invariant));
  }

  static Validity ofId(String id) {
    return id.startsWith(PREFIX) ? breaking(id.substring(PREFIX.length())) : VALID;
  }

  public boolean isValid() {
    return broken.isEmpty();
  }

  /** The id of its stratum in a negative suite. */
  public String id() {
    return broken.map(PREFIX::concat).orElse("valid");
  }

  /** The terms of its stratum in a negative suite. */
  public Map<String, JsonNode> terms() {
    return Map.of(TERM, TextNode.valueOf(broken.orElse("(none)")));
  }

  /** The tract of which such models are valid sources. */
  public Tract applyTo(Tract tract) {
    return tract.source().invariants().stream()
        .filter(invariant -> equals(breaking(invariant.name())))
        .findFirst()
        .map(tract::breaking)
        .orElse(tract);
  }
}
