package org.tracts.atl.syntax;

import java.util.stream.Collectors;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.grammar.AtlGrammarLexer;

/** Ends the parse at its first error, saying what was found and what would have fitted. */
final class SyntaxErrors extends BaseErrorListener {
  private static final int MOST_ALTERNATIVES = 6;
  private static final int LONGEST_QUOTE = 40;

  private final SourceText source;

  SyntaxErrors(SourceText source) {
    this.source = source;
  }

  @Override
  public void syntaxError(
      Recognizer<?, ?> recognizer,
      Object symbol,
      int line,
      int column,
      String message,
      RecognitionException cause) {
    Token found = (Token) symbol;
    boolean lookedAhead = cause instanceof NoViableAltException e && e.getStartToken() != found;
    String hint = lookedAhead ? "" : expected((Parser) recognizer);
    String problem = "unexpected " + describe(found) + hint;
    if (found.getType() == AtlGrammarLexer.UNCLOSED) {
      problem = "this quote is never closed";
    } else if (found.getText().equals("\uFFFD")) {
      problem = "these bytes are " + AtlParser.UNDECODED;
    }
    throw new InvalidAtlException(source.span(found), "syntax error: " + problem);
  }

  private static String describe(Token token) {
    if (token.getType() == Token.EOF) {
      return "end of file";
    }
    String text = token.getText();
    if (token.getType() == AtlGrammarLexer.STRING) {
      return "string";
    } else if (text.length() > LONGEST_QUOTE || token.getType() == AtlGrammarLexer.QUOTED_NAME) {
      return "name";
    }
    char first = text.charAt(0);
    boolean printable = first > ' ' && first <= '~' || Character.isLetter(first);
    return printable ? "'" + text + "'" : String.format("character U+%04X", (int) first);
  }

  private static String expected(Parser parser) {
    IntervalSet tokens = parser.getExpectedTokens();
    if (tokens.contains(AtlGrammarLexer.STRING)) {
      return "; expected an expression";
    } else if (tokens.contains(AtlGrammarLexer.NAME)) {
      return "; expected a name";
    } else if (tokens.size() > MOST_ALTERNATIVES) {
      return "";
    }
    return tokens.toList().stream()
        .map(parser.getVocabulary()::getDisplayName)
        .collect(Collectors.joining(" or ", "; expected ", ""));
  }
}
