package org.tracts.precondition;

import org.eclipse.emf.ecore.ENamedElement;
import org.tracts.ocl.print.Implication;

/**
 * An invariant of a common form, filled in with the classes and features of a metamodel.
 *
 * @param subject the class or feature that it is about
 */
public record Template(Kind kind, Implication invariant, ENamedElement subject) {
  /** What it says. */
  public enum Kind {
    NEVER_EMPTY,
    UNIQUE,
    ACYCLIC,
    /** An attribute holds the name of another object. */
    NAME_REFERENCE,
    /** An object lies within one of some class. */
    ANCESTOR,
    /** It tells kinds of object apart, and so serves as a premise too. */
    CASE,
    /** Some class has an instance. */
    EXISTENCE,
    OTHER;

    /** Whether it is of those that real models keep most often. */
    boolean isCommon() {
      return compareTo(ANCESTOR) <= 0;
    }
  }
}
