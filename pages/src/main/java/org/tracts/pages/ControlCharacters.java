package org.tracts.pages;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Escapes the terminal control codes and bidirectional overrides in a user's text. */
public final class ControlCharacters {
  private static final Pattern UNSEEN =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069&&[^\\n\\t]]");

  private ControlCharacters() {}

  /** The text with its control characters spelt out, but for line breaks and tabs. */
  public static String text(String text) {
    return UNSEEN
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(match -> "\\\\u" + HexFormat.of().toHexDigits(match.group().charAt(0)));
  }

  /** The same on one line. */
  public static String line(String text) {
    return text(text).replace("\n", "\\n").replace("\t", "\\t");
  }
}
