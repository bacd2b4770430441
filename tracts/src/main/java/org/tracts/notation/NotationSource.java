package org.tracts.notation;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;

/** A metamodel's text and its tokens. Only a comment may hold bytes that are not UTF-8. */
final class NotationSource {
  private static final int MOST_EXPECTED = 8;

  private final TextFile file;
  private final CommonTokenStream tokens;

  NotationSource(Path path, Function<CharStream, Lexer> lexer) {
    file =
        new TextFile(
            path, new String(TextFile.bytes(path, Limit.TEXT_BYTES), StandardCharsets.UTF_8));
    // ANTLR counts code points, and positions count chars.
    String sameLength = file.text().replaceAll("[^\\x{0}-\\x{FFFF}]", "\uE000\uE000");
    tokens = new CommonTokenStream(lexer.apply(CharStreams.fromString(sameLength)));
  }

  TextFile file() {
    return file;
  }

  /** The tree, or the first syntax error. */
  <P extends Parser, T> T parse(Function<TokenStream, P> grammar, Function<P, T> rule) {
    P parser = grammar.apply(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(new SyntaxErrors());
    parser.addParseListener(new NestingListener(this::position));
    T tree = rule.apply(parser);
    tokens.getTokens().forEach(this::requireDecoded);
    return tree;
  }

  private void requireDecoded(Token token) {
    if (token.getChannel() == Token.DEFAULT_CHANNEL
        && text(token).chars().anyMatch(c -> c == '\uFFFD' || c == 0)) {
      throw new BadInputException(position(token), "this is not UTF-8 text; save it as UTF-8");
    }
  }

  Position position(Token token) {
    return file.position(token.getStartIndex());
  }

  String text(Token token) {
    return file.text().substring(token.getStartIndex(), token.getStopIndex() + 1);
  }

  /** The comments just before a token. */
  List<String> commentsBefore(Token token) {
    List<Token> comments = tokens.getHiddenTokensToLeft(token.getTokenIndex());
    return comments == null ? List.of() : comments.stream().map(this::text).toList();
  }

  /** The tokens of a node, without its comments and layout. */
  String words(ParserRuleContext node) {
    return tokens(node).stream()
        .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
        .map(this::text)
        .collect(Collectors.joining(" "));
  }

  List<Token> tokens(ParserRuleContext node) {
    return tokens.get(node.start.getTokenIndex(), node.stop.getTokenIndex());
  }

  private final class SyntaxErrors extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        Object offending,
        int line,
        int column,
        String message,
        RecognitionException cause) {
      Token token = (Token) offending;
      requireDecoded(token);
      Parser parser = (Parser) recognizer;
      if ("UNCLOSED".equals(parser.getVocabulary().getSymbolicName(token.getType()))) {
        String what = text(token).startsWith("/*") ? "comment" : "quote";
        throw new BadInputException(position(token), "this " + what + " is never closed");
      }
      // The parser knows what fits only at the token where its choice began.
      boolean ahead = cause instanceof NoViableAltException none && none.getStartToken() != token;
      List<String> expected =
          ahead ? List.of() : words(parser.getExpectedTokens(), parser.getVocabulary());
      throw new BadInputException(
          position(token),
          expected.isEmpty() || expected.size() > MOST_EXPECTED
              ? "did not expect " + found(token) + " here"
              : "expected " + String.join(" or ", expected) + ", but found " + found(token));
    }

    private String found(Token token) {
      if (token.getType() == Token.EOF) {
        return "the end of the file";
      }
      String text = text(token);
      return text.matches("\\p{C}")
          ? String.format(Locale.ROOT, "the character U+%04X", (int) text.charAt(0))
          : "'" + text.lines().findFirst().orElse("") + "'";
    }

    /** Where a name fits, so do many keywords, which are then not listed. */
    private static List<String> words(IntervalSet types, Vocabulary vocabulary) {
      List<String> words =
          types.toList().stream()
              .map(
                  type ->
                      switch (vocabulary.getDisplayName(type)) {
                        case "NAME", "QUOTED" -> "a name";
                        case "INT", "REAL" -> "a number";
                        case "STRING" -> "a string";
                        case "EOF" -> "the end of the file";
                        default -> vocabulary.getDisplayName(type);
                      })
              .distinct()
              .toList();
      return words.contains("a name")
          ? words.stream().filter(word -> !word.matches("'(?!end')\\w+'")).toList()
          : words;
    }
  }
}
