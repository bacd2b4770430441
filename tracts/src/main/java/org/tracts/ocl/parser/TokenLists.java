package org.tracts.ocl.parser;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.tracts.input.Limit;
import org.tracts.ocl.OclText;

/** Finds one's way in a list of tokens whose brackets are balanced. */
public final class TokenLists {
  private TokenLists() {}

  /** The space-separated words as tokens that stand where {@code near} does. */
  public static List<Token> of(Token near, String words) {
    return Stream.of(words.split(" ")).map(near::with).toList();
  }

  static void checkBrackets(OclText text, List<Token> tokens) {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      if (token.opens()) {
        open.push(token);
        if (open.size() > Limit.NESTING.max()) {
          throw text.error(token.offset(), Limit.NESTING.exceeded());
        }
      } else if (token.closes()
          && (open.isEmpty() || "({[".indexOf(open.pop().text()) != ")}]".indexOf(token.text()))) {
        throw text.error(token.offset(), "this '" + token.text() + "' closes nothing");
      }
    }
    if (!open.isEmpty()) {
      throw text.error(open.peek().offset(), "this '" + open.peek().text() + "' is never closed");
    }
  }

  /** The index of the bracket that pairs with the one at {@code index}, in either direction. */
  static int partner(List<Token> tokens, int index) {
    int step = tokens.get(index).opens() ? 1 : -1;
    int at = index;
    for (int depth = 1; depth > 0; ) {
      at += step;
      depth += tokens.get(at).opens() ? step : tokens.get(at).closes() ? -step : 0;
    }
    return at;
  }

  /** Where the chain of navigations and calls starts that ends just before {@code end}. */
  static int operandStart(List<Token> tokens, int end) {
    int at = end;
    while (at > 0) {
      at--;
      if (tokens.get(at).closes()) {
        at = partner(tokens, at);
        at -= at > 0 && tokens.get(at - 1).isName() ? 1 : 0;
      } else if (tokens.get(at).is("endif")) {
        for (int depth = 1; depth > 0 && at > 0; ) {
          at--;
          depth += tokens.get(at).is("endif") ? 1 : tokens.get(at).is("if") ? -1 : 0;
        }
      }
      if (at == 0 || Stream.of(".", "->", "::").noneMatch(tokens.get(at - 1)::is)) {
        break;
      }
      at--;
    }
    return at;
  }

  /** The names of a path, without the {@code ::} between them. */
  public static List<String> names(List<Token> path) {
    return path.stream().filter(token -> !token.is("::")).map(Token::name).toList();
  }

  /** A name in quotes, which no keyword can be taken for. */
  public static Token quoted(Token near, String name) {
    return new Token(
        Token.Kind.NAME, "_'" + name + "'", near.offset(), near.end(), Token.Mark.NONE);
  }
}
