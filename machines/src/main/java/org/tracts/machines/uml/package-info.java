/** Reads a statechart and its OCL from a UML file: {@link org.tracts.machines.uml.UmlReader}. */
package org.tracts.machines.uml;
