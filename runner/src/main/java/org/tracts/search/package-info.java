/**
 * Coverage-guided search for the failures that a sample misses. {@link org.tracts.search.Search} is
 * the entry point: it edits valid models, keeps those that come nearer to something new, and ends
 * with a small regression suite. Nothing that it finds enters an estimate.
 */
package org.tracts.search;
