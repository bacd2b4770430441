/** How long steps tell a front end how far they are: {@link org.tracts.progress.Progress}. */
package org.tracts.progress;
