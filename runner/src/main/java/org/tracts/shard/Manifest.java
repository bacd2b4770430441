package org.tracts.shard;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.results.OutputKind;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;

/**
 * The content of {@code shard.json}, which says of what job a folder is a shard.
 *
 * @param command the one that was split
 * @param tract the tract's name
 * @param job all that must be the same in every shard, by the name that a refusal gives it
 * @param files the digest of every other file in the folder, by its path
 * @param inputs the files that the shard was made from
 */
public record Manifest(
    int format,
    String command,
    String tract,
    int index,
    int count,
    Map<String, String> job,
    Map<String, String> files,
    @Added Optional<InputDigests> inputs) {
  public static final int FORMAT = 1;
  public static final String FILE = OutputKind.MANIFEST;

  /** The command's own record of what the shard found. */
  static final String PART = "part.json";

  private static final Pattern INSIDE =
      Pattern.compile("(?!(.*/)?\\.{0,2}(/|$))[^\\\\:\\p{Cntrl}]+");

  static Manifest read(Path folder) {
    Path file = folder.resolve(FILE);
    Manifest manifest = JsonFile.read(file, Manifest.class, FORMAT);
    if (!manifest.isWhole()) {
      throw new BadInputException(Position.of(file), "this file is damaged; run the shard again");
    }
    return manifest;
  }

  private boolean isWhole() {
    return Stream.of(command, tract, job, files).allMatch(Objects::nonNull)
        && inputs.stream().allMatch(InputDigests::isWhole)
        && index >= 1
        && index <= count
        && count <= Shard.MAX_COUNT
        && files.containsKey(PART)
        && !tract.contains("/")
        && Stream.concat(Stream.of(tract), files.keySet().stream())
            .allMatch(INSIDE.asMatchPredicate());
  }

  /** This without what tells the shards of a job apart. */
  Manifest shared() {
    return new Manifest(format, command, tract, 0, count, job, Map.of(), Optional.empty());
  }

  /** The first thing that makes this a shard of another job than {@code other}. */
  Optional<String> difference(Manifest other) {
    if (!tract.equals(other.tract)) {
      return Optional.of("it is of the tract '" + tract + "', not '" + other.tract + "'");
    }
    if (!command.equals(other.command)) {
      return Optional.of("it is of '" + command + "', not '" + other.command + "'");
    }
    if (count != other.count) {
      return Optional.of("it is one of " + count + " shards, not of " + other.count);
    }
    return Stream.concat(job.keySet().stream(), other.job.keySet().stream())
        .filter(key -> !Objects.equals(job.get(key), other.job.get(key)))
        .findFirst()
        .map(key -> "it differs in " + key);
  }
}
