package org.tracts.atl.syntax;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.grammar.AtlGrammarLexer;
import org.tracts.atl.grammar.AtlGrammarParser;

/** Reads ATL modules and libraries. Parsing needs no metamodel and stops at the first error. */
public final class AtlParser {
  /** The most bytes in a file, and the most characters in a text. */
  public static final int MAX_SIZE = 2 * 1024 * 1024;

  /** How deep expressions, statements and types may nest; each link of a chain is one level. */
  public static final int MAX_DEPTH = NestingDepth.LIMIT;

  static final String UNDECODED =
      "not valid in the file's encoding; name that, as with 'encoding: ISO-8859-1' in a tract, or --encoding";

  private static final Set<String> LITERAL_TOKENS =
      IntStream.rangeClosed(1, AtlGrammarLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(AtlGrammarLexer.VOCABULARY::getLiteralName)
          .filter(Objects::nonNull)
          .collect(Collectors.toSet());

  private AtlParser() {}

  public static boolean isKeyword(String word) {
    return LITERAL_TOKENS.contains("'" + word + "'");
  }

  /**
   * Parses a file. Bytes that the charset cannot decode become U+FFFD, which only a comment may
   * hold.
   *
   * @throws InvalidAtlException if it is not ATL that we run
   */
  public static Unit parse(Path file, Charset charset) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      checkSize(file.toString(), bytes.length);
      return parse(file.toString(), new String(bytes, charset));
    }
  }

  /**
   * Parses a text, whose spans will name {@code file}.
   *
   * @throws InvalidAtlException if it is not ATL that we run
   */
  public static Unit parse(String file, String text) {
    checkSize(file, text.length());
    SourceText source = new SourceText(file, text);
    AtlGrammarLexer lexer = new AtlGrammarLexer(CharStreams.fromString(source.forLexer()));
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    AtlGrammarParser parser = new BoundedParser(tokens, source);
    parser.removeErrorListeners();
    parser.addErrorListener(new SyntaxErrors(source));
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    AtlGrammarParser.UnitContext unit = parser.unit();
    for (Token token : tokens.getTokens()) {
      if (token.getText().contains("\uFFFD")) {
        throw new InvalidAtlException(
            source.span(token), "this text has bytes that are " + UNDECODED);
      }
    }
    return new UnitBuilder(source, new ExpressionBuilder(source)).unit(unit);
  }

  private static void checkSize(String file, int size) {
    if (size > MAX_SIZE) {
      throw new InvalidAtlException(
          new Span(file, 1, 1, 1, 0, 0), "the file is larger than the limit of 2 MiB");
    }
  }
}
