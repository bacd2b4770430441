/**
 * Writes the licences and notices of bundled libraries. It is not shipped: the build runs {@link
 * org.tracts.notices.Notices} for each module that bundles some.
 */
package org.tracts.notices;
