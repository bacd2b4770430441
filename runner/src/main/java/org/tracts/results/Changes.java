package org.tracts.results;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.store.Added;

/**
 * The ids of a run's failures and of its baseline's, sorted by which of the two saw them.
 *
 * @param fixed in the baseline, and gone where this run would have shown it
 * @param unchecked in the baseline, and not seen by a run that could have missed it
 * @param path that of the baseline, unless it is the tract's own
 * @param missing whether there was none, so that all failures are new
 * @param gate empty without {@code --fail-on-new}
 */
public record Changes(
    List<String> added,
    List<String> kept,
    List<String> fixed,
    List<String> unchecked,
    @Added Optional<Path> path,
    @Added boolean missing,
    @Added Optional<NewCauseGate> gate) {

  public Changes with(NewCauseGate judged) {
    return new Changes(added, kept, fixed, unchecked, path, missing, Optional.of(judged));
  }
}
