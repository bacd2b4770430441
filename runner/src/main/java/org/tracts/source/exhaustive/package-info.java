/** Bounded exhaustive testing: {@link org.tracts.source.exhaustive.ExhaustiveSource}. */
package org.tracts.source.exhaustive;
