package org.tracts.diagnosis;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** How many of the models that show one failure reached each probe, and how many others did. */
public final class Spectrum {
  private static final double MARGIN = 0.25;

  private final Map<Integer, Integer> failingHits = new HashMap<>();
  private final Map<Integer, Integer> hits = new HashMap<>();
  private int failing;
  private int passing;

  public void add(BitSet reached, boolean fails) {
    reached.stream().forEach(probe -> hits.merge(probe, 1, Integer::sum));
    if (fails) {
      failing++;
      reached.stream().forEach(probe -> failingHits.merge(probe, 1, Integer::sum));
    } else {
      passing++;
    }
  }

  /** Whether it has models of both kinds, without which it says nothing. */
  boolean isInformative() {
    return failing > 0 && passing > 0;
  }

  /** Ochiai's coefficient: 1 if the failing models reached the probe and no others, 0 if none. */
  double ochiai(int probe) {
    int both = failingHits.getOrDefault(probe, 0);
    return both == 0 ? 0 : both / Math.sqrt((double) failing * hits.get(probe));
  }

  /** Whether a clearly larger share of the failing models reached the probe than of the others. */
  boolean discriminates(int probe) {
    int both = failingHits.getOrDefault(probe, 0);
    int others = hits.getOrDefault(probe, 0) - both;
    return (double) both / failing - (double) others / passing >= MARGIN;
  }

  /** In words, which models reached a probe. */
  String describe(int probe) {
    int both = failingHits.getOrDefault(probe, 0);
    return "was reached by %d of %d failing models and %d of %d others"
        .formatted(both, failing, hits.getOrDefault(probe, 0) - both, passing);
  }
}
