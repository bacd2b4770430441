/** Negative testing: {@link org.tracts.oracle.rejection.RejectionOracle}. */
package org.tracts.oracle.rejection;
