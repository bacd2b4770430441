/**
 * The finite bounds of the source models: object counts, link counts and attribute values. Start at
 * {@link org.tracts.scope.Scope}; a {@link org.tracts.scope.Domain} holds one attribute's values.
 */
package org.tracts.scope;
