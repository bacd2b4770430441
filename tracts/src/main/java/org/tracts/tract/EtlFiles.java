package org.tracts.tract;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.tracts.input.BadInputException;
import org.tracts.input.TextFile;

/** Finds the files of an ETL module. */
public final class EtlFiles {
  private static final Pattern IMPORT =
      Pattern.compile("(?m)(?:^|;)\\s*import\\s*([\"'])([^\"'\\p{Cntrl}]+)\\1");

  private EtlFiles() {}

  /**
   * The module, and then all that it imports.
   *
   * @throws BadInputException if one is not in its encoding, which Epsilon would not notice
   */
  public static List<Path> of(Transformation.Etl etl) {
    List<Path> files = new ArrayList<>(List.of(etl.module().toAbsolutePath().normalize()));
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      TextFile text =
          i == 0
              ? TextFile.read(
                  file,
                  etl.encoding(),
                  "name its encoding in the tract, as in 'encoding: ISO-8859-1'")
              : TextFile.read(
                  file, StandardCharsets.UTF_8, "save the files that a module imports as UTF-8");
      IMPORT
          .matcher(text.text())
          .results()
          .map(found -> file.resolveSibling(found.group(2)).normalize())
          .filter(imported -> Files.isRegularFile(imported) && !files.contains(imported))
          .forEach(files::add);
    }
    return files;
  }
}
