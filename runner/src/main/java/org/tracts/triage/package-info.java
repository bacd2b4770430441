/**
 * Helps to tell faults from unstated assumptions: how near each cause lies to an example, and what
 * precondition avoids it. Start at {@link org.tracts.triage.Triager}.
 */
package org.tracts.triage;
