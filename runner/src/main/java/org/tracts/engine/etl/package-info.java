/** Runs ETL modules, and EGL templates with their EGX modules, on Epsilon's own engine. */
package org.tracts.engine.etl;
