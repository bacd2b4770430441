/**
 * Mutation testing, which scores a tract by the faults in its ATL module that it catches: {@link
 * org.tracts.mutation.Mutator}.
 */
package org.tracts.mutation;
