package org.tracts.init;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.tracts.input.ClassPath;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;

/**
 * The JSON Schema of tract files, for editors. A copy lies beside the tract, so that it needs no
 * network and moves with the project.
 */
final class SchemaCopy {
  private static final String NAME = "tract.schema.json";

  /** By this first line of a tract the YAML language server finds it. */
  static final String MODELINE = "# yaml-language-server: $schema=./" + NAME;

  private SchemaCopy() {}

  /** The file, unless the folder had one of its name already. */
  static Optional<Path> writeTo(Path folder) throws IOException {
    Path copy = folder.resolve(NAME);
    if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.empty();
    }
    Path own = ClassPath.OWN.find("org/tracts/tract/" + NAME).orElseThrow();
    Files.write(copy, TextFile.bytes(own, Limit.TEXT_BYTES), StandardOpenOption.CREATE_NEW);
    return Optional.of(copy);
  }
}
