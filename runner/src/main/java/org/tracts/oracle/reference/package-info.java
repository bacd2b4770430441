/**
 * Differential testing against a second transformation: {@link
 * org.tracts.oracle.reference.ReferenceOracle}.
 */
package org.tracts.oracle.reference;
