package org.tracts.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.engine.TextOutput;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.XmlHead;
import org.tracts.results.Verdict;
import org.tracts.scope.Examples;
import org.tracts.scope.Scope;
import org.tracts.tract.ExpectedTargets;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/**
 * The models in a folder, each held against a tract.
 *
 * @param checks by the file of each, or by those of its inputs
 * @param unchecked for each file that could not be, why
 */
public record FolderCheck(Map<List<Path>, ModelCheck> checks, Map<Path, String> unchecked) {

  /**
   * Takes the XML files at any depth. Those in {@code targets} are paired with them by their paths.
   *
   * @param invalid whether the sources break invariants, and are to be rejected
   */
  public static FolderCheck of(
      Pipeline pipeline, Tract tract, Path folder, Optional<Path> targets, boolean invalid) {
    if (targets.filter(Files::isDirectory).isEmpty() && targets.isPresent()) {
      throw new BadInputException(
          Position.of(targets.get()), "--source is a folder, so --target must be one too");
    }
    Set<Path> stored = new HashSet<>(tract.expectations().expected().files());
    stored.addAll(Fingerprint.sideFiles(tract));
    List<Path> sources =
        Examples.files(folder)
            .filter(file -> !ExpectedTargets.isBackup(file) && XmlHead.mayBeModel(file))
            .filter(file -> !stored.contains(absolute(file)))
            .filter(
                file -> targets.filter(in -> isWithin(file, in) && !isWithin(folder, in)).isEmpty())
            .toList();
    if (sources.isEmpty()) {
      throw new BadInputException(Position.of(folder), "this folder holds no model");
    }
    Map<List<Path>, ModelCheck> checks = new LinkedHashMap<>();
    Map<Path, String> unchecked = new LinkedHashMap<>();
    try (TestExecutor executor =
        pipeline.executor(invalid ? tract.with(tract.transformation(), Optional.empty()) : tract)) {
      if (targets.isEmpty() && tract.transformation().isPresent()) {
        // What is wrong with the transformation is said once, and is no fault of a model.
        executor.workers();
      }
      for (List<Path> files : models(tract, folder, sources)) {
        Path source = files.get(0);
        try {
          checks.put(
              files,
              invalid
                  ? ModelCheck.ofInvalid(executor, files)
                  : ModelCheck.of(
                      executor,
                      files,
                      targets.map(
                          in -> partner(tract, in.resolve(folder.relativize(source)), sources))));
        } catch (BadInputException e) {
          unchecked.put(source, e.getMessage());
        }
      }
    }
    if (checks.isEmpty()) {
      throw new BadInputException(unchecked.values().iterator().next());
    }
    return new FolderCheck(checks, unchecked);
  }

  /** Files that hold one input each go together as examples do. */
  private static List<List<Path>> models(Tract tract, Path folder, List<Path> sources) {
    Scope scope = tract.scope();
    List<List<Path>> tuples = List.of();
    if (!scope.metamodel().submodels().isEmpty()
        || scope.examples().all().stream().anyMatch(one -> one.files().size() > 1)) {
      Set<Path> wanted = Set.copyOf(sources);
      try {
        Examples all =
            Examples.read(List.of(folder), scope.metamodel(), file -> !wanted.contains(file));
        tuples = Lists.map(all.joined(scope.declared().roots()).all(), Examples.Example::files);
      } catch (BadInputException noneReadable) {
        // Checking each file will say why.
      }
    }
    Set<Path> taken = tuples.stream().flatMap(List::stream).collect(Collectors.toSet());
    return Lists.concat(
        tuples, sources.stream().filter(file -> !taken.contains(file)).map(List::of).toList());
  }

  /** As an example is paired with its expected target. */
  private static Path partner(Tract tract, Path namesake, List<Path> sources) {
    Set<String> taken =
        sources.stream().map(source -> source.getFileName().toString()).collect(Collectors.toSet());
    return Files.exists(namesake)
        ? namesake
        : ExpectedTargets.namesake(
            namesake, namesake.getParent(), taken, TextOutput.isWanted(tract));
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private static boolean isWithin(Path file, Path folder) {
    return absolute(file).startsWith(absolute(folder));
  }

  public Verdict verdict() {
    return checks.values().stream()
        .map(ModelCheck::verdict)
        .reduce(unchecked.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE, Verdict::worse);
  }
}
