package org.tracts.shard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.input.TextFile;
import org.tracts.input.Words;
import org.tracts.results.OutputKind;
import org.tracts.results.Run;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/** The folders of all the shards of one job: each once, and no other. */
public final class Shards {
  private static final int MAX_NAMED = 20;

  private record Located(Path folder, Manifest manifest) {
    Shard name() {
      return new Shard(manifest.index(), manifest.count());
    }

    BadInputException refusal(String fault) {
      return new BadInputException(Position.of(folder), "shard " + name() + " " + fault);
    }
  }

  private final List<Located> shards;
  private final Consumer<String> warnings;

  private Shards(List<Located> given, Consumer<String> warnings) {
    this.warnings = warnings;
    requireOneJob(given);
    Map<Integer, Located> byIndex = new TreeMap<>();
    for (Located shard : given) {
      Located twin = byIndex.putIfAbsent(shard.manifest().index(), shard);
      if (twin != null) {
        throw shard.refusal("is repeated: " + Position.shown(twin.folder()) + " holds it too");
      }
    }
    shards = List.copyOf(byIndex.values());
    requireAll(byIndex.keySet());
    requireCurrent();
  }

  /**
   * Each folder is a shard's {@code OUT/NAME}, or its {@code OUT}. Only those of the second kind
   * may hold several tracts, which are then a job each.
   */
  public static List<Shards> read(List<Path> folders, Consumer<String> warnings) {
    boolean outs = folders.stream().noneMatch(Shards::isShard);
    Map<String, List<Located>> jobs = new TreeMap<>();
    for (Path folder : folders.stream().flatMap(given -> find(given).stream()).toList()) {
      Manifest manifest = Manifest.read(folder);
      jobs.computeIfAbsent(outs ? manifest.tract() : "", tract -> new ArrayList<>())
          .add(new Located(folder, manifest));
    }
    Optional<String> missed =
        jobs.values().stream()
            .flatMap(List::stream)
            .flatMap(shard -> shard.manifest().inputs().stream())
            .flatMap(inputs -> inputs.together().stream())
            .filter(name -> outs && name != null && !jobs.containsKey(name))
            .findFirst();
    if (missed.isPresent()) {
      throw new BadInputException("all shards of '" + missed.get() + "' are missing");
    }
    return Lists.map(jobs.values(), job -> new Shards(job, warnings));
  }

  /** The names of the tracts that the folders hold shards of, as far as those can be read. */
  public static Set<String> names(List<Path> folders) {
    Set<String> names = new HashSet<>();
    for (Path given : folders) {
      try {
        for (Path folder : find(given)) {
          Manifest manifest = Manifest.read(folder);
          names.add(manifest.tract());
          manifest
              .inputs()
              .filter(inputs -> !folder.equals(given))
              .ifPresent(inputs -> names.addAll(inputs.together()));
        }
      } catch (BadInputException unreadable) {
        continue;
      }
    }
    return names;
  }

  private static Optional<Path> tractFile(Located shard) {
    return shard.manifest().inputs().flatMap(inputs -> inputs.find(shard.folder()));
  }

  /** The shards of a job mostly record the same files, which are then read once. */
  private void requireCurrent() {
    record Recorded(Path tract, Map<String, String> digests, Optional<String> pinned) {}
    Set<Recorded> compared = new HashSet<>();
    for (Located shard : shards) {
      Optional<Path> file = tractFile(shard);
      if (file.isEmpty()) {
        continue;
      }
      InputDigests inputs = shard.manifest().inputs().orElseThrow();
      boolean fresh = compared.add(new Recorded(file.get(), inputs.digests(), inputs.pinned()));
      Optional<String> changed =
          file.filter(any -> fresh).flatMap(inputs::changed).map(Position::shown);
      if (changed.isPresent()) {
        throw shard.refusal(
            "is stale: " + changed.get() + " has changed since it ran; run the shard again");
      }
    }
  }

  /** The tract's file, if the shards lead to it from here. */
  private Optional<Path> tractFile() {
    return shards.stream().flatMap(shard -> tractFile(shard).stream()).findFirst();
  }

  /** A run that these shards stored, with the paths by which its files are found from here. */
  public Run located(Run run) {
    return tractFile().map(run::foundAt).orElse(run);
  }

  /** Opens the folder for the merged output. */
  public OutputFolder open(OutputKind kind, Path folder, Collection<String> reports) {
    Optional<Path> file = tractFile();
    if (file.isEmpty()) {
      warnings.accept(
          "warning: the shards of '"
              + tract()
              + "' lead to no tract file here, so it is not known whether its files have changed since they ran");
    }
    return kind.open(folder, file, reports, warnings);
  }

  private static boolean isShard(Path folder) {
    return Files.exists(folder.resolve(Manifest.FILE));
  }

  private static List<Path> find(Path given) {
    if (isShard(given)) {
      return List.of(given);
    }
    if (!Files.isDirectory(given)) {
      throw new BadInputException(
          Position.of(given), Files.exists(given) ? "this is not a folder" : "no such folder");
    }
    try (Stream<Path> children = Files.list(given)) {
      List<Path> found = children.filter(Shards::isShard).sorted().toList();
      if (found.isEmpty()) {
        throw new BadInputException(
            Position.of(given),
            "this is no shard: it has no "
                + Manifest.FILE
                + ", which a command with --shard writes last");
      }
      return found;
    } catch (IOException e) {
      throw new BadInputException(Position.of(given), "cannot be listed: " + e);
    }
  }

  /** The job is the one that most belong to, so that it is the odd one that gets named. */
  private static void requireOneJob(List<Located> given) {
    Map<Manifest, List<Located>> jobs = Lists.groupBy(given, shard -> shard.manifest().shared());
    Located usual = Collections.max(jobs.values(), Comparator.comparingInt(List::size)).get(0);
    for (Located shard : given) {
      Optional<String> difference = shard.manifest().difference(usual.manifest());
      if (difference.isPresent()) {
        throw shard.refusal(
            "is foreign to the job of " + Position.shown(usual.folder()) + ": " + difference.get());
      }
    }
  }

  private void requireAll(Set<Integer> present) {
    int count = shards.get(0).manifest().count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> !present.contains(index))
            .mapToObj(index -> new Shard(index, count).toString())
            .toList();
    if (!missing.isEmpty()) {
      String format =
          missing.size() == 1 ? "shard %s of '%s' is missing" : "shards %s of '%s' are missing";
      throw new BadInputException(
          format.formatted(Words.first(missing, MAX_NAMED, ", ", " and "), tract()));
    }
  }

  public String command() {
    return shards.get(0).manifest().command();
  }

  public String tract() {
    return shards.get(0).manifest().tract();
  }

  /** What each shard found, in their order. */
  public <T extends Record> List<T> parts(Class<T> type) {
    return Lists.map(
        shards,
        shard ->
            JsonFile.parse(
                shard.folder().resolve(Manifest.PART), bytes(shard, Manifest.PART), type));
  }

  /** Copies the files whose paths start with {@code prefix}, from every shard. */
  public void copyAll(String prefix, OutputFolder output) {
    IntStream.range(0, shards.size()).forEach(part -> copy(part, prefix, output));
  }

  /** The same from one shard, counted from 0 as in {@link #parts}. */
  public void copy(int part, String prefix, OutputFolder output) {
    Located shard = shards.get(part);
    for (String file : shard.manifest().files().keySet()) {
      if (file.startsWith(prefix)) {
        output.write(Path.of(file), bytes(shard, file));
      }
    }
  }

  /** A file of one shard, counted from 0 as in {@link #parts}. */
  public byte[] bytes(int part, String file) {
    return bytes(shards.get(part), file);
  }

  private static byte[] bytes(Located shard, String file) {
    Path path = shard.folder().resolve(file);
    byte[] bytes = Files.exists(path) ? TextFile.bytes(path, Limit.XML_BYTES) : new byte[0];
    if (!Digest.of(bytes).equals(shard.manifest().files().get(file))) {
      throw new BadInputException(
          Position.of(path),
          "this file of shard "
              + shard.name()
              + " is lost or changed; copy or run the shard again");
    }
    return bytes;
  }
}
