/**
 * Removes hierarchy and regions by UML's run-to-completion semantics: {@link
 * org.tracts.machines.flat.Flattener}.
 */
package org.tracts.machines.flat;
