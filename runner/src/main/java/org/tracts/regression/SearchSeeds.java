package org.tracts.regression;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.model.Model;
import org.tracts.results.Failure;
import org.tracts.results.Results;
import org.tracts.results.SearchSummary;
import org.tracts.scope.Examples;
import org.tracts.tract.Tract;

/** Reads the models that {@code --search-from} names. */
public final class SearchSeeds {
  private SearchSeeds() {}

  /**
   * Each path is a model, a folder of models, or earlier results.
   *
   * @throws BadInputException if a model of the user's own is no valid source
   */
  public static List<Model> read(Tract tract, List<Path> paths, Consumer<String> warnings) {
    List<Model> seeds = new ArrayList<>();
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new BadInputException(Position.of(path), "no such file or folder to search from");
      }
      Optional<Path> results = resultsAt(tract, path);
      if (results.isPresent()) {
        seeds.addAll(stored(tract, results.get(), warnings));
      } else {
        Examples.files(path).forEach(file -> seeds.add(valid(tract, file)));
      }
    }
    return seeds;
  }

  private static Optional<Path> resultsAt(Tract tract, Path path) {
    return Stream.of(
            path.resolve(tract.name()),
            path.endsWith(Results.FILE) ? path.resolveSibling("") : path)
        .filter(folder -> Files.isRegularFile(folder.resolve(Results.FILE)))
        .findFirst();
  }

  /**
   * The models of the failures, and those that the search kept. The tract may have changed since.
   */
  private static List<Model> stored(Tract tract, Path results, Consumer<String> warnings) {
    List<Path> files =
        Lists.concat(
            Lists.filter(
                under(results.resolve(Failure.FOLDER)), file -> file.endsWith(Failure.SOURCE)),
            under(results.resolve(SearchSummary.FOLDER)));
    List<Path> valid = Lists.filter(files, file -> ValidSource.in(tract, file).isPresent());
    if (valid.size() < files.size()) {
      warnings.accept(
          "%s: warning: the search passes over %d of these %d models, as they are no valid sources"
              .formatted(Position.of(results), files.size() - valid.size(), files.size()));
    }
    return Lists.map(valid, file -> valid(tract, file));
  }

  private static List<Path> under(Path folder) {
    return Files.isDirectory(folder) ? PinnedFiles.under(folder) : List.of();
  }

  private static Model valid(Tract tract, Path file) {
    return ValidSource.read(
        tract, file, TextFile.bytes(file, Limit.XML_BYTES), "leave it out of --search-from");
  }
}
