/** The oracle that takes each target back with the inverse. */
package org.tracts.oracle.roundtrip;
