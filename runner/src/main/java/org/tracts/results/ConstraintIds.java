package org.tracts.results;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tracts.engine.Finding;
import org.tracts.ocl.Invariant;

/**
 * Tells constraints apart from one run to the next. One that has no name, or shares it, is numbered
 * by its position, so its failures go by its text instead.
 */
public final class ConstraintIds {
  private final Map<String, String> identities = new HashMap<>();

  public ConstraintIds(List<Invariant> invariants) {
    Map<String, List<Invariant>> namesakes =
        invariants.stream().collect(Collectors.groupingBy(one -> stem(one.name())));
    for (Invariant invariant : invariants) {
      String name = invariant.name();
      if (stem(name).endsWith("::inv")
          || name.matches(".*#\\d+")
          || namesakes.get(stem(name)).stream()
              .anyMatch(other -> other.name().startsWith(name + "#"))) {
        String context = invariant.side() + " " + invariant.context().getName();
        identities.put(name, context + " " + invariant.body().words());
      }
    }
  }

  /** A name without the parts that come and go with other constraints. */
  public static String stem(String name) {
    return name.replaceAll("^(src|trg)::|#\\d+$", "");
  }

  /** The finding, with its identity if it is about such a constraint. */
  public Finding identify(Finding finding) {
    boolean named =
        finding.kind() == Finding.Kind.CONSTRAINT
            || finding.kind() == Finding.Kind.ACCEPTED_INVALID;
    return named ? finding.identifiedBy(identities.getOrDefault(finding.place(), "")) : finding;
  }

  /** The id that a failure of this kind has at the invariant. */
  public String idOf(Finding.Kind kind, Invariant invariant) {
    return Failure.idOf(identify(new Finding(kind, invariant.name(), "")));
  }
}
