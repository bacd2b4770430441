package org.tracts.regression;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.shard.Manifest;

/** Finds what an earlier command wrote. */
public final class OutputLocator {
  private OutputLocator() {}

  /** {@code given} is the file itself, its folder, or the {@code --out} that holds that folder. */
  public static Path find(Path given, String tract, String name) {
    if (!Files.isDirectory(given)) {
      return given;
    }
    Path own = given.resolve(tract);
    for (Path folder : List.of(own, given)) {
      if (Files.exists(folder.resolve(name))) {
        return folder.resolve(name);
      }
      if (Files.exists(folder.resolve(Manifest.FILE))) {
        throw new BadInputException(
            Position.of(folder), "this is one shard; join them all with 'tracts merge' first");
      }
    }
    return given.resolve(name);
  }
}
