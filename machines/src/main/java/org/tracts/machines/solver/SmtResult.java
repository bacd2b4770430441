package org.tracts.machines.solver;

import java.util.Map;
import org.tracts.machines.term.Constant;
import org.tracts.machines.term.Ref;
import org.tracts.machines.term.SmtTerm;

/** A model of some conditions, or why there is none. */
public sealed interface SmtResult {
  /** Exact values, but for irrational ones, which are rounded. */
  record Values(Map<Ref, Constant> values) implements SmtResult {
    /** A reference that the conditions leave out may be anything, and is zero. */
    public Constant of(SmtTerm term) {
      return (Constant) term.map(ref -> values.getOrDefault(ref, Constant.zero(ref.sort())));
    }
  }

  enum None implements SmtResult {
    IMPOSSIBLE,
    UNKNOWN
  }
}
