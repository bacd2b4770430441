/** A step of the build, which writes the code that the JVM would make on every start. */
package org.tracts.desugar;
