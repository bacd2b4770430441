/**
 * Metamodels and models in memory, over EMF. Start at {@link org.tracts.model.Metamodel} and {@link
 * org.tracts.model.Model}; {@link org.tracts.model.Conformance} checks the one against the other.
 */
package org.tracts.model;
