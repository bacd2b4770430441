package org.tracts.results;

import java.util.Map;

/**
 * Says that a stored suite was drawn before the source metamodel or its invariants changed, so that
 * it is no sample of today's models.
 *
 * @param stale by path, why each of its models that is no valid source now was not run
 */
public record Outdated(Map<String, String> stale) {}
