/**
 * Runs the Java code of a test in the test's JVM. {@link org.tracts.testcode.TestThread} calls it,
 * and {@link org.tracts.testcode.TestModels} gives it its models.
 */
package org.tracts.testcode;
