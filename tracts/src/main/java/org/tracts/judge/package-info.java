/**
 * Checks models against a tract's metamodels and constraints. Start at {@link
 * org.tracts.judge.Judge}.
 */
package org.tracts.judge;
