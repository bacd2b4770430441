package org.tracts.engine;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;

/** The text of one of a transformation's files, and its path as messages show it. */
public record SourceFile(String file, String content) implements Serializable {
  public static SourceFile read(Path file, Charset encoding, Limit limit) {
    return new SourceFile(Position.shown(file), new String(TextFile.bytes(file, limit), encoding));
  }
}
