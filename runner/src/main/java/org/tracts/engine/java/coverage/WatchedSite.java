package org.tracts.engine.java.coverage;

import java.io.Serializable;
import org.tracts.feedback.Site;

/**
 * A site of Java code. One that the code does not report follows, in number and in time, the last
 * one that it does, whose value is its subject.
 *
 * @param datum what its supply needs, or null
 */
record WatchedSite(Site site, Supply supply, Serializable datum) implements Serializable {
  /** Where its value comes from. */
  enum Supply {
    CODE,
    /** The datum. */
    CONSTANT,
    /** The subject's feature that a getter of the datum's name reads. */
    FEATURE,
    /** The source's class for which the datum names an interface. */
    TYPE,
    /** The constant of the subject's enum at the datum's place. */
    LITERAL,
    /** Its operator, applied to its operands. */
    COMPARISON
  }
}
