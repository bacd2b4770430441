package org.tracts.oracle;

import java.util.List;
import org.tracts.engine.Finding;
import org.tracts.model.Features;
import org.tracts.ocl.Invariant;
import org.tracts.results.ConstraintIds;
import org.tracts.tract.Contract;

/** A failure of an earlier run, by its id and the place of its finding. */
public record KnownFailure(String id, String place) {
  public boolean is(Finding.Kind kind) {
    return id.startsWith(kind.word());
  }

  /** Whether it is that of one of these invariants. */
  public boolean isOfAny(Finding.Kind kind, List<Invariant> invariants) {
    ConstraintIds ids = new ConstraintIds(invariants);
    return is(kind) && invariants.stream().anyMatch(one -> ids.idOf(kind, one).equals(id));
  }

  /** Whether its place is a feature whose multiplicity that side does not check. */
  public static boolean isIgnored(String place, Contract side) {
    return side.ignored().stream()
        .anyMatch(member -> Features.name(member.feature()).equals(place));
  }
}
