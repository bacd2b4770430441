package org.tracts.scope;

import java.util.HexFormat;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.xml.type.util.XMLTypeUtil;

/**
 * Rewrites a regular expression in the part of the syntax that RgxGen shares with every dialect. A
 * class of characters becomes a list of those that the dialect's matcher accepts, out of a fixed
 * alphabet, so the JDK's version of Unicode plays no part. What only tests a place is left out.
 */
final class PlainRegex {
  /** Whose regular expressions. In XML Schema's, {@code ^} and {@code $} are characters. */
  enum Dialect {
    JAVA,
    SCHEMA;

    Predicate<String> matcher(String regex) {
      return this == JAVA
          ? Pattern.compile(regex).asMatchPredicate()
          : XMLTypeUtil.createPatternMatcher(regex)::matches;
    }
  }

  private static final String ASCII =
      IntStream.rangeClosed(' ', '~').mapToObj(Character::toString).collect(Collectors.joining());
  private static final String BEYOND_ASCII = "ÄÉÑäéñßŁłΩαβЖжяאבابकखกขあいアイ日本한글€";

  /** A class with more is taken to mean "anything", and its plain members are alphanumeric. */
  private static final int MANY = 70;

  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\([pPxN]\\{[^}]*}|[pP].|x\\p{XDigit}{2}|u\\p{XDigit}{4}|0[0-7]{1,3}|.)",
          Pattern.DOTALL);
  private static final Pattern QUOTED = Pattern.compile("\\\\Q(.*?)(\\\\E|\\z)", Pattern.DOTALL);
  private static final Pattern IGNORED = Pattern.compile("[$^]|\\\\[bBAzZG]|\\(\\?[a-zA-Z-]*\\)");
  private static final Pattern LOOKAROUND = Pattern.compile("\\(\\?<?[=!]");
  private static final Pattern NAMED = Pattern.compile("\\(\\?<\\w+>");
  private static final Pattern UNNAMED = Pattern.compile("\\(\\?(>|[a-zA-Z-]*:)");
  private static final Pattern KEPT = Pattern.compile("\\\\[1-9]|\\{\\d+(,\\d*)?}|[()|*+?]");

  private final String regex;
  private final Dialect dialect;
  private final boolean awkward;
  private int at;
  private Matcher taken;

  private PlainRegex(String regex, Dialect dialect, boolean awkward) {
    this.regex = regex;
    this.dialect = dialect;
    this.awkward = awkward;
  }

  /** With {@code awkward}, classes keep their punctuation and their letters beyond ASCII. */
  static String of(String regex, Dialect dialect, boolean awkward) {
    PlainRegex reader = new PlainRegex(regex, dialect, awkward);
    StringBuilder plain = new StringBuilder();
    while (reader.at < regex.length()) {
      plain.append(reader.next());
    }
    return plain.toString();
  }

  private String next() {
    int start = at;
    if (dialect == Dialect.JAVA) {
      if (take(QUOTED)) {
        return escaped(taken.group(1).chars());
      } else if (take(IGNORED)) {
        return "";
      } else if (take(LOOKAROUND)) {
        skipGroup();
        return "";
      } else if (take(NAMED)) {
        return "(";
      } else if (take(UNNAMED)) {
        return "(?:";
      }
    }
    if (take(KEPT)) {
      return taken.group();
    } else if (regex.charAt(at) == '[') {
      skipClass();
    } else if (!take(ESCAPE) && regex.charAt(at++) != '.') {
      return escaped(IntStream.of(regex.charAt(start)));
    }
    return members(regex.substring(start, at));
  }

  private boolean take(Pattern token) {
    taken = token.matcher(regex).region(at, regex.length());
    boolean found = taken.lookingAt();
    at = found ? taken.end() : at;
    return found;
  }

  private void skipGroup() {
    for (int depth = 1; depth > 0; ) {
      String part = next();
      depth += part.startsWith("(") ? 1 : part.equals(")") ? -1 : 0;
    }
  }

  private void skipClass() {
    at += regex.startsWith("[^", at) ? 2 : 1;
    for (int first = at; at == first || regex.charAt(at) != ']'; ) {
      if (regex.charAt(at) == '[') {
        skipClass();
      } else {
        at += regex.charAt(at) == '\\' ? 2 : 1;
      }
    }
    at++;
  }

  private String members(String set) {
    Predicate<String> matcher = dialect.matcher(set);
    int[] members = among((ASCII + (awkward ? BEYOND_ASCII + set : "")).chars(), matcher);
    if (!awkward && members.length > MANY) {
      members = IntStream.of(members).filter(Character::isLetterOrDigit).toArray();
    }
    if (members.length == 0) {
      boolean byProperty = set.contains("\\p") || set.contains("\\P");
      members = among(byProperty ? BEYOND_ASCII.chars() : IntStream.range(0, 0xFFFE), matcher);
    }
    return members.length == 0 ? set : "[" + escaped(IntStream.of(members)) + "]";
  }

  private static int[] among(IntStream characters, Predicate<String> matcher) {
    return characters
        .distinct()
        .filter(c -> Literals.fitsXml(Character.toString(c)) && matcher.test(Character.toString(c)))
        .limit(2L * MANY)
        .toArray();
  }

  private static String escaped(IntStream characters) {
    return characters
        .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
        .collect(Collectors.joining());
  }
}
