/**
 * Says why a model failed, and which lines to look at. {@link org.tracts.diagnosis.Diagnoser}
 * shrinks and explains the failures of a run, and {@link org.tracts.diagnosis.Explainer} explains
 * one finding.
 */
package org.tracts.diagnosis;
