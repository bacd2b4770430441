/**
 * Writes a first tract from a transformation or its metamodels: {@link
 * org.tracts.init.Initializer}.
 */
package org.tracts.init;
