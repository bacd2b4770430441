/**
 * Presents results in a terminal ({@link org.tracts.reports.TextReport}), as a page ({@link
 * org.tracts.reports.HtmlReport}) and for CI servers ({@link org.tracts.reports.JunitXml}).
 */
package org.tracts.reports;
