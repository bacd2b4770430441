/**
 * The records that a run stores and that reports show. {@link org.tracts.results.Results} is {@code
 * results.json}, and {@link org.tracts.results.Run} adds what only reports need.
 */
package org.tracts.results;
