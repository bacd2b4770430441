/**
 * Reads and writes models and metamodels, from local files only. {@link
 * org.tracts.io.MetamodelLoader} loads metamodels in any notation, and {@link
 * org.tracts.io.ModelFiles} reads models.
 */
package org.tracts.io;
