package org.tracts.regression;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.UndrawnRun;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.progress.Progress;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Pinned;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.tract.Tract;

/**
 * The models kept beside a tract, in {@code pinned/NAME}. None is ever replaced or deleted. A
 * renamed folder or tract leaves its models under a name that no tract has; those are run by every
 * tract of which they are valid sources.
 */
public final class PinnedModels {
  private static final int DIGITS = 8;

  private final Path folder;
  private final List<String> notes = new ArrayList<>();
  private final Map<Path, byte[]> models = new LinkedHashMap<>();

  /** Why each of the tract's own models that is no valid source is not run. */
  private final Map<Path, String> stale = new LinkedHashMap<>();

  public PinnedModels(Tract tract) {
    folder = Pinned.folder(tract.file(), tract.name());
    List<Path> files = PinnedFiles.of(tract);
    Set<Path> parts =
        files.stream()
            .filter(PinnedFiles::isModel)
            .flatMap(file -> ValidSource.partsOf(tract, file).stream())
            .collect(Collectors.toSet());
    for (Path file : files.stream().filter(whole -> !parts.contains(whole)).toList()) {
      boolean own = file.startsWith(folder);
      if (!own) {
        ValidSource.in(tract, file).ifPresent(xmi -> models.put(file, xmi));
      } else if (PinnedFiles.isModel(file)) {
        models.put(file, TextFile.bytes(file, Limit.XML_BYTES));
        ValidSource.whyNot(tract, file, models.get(file)).ifPresent(why -> stale.put(file, why));
      }
      if (!models.containsKey(file)) {
        String wanted = own ? "model" : "valid source of this tract";
        String name = Position.path(file, tract.file().getParent());
        notes.add(name + " is no " + wanted + ", so it was not run.");
      }
    }
  }

  /** The files of the tract's own models that are no valid sources. */
  public List<Path> stale() {
    return List.copyOf(stale.keySet());
  }

  /** One for each file that was passed over. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Runs the valid ones, and passes each one's run on to {@code sink}. */
  public List<Pinned> run(TestExecutor executor, Progress progress, Consumer<UndrawnRun> sink) {
    Map<List<Path>, String> labels = new LinkedHashMap<>();
    models.keySet().stream()
        .filter(file -> !stale.containsKey(file))
        .forEach(file -> labels.put(List.of(file), Pinned.label(Position.path(file, folder))));
    List<UndrawnRun> runs = UndrawnRun.of(ModelOrigin.PINNED, labels, executor, 1, progress);
    runs.forEach(sink);
    List<Pinned> pinned = new ArrayList<>();
    Iterator<UndrawnRun> next = runs.iterator();
    for (Path file : models.keySet()) {
      if (stale.containsKey(file)) {
        pinned.add(
            new Pinned(Position.path(file, folder), List.of(), "it " + stale.get(file), true));
        continue;
      }
      UndrawnRun run = next.next();
      pinned.add(
          new Pinned(
              Position.path(file, folder),
              Lists.map(run.failures(), failing -> Pinned.Seen.of(failing.finding())),
              run.discarded().map(why -> "it " + why).orElse(run.obstacle()),
              run.discarded().isPresent()));
    }
    return pinned;
  }

  /**
   * Keeps the model of each failure that is no counterexample, unless it is there already, and
   * returns the new files.
   */
  public List<Path> add(Run run) {
    List<Path> added = new ArrayList<>();
    List<String> onlyPinned =
        run.results().failures().stream()
            .filter(
                failure -> failure.count() == 0 && failure.foundBy().contains(ModelOrigin.PINNED))
            .map(Failure::id)
            .toList();
    for (String id : run.examples().keySet()) {
      Run.Example example = run.examples().get(id);
      if (run.validity(example).isValid() && !onlyPinned.contains(id)) {
        add(id, example.source()).ifPresent(added::add);
      }
    }
    return added;
  }

  /** The same for the models that the search kept. {@code results} is the run's folder. */
  public List<Path> addKept(Run run, Path results) {
    List<Path> added = new ArrayList<>();
    for (String kept : run.results().search().kept()) {
      add(SearchSummary.LABEL, TextFile.bytes(results.resolve(kept), Limit.XML_BYTES))
          .ifPresent(added::add);
    }
    return added;
  }

  private Optional<Path> add(String stem, byte[] source) {
    Path file = folder.resolve(stem + "-" + Digest.of(source).substring(0, DIGITS) + ".xmi");
    if (models.containsKey(file)
        || models.values().stream().anyMatch(kept -> Arrays.equals(kept, source))) {
      return Optional.empty();
    }
    write(file, source);
    return Optional.of(file);
  }

  private void write(Path file, byte[] source) {
    try {
      Files.createDirectories(folder);
      Files.write(file, source, StandardOpenOption.CREATE_NEW);
      models.put(file, source);
    } catch (IOException e) {
      throw new BadInputException(Position.of(folder), "the model cannot be pinned here: " + e);
    }
  }
}
