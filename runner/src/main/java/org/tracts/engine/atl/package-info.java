/**
 * ATL modules, with coverage and a trace. The entry point is {@link
 * org.tracts.engine.atl.AtlEngine}.
 */
package org.tracts.engine.atl;
