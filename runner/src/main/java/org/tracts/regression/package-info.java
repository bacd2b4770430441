/**
 * What ties a run to earlier ones: pinned models, and the failures of a baseline. Start at {@link
 * org.tracts.regression.Regression}.
 */
package org.tracts.regression;
