package org.tracts.results;

import java.util.Map;
import org.tracts.store.Added;

/**
 * How the draws of one stratum fared. A model drawn twice counts twice, except in {@code distinct}.
 *
 * @param notRun the draws of which nothing is known, and which {@code high} counts as failing
 * @param failures how many draws show each failure, by its id; one draw may show several
 * @param tested for each of the tract's own constraints that a draw exercised, the objects that met
 *     its condition, and of which it so asked something
 */
public record StratumResult(
    String id,
    int runs,
    int distinct,
    int failed,
    int notRun,
    double low,
    double high,
    Map<String, Integer> failures,
    @Added Map<String, Long> tested) {}
