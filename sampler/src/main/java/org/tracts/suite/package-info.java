/**
 * The stored form of a test suite: its strata, their weights and their draws. Start at {@link
 * org.tracts.suite.Suite}.
 */
package org.tracts.suite;
