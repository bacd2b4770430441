/**
 * Java code: files and classes, by {@link org.tracts.engine.java.JavaEngine}, and a test's lambda.
 */
package org.tracts.engine.java;
