/** The oracle for the examples whose targets the user has stored. */
package org.tracts.oracle.expected;
