/**
 * What the HTML reports share: the page, {@link org.tracts.pages.HtmlPage}, and the layout of their
 * diagrams, {@link org.tracts.pages.GraphLayout}.
 */
package org.tracts.pages;
