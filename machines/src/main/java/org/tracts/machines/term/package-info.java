/** Symbolic expressions over exact numbers: {@link org.tracts.machines.term.SmtTerm}. */
package org.tracts.machines.term;
