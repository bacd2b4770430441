/** The oracles for the properties that need no contract. */
package org.tracts.oracle.property;
