package org.tracts.machines.term;

import java.util.List;

/** The type of a value. Only an enumeration has literals. */
public record Sort(Kind kind, List<String> literals) {
  public static final Sort BOOLEAN = new Sort(Kind.BOOLEAN, List.of());
  public static final Sort INTEGER = new Sort(Kind.INTEGER, List.of());
  public static final Sort REAL = new Sort(Kind.REAL, List.of());

  public static final Sort STRING = new Sort(Kind.STRING, List.of());

  public enum Kind {
    BOOLEAN,
    INTEGER,
    REAL,
    ENUMERATION,
    STRING
  }

  public boolean isNumber() {
    return kind == Kind.INTEGER || kind == Kind.REAL;
  }

  /** Whether values of the two can be compared. */
  public boolean goesWith(Sort other) {
    return equals(other) || isNumber() && other.isNumber();
  }
}
