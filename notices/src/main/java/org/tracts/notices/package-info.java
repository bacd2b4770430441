/**
 * Writes the licences and notices of bundled libraries. It runs in the build, and is not shipped.
 */
package org.tracts.notices;
