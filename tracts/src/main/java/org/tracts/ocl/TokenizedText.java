package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/**
 * The tokens of a text that may have lexical errors. Each of those leaves a placeholder, so that
 * only the declaration that holds it is lost.
 */
final class TokenizedText {
  /** A file with more is not OCL, and is refused as a whole. */
  private static final int MOST_FAULTS = 1000;

  private static final String PLACEHOLDER = "?";

  private static final Pattern DECLARATION =
      Pattern.compile("[\\r\\n]\\s*+(context\\s|(inv|def)\\b[^:\\r\\n]*+:)");

  private final OclText text;
  private final List<Token> tokens = new ArrayList<>();
  private final NavigableMap<Integer, BadInputException> faults = new TreeMap<>();
  private int failedAt;

  TokenizedText(OclText text) {
    this.text = text;
    for (int from = 0; from < text.text().length(); ) {
      from = scan(from);
      if (faults.size() > MOST_FAULTS) {
        throw faults.firstEntry().getValue();
      }
    }
  }

  List<Token> tokens() {
    return tokens;
  }

  /** The first lexical error from one offset up to another. */
  Optional<BadInputException> fault(int from, int to) {
    return faults.subMap(from, true, to, true).values().stream().findFirst();
  }

  /** Throws the first lexical error of the text that has left its placeholder in these tokens. */
  static void requireLegible(OclText text, List<Token> tokens) {
    for (Token token : tokens) {
      if (token.kind() == Token.Kind.LITERAL && token.text().equals(PLACEHOLDER)) {
        throw new TokenizedText(text).faults.get(token.offset());
      }
    }
  }

  /** Reads up to the next error, and returns where to go on. */
  private int scan(int from) {
    try {
      tokens.addAll(part(from, text.text().length()));
      return text.text().length();
    } catch (BadInputException e) {
      int at = failedAt;
      if (text.text().charAt(at) == 0) {
        // The file is binary or in another encoding, and every word of it would be an error.
        throw e;
      }
      List<Token> before = part(from, at);
      // A missing quote pairs each later one with the wrong partner, and shows only at the last.
      int open =
          before.stream()
              .filter(
                  token ->
                      token.kind() == Token.Kind.LITERAL
                          && DECLARATION.matcher(token.text()).find())
              .mapToInt(Token::offset)
              .findFirst()
              .orElse(at);
      before.stream().filter(token -> token.offset() < open).forEach(tokens::add);
      faults.put(open, open == at ? e : text.error(open, "this string is never closed"));
      tokens.add(new Token(Token.Kind.LITERAL, PLACEHOLDER, open, Token.Mark.NONE));
      return text.text().offsetByCodePoints(open, 1);
    }
  }

  private List<Token> part(int from, int to) {
    IntFunction<Position> positions =
        offset -> {
          failedAt = from + offset;
          return text.positions().apply(failedAt);
        };
    return new OclText(text.text().substring(from, to), positions, text.dialect())
        .tokens().stream()
            .map(
                token -> new Token(token.kind(), token.text(), from + token.offset(), token.mark()))
            .toList();
  }
}
