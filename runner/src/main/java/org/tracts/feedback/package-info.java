/**
 * What one run tells the search: the goals that it reached, how near it came to the others, and
 * hints of edits that would bring it nearer. An engine describes its expressions as {@link
 * org.tracts.feedback.Site}s and reports their values to an {@link
 * org.tracts.feedback.ExpressionTracker}.
 */
package org.tracts.feedback;
