package org.tracts.input;

import java.util.Locale;

/** The sizes past which input is refused at once, each well above real use. */
public enum Limit {
  TEXT_BYTES(4 << 20, "bytes in a tract, OCL, Emfatic, KM3 or USE file"),
  XML_BYTES(256 << 20, "bytes in a metamodel or model file"),
  XML_DEPTH(10_000, "levels of XML elements"),
  XML_ATTRIBUTES(10_000, "attributes of one XML element"),
  XML_NAME(1_000, "characters in an XML name"),
  XML_EXPANSIONS(64_000, "expansions of declared XML entities"),
  XML_ENTITY_TEXT(50_000_000, "characters from XML entities"),
  XML_ENTITY_NODES(3_000_000, "elements and attributes from XML entities"),
  NESTING(200, "levels of nesting"),
  EXPRESSION_TOKENS(5_000, "tokens in one OCL expression"),
  GENERATED_BYTES(8 << 20, "bytes of text from one model"),
  GENERATED_FILES(2_000, "files from one model"),
  OBJECTS(100_000, "objects in a model"),
  SOLVED_OBJECTS(5_000, "objects in a uniform or enumerated model"),
  LIST_LENGTH(1_000, "values in a many-valued attribute"),
  VALUES(1 << 30, "values of one attribute"),
  INTERCHANGEABLE(100_000, "interchangeable values of one attribute"),
  STRATA(4_096, "strata"),
  DRAWS(1_000_000, "draws in a suite"),
  GATES(8_000_000, "gates in the circuit of one scope");

  private final int max;
  private final String unit;

  Limit(int max, String unit) {
    this.max = max;
    this.unit = unit;
  }

  public int max() {
    return max;
  }

  public void check(long amount, Position where) {
    if (amount > max) {
      throw new BadInputException(where, exceeded());
    }
  }

  public String exceeded() {
    return String.format(Locale.ROOT, "past the limit of %,d %s", max, unit);
  }
}
