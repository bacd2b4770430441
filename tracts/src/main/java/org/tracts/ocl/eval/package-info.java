/**
 * Evaluates OCL on models. Start at {@link org.tracts.ocl.eval.Evaluator}; {@link
 * org.tracts.ocl.eval.ViolationExplainer} finds why an invariant is false.
 */
package org.tracts.ocl.eval;
