package org.tracts.machines.emit;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.input.TextFile;

/** The files of a template: those of a user's folder, or of one of ours. */
record TemplateSource(String name, Optional<Path> folder) {
  static final String SETTINGS = "template.properties";
  private static final List<String> BUILT_IN = List.of("junit", "pytest", "cpp");

  static TemplateSource of(String given) {
    if (BUILT_IN.contains(given)) {
      return new TemplateSource(given, Optional.empty());
    }
    Path folder = Path.of(given).toAbsolutePath().normalize();
    if (!Files.isRegularFile(folder.resolve(SETTINGS))) {
      throw new BadInputException(
          "--template '%s' is neither built in nor a folder with a %s%s"
              .formatted(given, SETTINGS, Spelling.hint(given, BUILT_IN)));
    }
    return new TemplateSource(String.valueOf(folder.getFileName()), Optional.of(folder));
  }

  String read(String file) {
    return folder
        .map(
            path ->
                TextFile.read(path.resolve(file), StandardCharsets.UTF_8, "save it as that").text())
        .orElseGet(() -> resource(name + "/" + file));
  }

  static String resource(String name) {
    try (InputStream bytes = TemplateSource.class.getResourceAsStream(name)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An error in the template's settings. */
  BadInputException error(String message) {
    return error(SETTINGS, message);
  }

  BadInputException error(String file, String message) {
    return new BadInputException(Position.of(folder.orElse(Path.of(name)).resolve(file)), message);
  }
}
