/** {@link org.tracts.oracle.acceptance.AcceptanceOracle} gives generated text to commands. */
package org.tracts.oracle.acceptance;
