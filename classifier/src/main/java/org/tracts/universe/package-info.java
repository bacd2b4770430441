/**
 * Encodes the models of a metamodel within a scope as circuit variables, and decodes assignments to
 * models. Start at {@link org.tracts.universe.Universe}.
 */
package org.tracts.universe;
