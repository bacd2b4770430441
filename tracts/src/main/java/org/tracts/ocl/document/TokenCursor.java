package org.tracts.ocl.document;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.ocl.OclText;
import org.tracts.ocl.parser.Token;
import org.tracts.ocl.parser.TokenizedText;

/** A place among the tokens of a document, and the small phrases that can be read from there. */
final class TokenCursor {
  private final TokenizedText lexed;
  private final DeclarationBoundaries boundaries;
  private final boolean useModel;
  private int at;

  TokenCursor(OclText text) {
    lexed = new TokenizedText(text);
    boundaries = new DeclarationBoundaries(text, lexed.tokens());
    useModel = UseModel.isOne(lexed.tokens());
  }

  DeclarationBoundaries boundaries() {
    return boundaries;
  }

  /** Whether this is a whole USE file, with the classes and associations of its model. */
  boolean isUseModel() {
    return useModel;
  }

  int index() {
    return at;
  }

  void moveTo(int index) {
    at = index;
  }

  boolean hasMore() {
    return at < boundaries.tokens().size();
  }

  Token peek(int ahead) {
    return boundaries.get(at + ahead);
  }

  Token next() {
    return boundaries.get(at++);
  }

  boolean accept(String word) {
    boolean found = peek(0).is(word);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw error(peek(0), "expected '" + word + "', not '" + peek(0).text() + "'");
    }
  }

  Token name() {
    if (!peek(0).isName()) {
      throw error(peek(0), "expected a name, not '" + peek(0).text() + "'");
    }
    return next();
  }

  /** A qualified name, with its {@code ::} tokens. */
  List<Token> path() {
    int start = at;
    do {
      name();
    } while (accept("::"));
    return boundaries.tokens().subList(start, at);
  }

  /** The tokens up to the first of these words outside all brackets, within this declaration. */
  List<Token> until(String... ends) {
    int start = at;
    for (int depth = 0;
        hasMore() && (depth > 0 || Stream.of(ends).noneMatch(peek(0)::is)) && !isAtEnd(); ) {
      Token token = next();
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
    }
    if (at == start) {
      throw error(peek(0), "expected a type or an expression here");
    }
    return boundaries.tokens().subList(start, at);
  }

  /** The tokens up to the next declaration, without a semicolon at their end. */
  List<Token> rest() {
    int start = at;
    while (hasMore() && !isAtEnd()) {
      at++;
    }
    return boundaries.tokens().subList(start, at > start && peek(-1).is(";") ? at - 1 : at);
  }

  private boolean isAtEnd() {
    return boundaries.interrupts(at) || UseModel.endsExpression(boundaries, at, useModel);
  }

  /** Throws the first lexical error among these tokens. */
  void requireNoLexicalError(List<Token> tokens) {
    Optional<BadInputException> fault =
        lexed.fault(tokens.get(0).offset(), tokens.get(tokens.size() - 1).offset());
    if (fault.isPresent()) {
      throw fault.get();
    }
  }

  BadInputException error(Token token, String message) {
    String text = boundaries.text().text();
    int offset = token.offset() < text.length() ? token.offset() : text.stripTrailing().length();
    return lexed
        .fault(token.offset(), token.offset())
        .orElseGet(() -> boundaries.text().error(offset, message));
  }
}
