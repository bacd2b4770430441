package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.ocl.OclText;

/**
 * The tokens of a text that may have lexical errors. Each of those leaves a placeholder, so that
 * only the declaration that holds it is lost.
 */
public final class TokenizedText {
  /** A file with more is not OCL, and is refused as a whole. */
  private static final int MOST_FAULTS = 1000;

  private static final String PLACEHOLDER = "?";

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\p{Z}\\uFEFF\\u200B]++|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/)"
              + "|(?<name>_'(?:[^'\\\\]++|\\\\.)++'|\"[^\"\\r\\n]++\"|[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+)"
              + "|(?<literal>'(?:[^'\\\\]++|\\\\.|'')*+'|\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?)"
              + "|\\?->|\\?\\.|->|::|\\.\\.|<>|<=|>=|/(?!\\*)|[-+*=<>(){}\\[\\].,:;|#?@]",
          Pattern.DOTALL);
  private static final Pattern DECLARATION =
      Pattern.compile("[\\r\\n]\\s*+(context\\s|(inv|def)\\b[^:\\r\\n]*+:)");

  private final OclText text;
  private final List<Token> tokens = new ArrayList<>();
  private final NavigableMap<Integer, BadInputException> faults = new TreeMap<>();

  public TokenizedText(OclText text) {
    this.text = text;
    for (int from = 0; from < text.text().length(); ) {
      from = scan(from);
      if (faults.size() > MOST_FAULTS) {
        throw faults.firstEntry().getValue();
      }
    }
  }

  public List<Token> tokens() {
    return tokens;
  }

  /** The first lexical error from one offset up to another. */
  public Optional<BadInputException> fault(int from, int to) {
    return faults.subMap(from, true, to, true).values().stream().findFirst();
  }

  /** Throws the first lexical error of the text that has left its placeholder in these tokens. */
  static void requireNoLexicalError(OclText text, List<Token> tokens) {
    for (Token token : tokens) {
      if (token.kind() == Token.Kind.LITERAL && token.text().equals(PLACEHOLDER)) {
        throw new TokenizedText(text).faults.get(token.offset());
      }
    }
  }

  /** The tokens of a text, or else its first lexical error is thrown. */
  public static List<Token> strictly(OclText text) {
    List<Token> tokens = new ArrayList<>();
    int end = lex(text, 0, tokens);
    if (end < text.text().length()) {
      throw unexpected(text, end);
    }
    return tokens;
  }

  /** Reads up to the next error, and returns where to go on. */
  private int scan(int from) {
    List<Token> before = new ArrayList<>();
    int at = lex(text, from, before);
    if (at == text.text().length()) {
      tokens.addAll(before);
      return at;
    }
    if (text.text().charAt(at) == 0) {
      // The file is binary or in another encoding, and every word of it would be an error.
      throw unexpected(text, at);
    }
    // A missing quote pairs each later one with the wrong partner, and shows only at the last.
    Predicate<Token> overruns =
        token -> token.kind() == Token.Kind.LITERAL && DECLARATION.matcher(token.text()).find();
    int open = before.stream().filter(overruns).mapToInt(Token::offset).findFirst().orElse(at);
    before.stream().filter(token -> token.offset() < open).forEach(tokens::add);
    faults.put(
        open, open == at ? unexpected(text, at) : text.error(open, "this string is never closed"));
    tokens.add(new Token(Token.Kind.LITERAL, PLACEHOLDER, open, Token.Mark.NONE));
    return text.text().offsetByCodePoints(open, 1);
  }

  /** Adds tokens up to the next error or the end of the text, and returns that offset. */
  private static int lex(OclText text, int from, List<Token> into) {
    Matcher matcher = TOKEN.matcher(text.text());
    int at = from;
    for (; matcher.region(at, text.text().length()).lookingAt(); at = matcher.end()) {
      if (matcher.group("skip") == null) {
        Token.Kind kind = matcher.group("literal") != null ? Token.Kind.LITERAL : Token.Kind.SYMBOL;
        kind = matcher.group("name") != null ? Token.Kind.NAME : kind;
        into.add(new Token(kind, matcher.group(), at, Token.Mark.NONE));
      }
    }
    return at;
  }

  private static BadInputException unexpected(OclText text, int at) {
    return text.error(at, unexpected(text.text().codePointAt(at)));
  }

  private static String unexpected(int character) {
    return switch (character) {
      case '\'' -> "this string is never closed";
      case '/' -> "this comment is never closed";
      case '‘', '’', '“', '”', '"', '`', '´' ->
          "a string stands between straight single quotes: 'text'";
      case '!' -> "unexpected '!'; OCL writes <> and not";
      case '&' -> "unexpected '&'; OCL writes and";
      case 0 -> "unexpected NUL; if the file is UTF-16, set 'encoding' in the tract";
      default -> String.format("unexpected character U+%04X", character);
    };
  }
}
