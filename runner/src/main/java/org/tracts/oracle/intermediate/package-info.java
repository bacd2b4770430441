/** The oracle for the models between the steps of a chain. */
package org.tracts.oracle.intermediate;
