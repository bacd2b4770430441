package org.tracts.ocl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.model.EmbeddedOcl;

/**
 * OCL as the user wrote it.
 *
 * @param positions from an offset in the text to its place in the user's file
 */
public record OclText(String text, IntFunction<Position> positions, Dialect dialect) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skip>[\\s\\p{Z}\\uFEFF\\u200B]++|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/)"
              + "|(?<name>_'(?:[^'\\\\]++|\\\\.)++'|\"[^\"\\r\\n]++\"|[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+)"
              + "|(?<literal>'(?:[^'\\\\]++|\\\\.|'')*+'|\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?)"
              + "|\\?->|\\?\\.|->|::|\\.\\.|<>|<=|>=|/(?!\\*)|[-+*=<>(){}\\[\\].,:;|#?@]",
          Pattern.DOTALL);

  public static OclText of(TextFile file) {
    return new OclText(file.text(), file::position, Dialect.of(file.path()));
  }

  static OclText of(EmbeddedOcl ocl) {
    return new OclText(ocl.text(), ocl::position, Dialect.of(ocl.tagEnd().file()));
  }

  BadInputException error(int offset, String message) {
    return new BadInputException(positions.apply(offset), message);
  }

  List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(text);
    for (int at = 0; at < text.length(); at = matcher.end()) {
      if (!matcher.region(at, text.length()).lookingAt()) {
        throw error(at, unexpected(text.codePointAt(at)));
      }
      if (matcher.group("skip") == null) {
        Token.Kind kind = matcher.group("literal") != null ? Token.Kind.LITERAL : Token.Kind.SYMBOL;
        tokens.add(
            new Token(
                matcher.group("name") != null ? Token.Kind.NAME : kind,
                matcher.group(),
                at,
                Token.Mark.NONE));
      }
    }
    return tokens;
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
