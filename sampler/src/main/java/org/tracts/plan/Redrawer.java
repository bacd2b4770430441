package org.tracts.plan;

import java.util.Set;
import org.tracts.population.Seeds;
import org.tracts.population.StratumSampler;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Stratum;

/** Draws again in place of a sample's models that an assumption has discarded. */
public record Redrawer(Plan plan) {
  /** It depends on the seed, the stratum, the draw's index and the attempt alone. */
  public StratumSampler.Draw draw(DrawnModel discarded, int attempt) {
    Stratum stratum = discarded.stratum();
    return plan.source(stratum)
        .sampler()
        .drawAnother(
            Seeds.of(0, stratum.id(), Seeds.Purpose.REDRAW, index(discarded), attempt).nextLong());
  }

  /** A suite only counts its repaired draws, so this one is made once more to tell. */
  public boolean wasRepaired(DrawnModel discarded) {
    Stratum stratum = discarded.stratum();
    int index = index(discarded);
    return stratum.repaired() > 0
        && plan.source(stratum).sampler().schedule(stratum.planned(), 1).stream()
            .filter(group -> group.draws().contains(index))
            .anyMatch(group -> group.draw(Set.of(index), batch -> {}).repaired() > 0);
  }

  private static int index(DrawnModel model) {
    return Sampler.index(model.path());
  }
}
