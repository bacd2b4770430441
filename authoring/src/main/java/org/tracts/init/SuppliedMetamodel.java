package org.tracts.init;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** The metamodels that Eclipse or its injectors supply, so that projects seldom hold them. */
enum SuppliedMetamodel {
  KM3,
  ATL,
  XML;

  /** The one that a module may mean by this name, such as KM3 or KM3Target. */
  static Optional<SuppliedMetamodel> named(String name) {
    return Stream.of(values())
        .filter(each -> name.toUpperCase(Locale.ROOT).startsWith(each.name()))
        .findFirst();
  }

  /**
   * Its file in a folder, if that fits. One that is there already is kept, as the user may have
   * edited it.
   */
  Optional<Path> writeTo(Path folder, Predicate<Path> fits) {
    Path file = folder.resolve(name() + ".km3");
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return Optional.of(file).filter(fits);
    }
    try (InputStream text = SuppliedMetamodel.class.getResourceAsStream(name() + ".km3")) {
      Files.copy(text, file);
      if (fits.test(file)) {
        return Optional.of(file);
      }
      Files.delete(file);
      return Optional.empty();
    } catch (IOException e) {
      throw new BadInputException(Position.of(file), "cannot be written: " + e);
    }
  }
}
