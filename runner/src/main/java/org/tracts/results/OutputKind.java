package org.tracts.results;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Enumeration;
import org.tracts.suite.Suite;

/**
 * What a command leaves in a tract's folder. It replaces an earlier output of its own kind, and
 * leaves alone, or refuses to touch, whatever it could not put back.
 */
public enum OutputKind {
  SUITE(Suite.FILE),
  RESULTS(Suite.FILE, Results.FILE),
  MUTATION(Suite.FILE, Results.FILE, Mutation.FILE),
  ENUMERATION(Enumeration.FILE),
  SHARD(OutputKind.MANIFEST);

  public static final String MANIFEST = "shard.json";

  private static final Pattern OF_ENUMERATION =
      Pattern.compile(Pattern.quote(Enumeration.FILE) + "|models/(in)?valid/.*");
  private static final Pattern OF_MUTATION =
      Pattern.compile(Pattern.quote(Mutation.FILE) + "|" + Mutation.FOLDER + ".*");

  private final List<String> indexes;

  OutputKind(String... indexes) {
    this.indexes = List.of(indexes);
  }

  /** {@code reports} are the files to be written beside the command's own. */
  public OutputFolder open(
      Path folder, Optional<Path> tract, Collection<String> reports, Consumer<String> warnings) {
    OutputFolder output =
        OutputFolder.open(folder, tract, Lists.concat(indexes, reports), warnings);
    Optional<String> held = endangered(output);
    if (held.isPresent()) {
      output.close();
      throw new BadInputException(
          Position.of(folder),
          "this holds %s, which this command could not put back; choose another --out, or delete this folder"
              .formatted(held.get()));
    }
    return output;
  }

  private Optional<String> endangered(OutputFolder output) {
    if (output.holds(MANIFEST)) {
      return Optional.of("a shard").filter(what -> this != SHARD);
    }
    if (output.holds(Results.FILE)) {
      return Optional.of("the results of a run").filter(what -> this == SUITE || this == SHARD);
    }
    if (this == SHARD && output.holds(Enumeration.FILE)) {
      return Optional.of("an enumeration");
    }
    return Optional.of("a drawn suite").filter(what -> this == SHARD && holdsDraws(output));
  }

  /** Whether the folder has a suite that is more than a plan. */
  public static boolean holdsDraws(OutputFolder output) {
    return output.holds(Suite.FILE)
        && output.previous().stream()
            .anyMatch(file -> !file.equals(Suite.FILE) && SUITE.replaces(file));
  }

  public void commit(OutputFolder output) {
    output.commit(file -> !replaces(file));
  }

  private boolean replaces(String file) {
    OutputKind owner =
        OF_ENUMERATION.matcher(file).matches()
            ? ENUMERATION
            : OF_MUTATION.matcher(file).matches() ? MUTATION : SUITE;
    return this == SHARD || this == owner || owner == SUITE && this != ENUMERATION;
  }
}
