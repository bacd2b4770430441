package org.tracts.triage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.function.Failable;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.input.Spelling;
import org.tracts.judge.Judge;
import org.tracts.ocl.print.Formula;
import org.tracts.regression.PinnedModels;
import org.tracts.results.Cause;
import org.tracts.results.Results;
import org.tracts.scope.Examples;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.tract.AssumptionsFile;
import org.tracts.tract.Tract;

/**
 * What accepting the preconditions of a run's causes has done to its tract.
 *
 * @param added the invariants that were not there yet
 * @param listed whether the tract's file was changed to name {@code file}
 * @param unavoidable the ids of the causes that were passed over, for lack of a precondition
 * @param excluded the examples that were valid sources, and are not now
 * @param stalePins the pinned models that are no valid sources now
 */
public record Assumptions(
    Path file,
    List<String> added,
    boolean listed,
    List<String> unavoidable,
    List<Path> excluded,
    List<Path> stalePins) {

  /** A string, which stays, or white space. */
  private static final Pattern LAYOUT = Pattern.compile("('(?:[^'\\\\]++|\\\\.)*+')|\\s+");

  /** What is needed of {@code results.json}. */
  private record Stored(@Added List<Cause> causes) {}

  /**
   * @param folder holds the tract's results
   * @param ids of the causes; without them, all that have a precondition
   */
  public static Assumptions accept(Tract tract, Path folder, Optional<List<String>> ids) {
    Path results = folder.resolve(Results.FILE);
    List<Cause> causes = causes(tract, results);
    List<Cause> chosen =
        ids.map(some -> Lists.map(some, id -> named(id, causes, results))).orElse(causes);
    Set<String> present =
        tract.source().constraints().stream()
            .map(
                one ->
                    gist(
                        "context "
                            + Formula.type(one.context(), tract.source().metamodel())
                            + one.written().words()))
            .collect(Collectors.toSet());
    Map<String, String> commented = new LinkedHashMap<>();
    for (Cause cause : Lists.filter(chosen, one -> one.precondition() != null)) {
      for (String invariant : cause.precondition().split("\n(?=context )")) {
        if (!present.contains(gist(invariant.replaceFirst("\ninv (\\w+|_'.*?'):", "")))) {
          String title = cause.title().replaceAll("[^ -~]", "?");
          commented.putIfAbsent(invariant, "-- Avoids: " + title + "\n" + invariant + "\n");
        }
      }
    }
    AssumptionsFile file = new AssumptionsFile(tract);
    Tract now =
        commented.isEmpty()
            ? tract
            : file.append(String.join("\n", commented.values()), commented.size());
    List<Path> excluded = new ArrayList<>(validExamples(tract));
    excluded.removeAll(validExamples(now));
    return new Assumptions(
        file.path(),
        List.copyOf(commented.keySet()),
        !commented.isEmpty() && !file.isListed(),
        Lists.map(Lists.filter(chosen, one -> one.precondition() == null), Cause::id),
        excluded,
        new PinnedModels(now).stale());
  }

  /**
   * An invariant is told by its context and body, since the user may edit one and keep its name.
   */
  private static String gist(String invariant) {
    return LAYOUT.matcher(invariant).replaceAll("$1");
  }

  private static List<Cause> causes(Tract tract, Path results) {
    if (!Files.exists(results)) {
      throw new BadInputException(
          Position.of(results),
          "no such file; do 'tracts run' first, and give both the same --out");
    }
    Optional<Path> origin = OutputFolder.originOf(results.getParent()).filter(Files::exists);
    if (origin.isPresent() && !Failable.get(() -> Files.isSameFile(origin.get(), tract.file()))) {
      throw new BadInputException(
          Position.of(results),
          "these are the results of another tract, " + Position.shown(origin.get()));
    }
    List<Cause> causes = JsonFile.read(results, Stored.class, Results.FORMAT).causes();
    if (causes.stream().anyMatch(one -> one == null || one.id() == null || one.title() == null)) {
      throw new BadInputException(
          Position.of(results), "this file is damaged: a value in it is null");
    }
    return causes;
  }

  private static Cause named(String id, List<Cause> causes, Path results) {
    Cause cause =
        causes.stream()
            .filter(one -> one.id().equals(id))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        Position.of(results),
                        "this run has no cause '"
                            + id
                            + "'"
                            + Spelling.hint(id, Lists.map(causes, Cause::id))));
    if (cause.precondition() == null) {
      throw new BadInputException(
          Position.of(results),
          "no precondition was verified for '"
              + id
              + "'; mend the transformation, or write one under source.constraints");
    }
    return cause;
  }

  private static List<Path> validExamples(Tract tract) {
    Judge judge = new Judge(tract);
    return Lists.map(
        Lists.filter(tract.scope().examples().all(), example -> judge.admits(example.model())),
        Examples.Example::file);
  }
}
