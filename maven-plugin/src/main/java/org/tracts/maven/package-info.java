/**
 * The Maven plugin. Each goal starts the {@code tracts} command in a JVM of its own, so it has no
 * logic but that of {@link org.tracts.maven.TractsMojo}, and no user's code runs in Maven.
 */
package org.tracts.maven;
