/** Epsilon's ETL modules. The entry point is {@link org.tracts.engine.etl.EtlEngine}. */
package org.tracts.engine.etl;
