package org.tracts.shard;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.tract.Fingerprint;

/**
 * The files that a shard was made from. By them a merge tells an old shard from one of the tract as
 * it now is, without reading the tract.
 *
 * @param tract its file, as a path from the shard's folder
 * @param typed the same from where the command was given, for a shard that has been moved
 * @param digests of each file, by its path from the tract's folder
 */
record Inputs(String tract, String typed, Map<String, String> digests) {
  boolean isWhole() {
    return digests != null
        && Stream.concat(Stream.of(tract, typed), digests.keySet().stream())
            .allMatch(path -> path != null && path.indexOf(0) < 0);
  }

  /** The tract's file, if it is at hand. */
  Optional<Path> find(Path shard) {
    return Stream.of(shard.resolve(tract), Path.of(typed))
        .map(path -> path.toAbsolutePath().normalize())
        .filter(Files::isRegularFile)
        .findFirst();
  }

  /** The first of the files that is at hand and no longer the same. */
  Optional<Path> changed(Path tractFile) {
    return digests.entrySet().stream()
        .map(
            entry ->
                Optional.of(tractFile.resolveSibling(entry.getKey()).normalize())
                    .filter(
                        file ->
                            Files.exists(file) && !Fingerprint.of(file).equals(entry.getValue())))
        .flatMap(Optional::stream)
        .findFirst();
  }
}
