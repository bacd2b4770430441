package org.tracts.init;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** The metamodel of KM3 itself, which Eclipse supplies, so that projects seldom hold it. */
final class Km3Copy {
  private static final String NAME = "KM3.km3";

  private Km3Copy() {}

  /** Whether a module may mean it by this name, such as KM3 or KM3Target. */
  static boolean fits(String name) {
    return name.toLowerCase(Locale.ROOT).startsWith("km3");
  }

  /** A file that is there already is kept, as the user may have edited it. */
  static Path writeTo(Path folder) {
    Path file = folder.resolve(NAME);
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      try (InputStream text = Km3Copy.class.getResourceAsStream(NAME)) {
        Files.copy(text, file);
      } catch (IOException e) {
        throw new BadInputException(Position.of(file), "cannot be written: " + e);
      }
    }
    return file;
  }
}
