package org.tracts.machines.chart;

import java.util.List;
import java.util.Optional;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.SmtTerm;

/**
 * What a trigger waits for. No two events of a machine have the same name.
 *
 * @param change the OCL condition of a change event, whose turning true raises it
 */
public record Event(
    Kind kind,
    String name,
    List<DataVariable> parameters,
    Optional<DataVariable> result,
    Effect contract,
    Optional<SmtTerm> change) {
  public static final Event START = named(Kind.START, "start");

  public enum Kind {
    START,
    SIGNAL,
    CALL,
    TIME,
    CHANGE
  }

  public static Event named(Kind kind, String name) {
    return new Event(kind, name, List.of(), Optional.empty(), Effect.NONE, Optional.empty());
  }
}
