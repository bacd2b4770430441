package org.tracts.ocl.parser;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word of OCL.
 *
 * @param offset where it starts in the user's text; a token that we add takes its neighbour's
 * @param end where the user's text ends that it stands for
 * @param mark what the classic parser cannot be told in its own syntax
 */
public record Token(Kind kind, String text, int offset, int end, Mark mark) {
  public enum Kind {
    NAME,
    LITERAL,
    SYMBOL
  }

  public enum Mark {
    NONE,
    /** The name follows {@code ?.} or {@code ?->}. */
    SAFE,
    /** A stand-in for a type that the user left out. */
    INFERRED,
    /** The classic parser is given another word; the user's text says what is meant. */
    SUBSTITUTED
  }

  private static final Set<String> OPERATORS =
      Set.of(
          "and", "or", "xor", "implies", "not", "if", "then", "else", "elseif", "endif", "let",
          "in");

  private static final Pattern UNREADABLE =
      Pattern.compile("\\\\u(\\p{XDigit}{4})|\\\\[^\\p{Cntrl}]|(\r\n|\\p{Cntrl})");

  public Token(Kind kind, String text, int offset, Mark mark) {
    this(kind, text, offset, offset + text.length(), mark);
  }

  public boolean is(String word) {
    return kind != Kind.LITERAL && text.equals(word);
  }

  /** Whether this could name a class, a feature or a variable. */
  public boolean isName() {
    return kind == Kind.NAME && !OPERATORS.contains(text);
  }

  /** The name without the quotes of {@code _'a b'} or {@code "a b"}. */
  public String name() {
    return text.replaceFirst("(?s)^(?:_'(.*)'|\"(.*)\")$", "$1$2");
  }

  /** The text for the classic lexer, which takes no control character and no Unicode escape. */
  String spelling() {
    return UNREADABLE
        .matcher(text)
        .replaceAll(
            found -> {
              if (found.group(1) == null && found.group(2) == null) {
                return "$0";
              }
              char meant =
                  found.group(1) == null
                      ? text.charAt(found.end() - 1)
                      : (char) Integer.parseInt(found.group(1), 16);
              return Matcher.quoteReplacement(
                  meant < 0x100 ? String.format("\\%03o", (int) meant) : String.valueOf(meant));
            });
  }

  public boolean opens() {
    return is("(") || is("{") || is("[");
  }

  public boolean closes() {
    return is(")") || is("}") || is("]");
  }

  public Token with(String other) {
    Kind otherKind = Character.isLetter(other.charAt(0)) ? Kind.NAME : Kind.SYMBOL;
    return new Token(otherKind, other, offset, end, Mark.NONE);
  }

  Token marked(Mark other) {
    return new Token(kind, text, offset, end, other);
  }
}
