/**
 * Reads the invariants, helpers and derivations in OCL files and metamodels, and reports all their
 * errors at once. Start at {@link org.tracts.ocl.document.OclReader}.
 */
package org.tracts.ocl.document;
