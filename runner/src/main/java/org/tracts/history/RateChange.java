package org.tracts.history;

import org.tracts.results.Estimate;

/** What two intervals show of a rate. Only those that do not overlap show a difference. */
public enum RateChange {
  HIGHER,
  LOWER,
  NOT_SHOWN;

  static RateChange of(Estimate before, Estimate after) {
    return after.low() > before.high() ? HIGHER : after.high() < before.low() ? LOWER : NOT_SHOWN;
  }
}
