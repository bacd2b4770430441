package org.tracts.shard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.Shard;
import org.tracts.input.TextFile;
import org.tracts.results.OutputKind;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/** The folders of all the shards of one job: each once, and no other. */
public final class Shards {
  private static final int MAX_NAMED = 20;

  private record Share(Path folder, Manifest manifest) {}

  private final List<Share> shares;
  private final Consumer<String> warnings;

  private Shards(List<Share> given, Consumer<String> warnings) {
    this.warnings = warnings;
    requireOneJob(given);
    Map<Integer, Share> byIndex = new TreeMap<>();
    for (Share share : given) {
      Share twin = byIndex.putIfAbsent(share.manifest().index(), share);
      if (twin != null) {
        throw new BadInputException(
            Position.of(share.folder()),
            "shard "
                + name(share)
                + " is repeated: "
                + Position.shown(twin.folder())
                + " holds it too");
      }
    }
    shares = List.copyOf(byIndex.values());
    requireAll(byIndex.keySet());
    requireCurrent();
  }

  /**
   * Each folder is a shard's {@code OUT/NAME}, or its {@code OUT}. Only those of the second kind
   * may hold several tracts, which are then a job each.
   */
  public static List<Shards> read(List<Path> folders, Consumer<String> warnings) {
    boolean outs = folders.stream().noneMatch(Shards::isShard);
    Map<String, List<Share>> jobs = new TreeMap<>();
    for (Path folder : folders.stream().flatMap(given -> find(given).stream()).toList()) {
      Manifest manifest = Manifest.read(folder);
      jobs.computeIfAbsent(outs ? manifest.tract() : "", tract -> new ArrayList<>())
          .add(new Share(folder, manifest));
    }
    Optional<String> missed =
        jobs.values().stream()
            .flatMap(List::stream)
            .flatMap(share -> share.manifest().inputs().stream())
            .flatMap(inputs -> inputs.together().stream())
            .filter(name -> outs && name != null && !jobs.containsKey(name))
            .findFirst();
    if (missed.isPresent()) {
      throw new BadInputException("all shards of '" + missed.get() + "' are missing");
    }
    return jobs.values().stream().map(job -> new Shards(job, warnings)).toList();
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

  private static Optional<Path> tractFile(Share share) {
    return share.manifest().inputs().flatMap(inputs -> inputs.find(share.folder()));
  }

  /** The shards of a job mostly record the same files, which are then read once. */
  private void requireCurrent() {
    record Recorded(Path tract, Map<String, String> digests, Optional<String> pinned) {}
    Set<Recorded> compared = new HashSet<>();
    for (Share share : shares) {
      Optional<Path> changed =
          share
              .manifest()
              .inputs()
              .flatMap(
                  inputs ->
                      inputs
                          .find(share.folder())
                          .filter(
                              file ->
                                  compared.add(
                                      new Recorded(file, inputs.digests(), inputs.pinned())))
                          .flatMap(inputs::changed));
      if (changed.isPresent()) {
        throw new BadInputException(
            Position.of(share.folder()),
            String.format(
                "shard %s is stale: %s has changed since it ran; run the shard again",
                name(share), Position.shown(changed.get())));
      }
    }
  }

  /** Opens the folder for the merged product. */
  public OutputFolder open(OutputKind product, Path folder, Collection<String> reports) {
    Optional<Path> file = shares.stream().flatMap(share -> tractFile(share).stream()).findFirst();
    if (file.isEmpty()) {
      warnings.accept(
          "warning: the shards of '"
              + tract()
              + "' lead to no tract file here, so it is not known whether its files have changed since they ran");
    }
    return product.open(folder, file, reports, warnings);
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
  private static void requireOneJob(List<Share> given) {
    Map<Manifest, List<Share>> jobs =
        given.stream()
            .collect(
                Collectors.groupingBy(
                    share -> share.manifest().shared(), LinkedHashMap::new, Collectors.toList()));
    Share usual = Collections.max(jobs.values(), Comparator.comparingInt(List::size)).get(0);
    for (Share share : given) {
      Optional<String> difference = share.manifest().difference(usual.manifest());
      if (difference.isPresent()) {
        throw new BadInputException(
            Position.of(share.folder()),
            String.format(
                "shard %s is foreign to the job of %s: %s",
                name(share), Position.shown(usual.folder()), difference.get()));
      }
    }
  }

  private void requireAll(Set<Integer> present) {
    int count = shares.get(0).manifest().count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> !present.contains(index))
            .mapToObj(index -> new Shard(index, count).toString())
            .toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          String.format(
              missing.size() == 1
                  ? "shard %s%s of '%s' is missing"
                  : "shards %s%s of '%s' are missing",
              missing.stream().limit(MAX_NAMED).collect(Collectors.joining(", ")),
              missing.size() > MAX_NAMED ? " and " + (missing.size() - MAX_NAMED) + " more" : "",
              tract()));
    }
  }

  private static Shard name(Share share) {
    return new Shard(share.manifest().index(), share.manifest().count());
  }

  public String command() {
    return shares.get(0).manifest().command();
  }

  public String tract() {
    return shares.get(0).manifest().tract();
  }

  /** What each shard found, in their order. */
  public <T extends Record> List<T> parts(Class<T> type) {
    return shares.stream()
        .map(
            share ->
                JsonFile.parse(
                    share.folder().resolve(Manifest.PART), bytes(share, Manifest.PART), type))
        .toList();
  }

  /** Copies the files whose paths start with {@code prefix}, from every shard. */
  public void copyAll(String prefix, OutputFolder output) {
    IntStream.range(0, shares.size()).forEach(part -> copy(part, prefix, output));
  }

  /** The same from one shard, counted from 0 as in {@link #parts}. */
  public void copy(int part, String prefix, OutputFolder output) {
    Share share = shares.get(part);
    for (String file : share.manifest().files().keySet()) {
      if (file.startsWith(prefix)) {
        output.write(Path.of(file), bytes(share, file));
      }
    }
  }

  /** A file of one shard, counted from 0 as in {@link #parts}. */
  public byte[] bytes(int part, String file) {
    return bytes(shares.get(part), file);
  }

  private static byte[] bytes(Share share, String file) {
    Path path = share.folder().resolve(file);
    byte[] bytes = Files.exists(path) ? TextFile.bytes(path, Limit.XML_BYTES) : new byte[0];
    if (!Digest.of(bytes).equals(share.manifest().files().get(file))) {
      throw new BadInputException(
          Position.of(path),
          "this file of shard " + name(share) + " is lost or changed; copy or run the shard again");
    }
    return bytes;
  }
}
