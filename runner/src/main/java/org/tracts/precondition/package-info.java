/**
 * Infers invariants on the source that avoid a failure, by counterexample-guided synthesis. Start
 * at {@link org.tracts.precondition.PreconditionSynthesizer}.
 */
package org.tracts.precondition;
