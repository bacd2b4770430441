package org.tracts.results;

import java.util.List;
import java.util.Optional;

/**
 * What {@code --fail-on-new} holds against a run. A new fault may show as a known failure, so it
 * looks beyond the causes.
 *
 * @param verdict inconclusive if nothing is new, but a known failure does not repeat alone or ended
 *     the run
 * @param causes the ids of those that are new
 * @param regressed the labels of the examples and pinned models that passed then, and fail now
 * @param before the baseline's interval of the failure rate, if it is about the same population
 * @param risen whether this run's interval lies wholly above that
 */
public record NewCauseGate(
    Verdict verdict,
    List<String> causes,
    List<String> regressed,
    Optional<Interval> before,
    boolean risen) {}
