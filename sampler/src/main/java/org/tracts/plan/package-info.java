/**
 * Weighs and sizes the strata, and draws them into a suite. {@link org.tracts.plan.Plan} and then
 * {@link org.tracts.plan.Sampler} are the entry points, and {@link org.tracts.plan.Populations}
 * lists the populations.
 */
package org.tracts.plan;
