/**
 * The whole Java interface of Tracts; every class outside this package is internal.
 *
 * <p>Start with {@link org.tracts.junit.TractTests}, which turns a tract into JUnit tests or into a
 * stream of models. {@link org.tracts.junit.TractBuilder} stands in for a tract file, {@link
 * org.tracts.junit.TractSource} feeds a parameterized test, and {@link
 * org.tracts.junit.ModelAssert} has assertions for AssertJ.
 */
package org.tracts.junit;
