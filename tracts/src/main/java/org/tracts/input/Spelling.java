package org.tracts.input;

import java.util.Collection;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final int LISTED = 12;

  private Spelling() {}

  /** The end of an error message: the near name, else the choices if they are few, else nothing. */
  public static String hint(String typed, Collection<String> known) {
    return known.isEmpty() || known.size() > LISTED
        ? nearest(typed, known)
        : nearestOrAll(typed, known);
  }

  /** The end of an error message: the near name, else the choices. */
  static String nearestOrAll(String typed, Collection<String> known) {
    String nearest = nearest(typed, known);
    return nearest.isEmpty() ? "; expected one of: " + String.join(", ", known) : nearest;
  }

  /** The end of an error message: the near name, or nothing. */
  static String nearest(String typed, Collection<String> known) {
    return nearest(typed, known, Math.min(3, 1 + typed.length() / 4));
  }

  /** As above, within so many edits. Of equally near names, the first is taken. */
  public static String nearest(String typed, Collection<String> known, int maxEdits) {
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(maxEdits);
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String name : known) {
      int edits = distance.apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < least) {
        best = name;
        least = edits;
      }
    }
    return best == null ? "" : "; did you mean '" + best + "'?";
  }
}
