/**
 * Reduces a failing model by delta debugging, and keeps it valid: {@link
 * org.tracts.diagnosis.shrink.Shrinker}.
 */
package org.tracts.diagnosis.shrink;
