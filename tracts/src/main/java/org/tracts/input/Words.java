package org.tracts.input;

import java.util.List;
import java.util.Locale;

/** The pieces of text that messages and reports share. */
public final class Words {
  private Words() {}

  /** A constant as the user reads and writes it, as in {@code round-trips}. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The first {@code max} code points, and dots if there are more. */
  public static String cut(String text, int max) {
    return text.replaceFirst("(?s)^(.{" + max + "}).+", "$1...");
  }

  /** The first {@code max} items and then, after {@code and}, how many more there are. */
  public static String first(List<String> items, int max, String separator, String and) {
    int shown = Math.min(max, items.size());
    return String.join(separator, items.subList(0, shown))
        + (items.size() > shown ? and + (items.size() - shown) + " more" : "");
  }
}
