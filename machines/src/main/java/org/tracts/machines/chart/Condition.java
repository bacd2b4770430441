package org.tracts.machines.chart;

import org.tracts.machines.term.Constant;
import org.tracts.machines.term.SmtTerm;

/** A Boolean term with the words that show it to the user. */
public record Condition(String text, SmtTerm term) {
  public static final Condition NONE = new Condition("", Constant.TRUE);
}
