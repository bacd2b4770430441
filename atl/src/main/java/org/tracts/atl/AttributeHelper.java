package org.tracts.atl;

/**
 * An attribute helper with a context. Its value is computed once per run for each receiver.
 *
 * @param order its place among all attribute helpers; a module attribute sees only earlier ones
 */
record AttributeHelper(int order, Invocable initializer) {}
