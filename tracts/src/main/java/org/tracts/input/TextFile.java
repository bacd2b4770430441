package org.tracts.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text of a user's file, without a byte-order mark, and the way from offsets to positions. */
public final class TextFile {
  private final Path path;
  private final String text;
  private final int[] lineStarts;

  public TextFile(Path path, String text) {
    this.path = path;
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    this.lineStarts =
        IntStream.concat(
                IntStream.of(0),
                Pattern.compile("\r\n|\r|\n").matcher(this.text).results().mapToInt(r -> r.end()))
            .toArray();
  }

  /** Reads a file; {@code remedy} tells the user what to do if it is in another encoding. */
  public static TextFile read(Path path, Charset charset, String remedy) {
    ByteBuffer bytes = ByteBuffer.wrap(bytes(path, Limit.TEXT_BYTES));
    try {
      return new TextFile(path, charset.newDecoder().decode(bytes).toString());
    } catch (CharacterCodingException e) {
      CharBuffer readable = charset.decode(bytes.flip());
      TextFile before = new TextFile(path, readable.toString());
      throw new BadInputException(
          before.position(before.text.length()), "this is not " + charset + " text; " + remedy);
    }
  }

  public static byte[] bytes(Path path, Limit limit) {
    if (!Files.isRegularFile(path)) {
      Optional<byte[]> packed = ClassPath.read(path, Math.toIntExact(limit.max() + 1L));
      if (packed.isPresent()) {
        limit.check(packed.get().length, Position.of(path));
        return packed.get();
      }
      throw new BadInputException(
          Position.of(path), Files.exists(path) ? "this is not a file" : "no such file");
    }
    try {
      limit.check(Files.size(path), Position.of(path));
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw new BadInputException(Position.of(path), "cannot be read: " + e);
    }
  }

  public Path path() {
    return path;
  }

  public String text() {
    return text;
  }

  public Position position(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int line = found >= 0 ? found : -found - 2;
    return new Position(path, line + 1, offset - lineStarts[line] + 1);
  }

  public int offset(Position position) {
    int line = Math.max(0, Math.min(position.line(), lineStarts.length) - 1);
    return Math.min(text.length(), lineStarts[line] + Math.max(0, position.column() - 1));
  }

  /**
   * Where a character of a string stands in this file, which holds the string from {@code start} on
   * in a quoted, folded or XML-escaped form.
   */
  public Position locate(int start, String embedded, int index) {
    Matcher entity = Pattern.compile("&(lt|gt|amp|quot|apos|#\\w+);").matcher(text);
    int at = start - 1;
    for (int i = 0; i <= index && i < embedded.length(); i++) {
      char wanted = embedded.charAt(i);
      boolean escapable = "<>&\"'".indexOf(wanted) >= 0 || wanted > '~';
      while (!Character.isWhitespace(wanted) && ++at < text.length()) {
        if (entity.region(at, text.length()).lookingAt()) {
          int entityStart = at;
          at = entity.end() - 1;
          if (escapable && !entity.group(1).matches("#(x[9ADad]|9|10|13)")) {
            at = i == index ? entityStart : at;
            break;
          }
        } else if (text.charAt(at) == wanted) {
          break;
        }
      }
    }
    return position(at < start || at >= text.length() ? start : at);
  }
}
