/**
 * Where the models of a run come from. Each subpackage implements {@link
 * org.tracts.source.SuiteSource}, and is registered in {@code pipeline.Extensions}.
 */
package org.tracts.source;
