/** Servers that answer XMI with XMI. See {@link org.tracts.engine.http.HttpEngine}. */
package org.tracts.engine.http;
