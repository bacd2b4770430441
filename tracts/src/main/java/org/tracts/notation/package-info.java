/**
 * Translates metamodels in KM3 and USE to Ecore. Start at {@link org.tracts.notation.Km3Reader} and
 * {@link org.tracts.notation.UseReader}.
 */
package org.tracts.notation;
