package org.tracts.ocl;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The name and types of an operation of the library.
 *
 * @param operands the source, and then the arguments
 */
public record Signature(String name, List<Operand> operands, Result result) {
  private static final Pattern FORM = Pattern.compile("([\\w?]+)\\.(.+)\\((.*)\\) : (\\w+)");

  public record Operand(Sort sort, boolean nullable) {}

  /** A family of types. */
  public enum Sort {
    ANY,
    /** Anything but a collection. */
    SINGLE,
    TYPE,
    BOOLEAN,
    INTEGER,
    UNLIMITED,
    REAL,
    STRING,
    COMPARABLE,
    COLLECTION,
    ORDERED,
    UNIQUE,
    SEQUENCE,
    ORDEREDSET,
    /** A collection that may hold numbers. */
    NUMBERS,
    /** A collection that may hold numbers, or dates and the like. */
    RANKED;

    boolean isCollection() {
      return compareTo(COLLECTION) >= 0;
    }
  }

  public enum Result {
    BOOLEAN,
    INTEGER,
    UNLIMITED,
    REAL,
    STRING,
    STRINGS,
    /** The common supertype of the operands. */
    COMMON,
    SOURCE,
    ELEMENT,
    /** The source's kind of collection, with room for what the last operand adds. */
    WIDER,
    /** By a rule of the operation's own. */
    SPECIAL
  }

  /** Reads {@code Source.name(Argument, Argument?) : Result}, where {@code ?} allows null. */
  static Signature parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new IllegalArgumentException(text);
    }
    List<Operand> operands =
        Stream.of((form.group(1) + ", " + form.group(3)).toUpperCase(Locale.ROOT).split(", "))
            .map(sort -> new Operand(Sort.valueOf(sort.replace("?", "")), sort.endsWith("?")))
            .toList();
    return new Signature(
        form.group(2), operands, Result.valueOf(form.group(4).toUpperCase(Locale.ROOT)));
  }
}
