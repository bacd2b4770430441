package org.tracts.shard;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.regression.PinnedFiles;
import org.tracts.results.Pinned;
import org.tracts.tract.Fingerprint;

/**
 * The files that a shard was made from. By them a merge tells an old shard from one of the tract as
 * it now is, without reading the tract.
 *
 * @param tract its file, as a path from the shard's folder
 * @param typed the same from where the command was given, for a shard that has been moved
 * @param digests of each file, by its path from the tract's folder
 * @param pinned the digest of the pinned models, if the command runs them
 * @param together the names of all the tracts that the command was given
 */
record InputDigests(
    String tract,
    String typed,
    Map<String, String> digests,
    Optional<String> pinned,
    List<String> together) {
  boolean isWhole() {
    return digests != null
        && together != null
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

  /** The first of the files that is no longer the same. */
  Optional<Path> changed(Path tractFile) {
    for (Map.Entry<String, String> entry : digests.entrySet()) {
      Path file = tractFile.resolveSibling(entry.getKey()).normalize();
      if (Files.exists(file) ? !Fingerprint.of(file).equals(entry.getValue()) : !isBuilt(file)) {
        return Optional.of(file);
      }
    }
    return pinned
        .filter(digest -> !digest.equals(PinnedFiles.digest(tractFile)))
        .map(digest -> Pinned.folder(tractFile, ""));
  }

  /** A checkout that only merges need not have the jars and folders of a class path. */
  private static boolean isBuilt(Path file) {
    return String.valueOf(file.getFileName()).matches("[^.]*|.*\\.jar");
  }
}
