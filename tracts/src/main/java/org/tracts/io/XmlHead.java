package org.tracts.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of an XML file, by which to tell what it holds without reading it all. It is not
 * parsed, since a file that is not well formed must get as far as the reader, which says what is
 * wrong.
 */
public record XmlHead(String text) {
  /** The namespaces of a model file are on its first element. */
  private static final int BYTES = 16_384;

  private static final Pattern START = Pattern.compile("[\\s\\x80-\\xFF]*+<");
  private static final Pattern NAMESPACE =
      Pattern.compile("xmlns(?::[^\\s=]+)?\\s*=\\s*[\"']([^\"']*)");

  /** Empty if it cannot be read, or has no bracket behind any byte order mark and white space. */
  public static Optional<XmlHead> of(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      // Without the zero bytes, UTF-16 reads as ASCII does.
      String head = new String(in.readNBytes(BYTES), StandardCharsets.ISO_8859_1).replace("\0", "");
      return Optional.of(new XmlHead(head)).filter(any -> START.matcher(head).lookingAt());
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** Whether a file may be meant as a model. Reading it will say why it is none. */
  public static boolean mayBeModel(Path file) {
    return Files.isRegularFile(file)
        && (file.toString().endsWith(".xmi") || !Files.isReadable(file) || of(file).isPresent());
  }

  public Set<String> namespaces() {
    return NAMESPACE.matcher(text).results().map(each -> each.group(1)).collect(Collectors.toSet());
  }
}
