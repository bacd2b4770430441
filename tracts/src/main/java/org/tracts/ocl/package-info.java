/**
 * Type-checked OCL and its standard library, which the evaluator and the encoder share. Start at
 * {@link org.tracts.ocl.Expression} and {@link org.tracts.ocl.Operation}.
 */
package org.tracts.ocl;
