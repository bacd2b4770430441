/**
 * What decides whether a run of a transformation was right. Each subpackage implements {@link
 * org.tracts.oracle.Oracle}, and is registered in {@code pipeline.Extensions}.
 */
package org.tracts.oracle;
