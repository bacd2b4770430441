/** Builds OCL text for people to read. Start at {@link org.tracts.ocl.print.Formula}. */
package org.tracts.ocl.print;
