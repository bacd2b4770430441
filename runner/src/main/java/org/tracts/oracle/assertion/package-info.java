/** The oracle for a contract of Java assertions. */
package org.tracts.oracle.assertion;
