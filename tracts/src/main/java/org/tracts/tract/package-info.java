/**
 * A tract: its metamodels, constraints, terms, scope and transformation. {@link
 * org.tracts.tract.TractReader} reads a {@link org.tracts.tract.Tract} from its YAML file.
 */
package org.tracts.tract;
