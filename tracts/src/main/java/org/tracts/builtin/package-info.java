/**
 * The built-in metamodels, Ecore and UML. {@link org.tracts.builtin.BuiltIn} finds each one's files
 * and generated classes; its OCL and its default scope are resources of this package.
 */
package org.tracts.builtin;
