/**
 * Where the build relocates the libraries in the jar of {@code tracts-junit}. Its one class of our
 * own is {@link org.tracts.shaded.NoPlatform}.
 */
package org.tracts.shaded;
