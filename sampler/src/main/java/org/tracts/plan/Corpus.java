package org.tracts.plan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.concurrent.Parallel;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.population.TermGrid;
import org.tracts.scope.Examples;
import org.tracts.scope.ScopeCheck;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/**
 * The user's real models, from which the strata's weights are counted. Real models are seldom in
 * scope, so a valid one counts wherever its stratum can be drawn from.
 */
public final class Corpus {
  private static final double ROUNDING = 1e-9;
  private static final int CAUSES_SHOWN = 3;
  private static final int FILES_SHOWN = 10;

  /**
   * @param stratum empty if the file is no valid model
   * @param remark what is wrong with it, or empty
   */
  private record Entry(String file, Optional<String> stratum, String remark) {}

  /** The models counted in each stratum, by id, and what the user should know of the count. */
  record Census(Map<String, Integer> counts, List<String> notes, Suite.CorpusWeights source) {
    BigFraction weight(String stratum) {
      return new BigFraction(
          counts.getOrDefault(stratum, 0), counts.values().stream().mapToInt(n -> n).sum());
    }
  }

  private final Tract tract;
  private final List<Entry> entries;

  private Corpus(Tract tract, int threads) {
    this.tract = tract;
    List<Path> files = tract.corpus().stream().flatMap(Examples::files).distinct().toList();
    if (files.isEmpty()) {
      throw new BadInputException(
          Position.of(tract.corpus().get(0)),
          "this corpus holds no file; put models in it, or take 'weights' out of the tract");
    }
    this.entries = Parallel.map(threads, files, this::read);
  }

  /** Reads and classifies the tract's corpus, if it has one. */
  static Optional<Corpus> of(Tract tract, int threads) {
    return tract.corpus().isEmpty() ? Optional.empty() : Optional.of(new Corpus(tract, threads));
  }

  /** Whether the corpus, as it is now, gives the weights of a stored suite. True without one. */
  public static boolean agreesWith(Tract tract, Suite suite) {
    Set<String> open =
        suite.strata().stream()
            .filter(stratum -> stratum.status() != Status.INFEASIBLE)
            .map(Stratum::id)
            .collect(Collectors.toSet());
    return of(tract, 1)
        .map(corpus -> corpus.census(open))
        .map(
            census ->
                suite.strata().stream()
                    .allMatch(
                        one ->
                            Math.abs(census.weight(one.id()).doubleValue() - one.weight())
                                < ROUNDING))
        .orElse(true);
  }

  private Entry read(Path file) {
    Model model;
    try {
      model = ModelFiles.read(tract.source().metamodel(), file);
    } catch (BadInputException e) {
      String cause =
          e.getMessage()
              .replaceFirst("^" + Pattern.quote(Position.shown(file)), "")
              .replaceFirst("^:(\\d+)(:\\d+)?", ": line $1");
      return new Entry(name(file), Optional.empty(), "cannot be read, and is left out" + cause);
    }
    Judge judge = new Judge(tract);
    List<String> faults =
        judge.source(model).violations().stream().map(Violation::message).toList();
    if (!faults.isEmpty()) {
      return new Entry(name(file), Optional.empty(), "is invalid, and left out: " + some(faults));
    }
    // One cause for each bound: a real model has many values that the scope lacks.
    Map<String, String> breaches = new LinkedHashMap<>();
    ScopeCheck.breaches(tract.scope(), model)
        .forEach(breach -> breaches.putIfAbsent(breach.split(": ", 2)[0], breach));
    List<String> boundsFirst =
        breaches.values().stream()
            .sorted(Comparator.comparing(breach -> breach.startsWith("scope.values")))
            .toList();
    return new Entry(name(file), Optional.of(TermGrid.id(judge.stratum(model))), some(boundsFirst));
  }

  private String name(Path file) {
    return Position.path(file, tract.file().getParent());
  }

  private static String some(List<String> causes) {
    return causes.stream().limit(CAUSES_SHOWN).collect(Collectors.joining("; "))
        + (causes.size() > CAUSES_SHOWN ? "; and " + (causes.size() - CAUSES_SHOWN) + " more" : "");
  }

  /**
   * Counts the models into the strata with these ids, which are those not proved empty.
   *
   * @throws BadInputException if none counts
   */
  Census census(Set<String> open) {
    Map<String, Integer> counts = new HashMap<>();
    List<String> leftOut = new ArrayList<>();
    List<String> outside = new ArrayList<>();
    for (Entry entry : entries) {
      String file = "Corpus file " + entry.file() + " ";
      Optional<String> stratum =
          entry
              .stratum()
              .map(id -> open.contains(id) ? id : TermGrid.UNLISTED)
              .filter(open::contains);
      stratum.ifPresent(id -> counts.merge(id, 1, Integer::sum));
      if (entry.stratum().isEmpty()) {
        leftOut.add(file + entry.remark());
      } else if (stratum.isEmpty()) {
        leftOut.add(
            file
                + "is out of scope, and left out, as no model in scope is in its stratum "
                + entry.stratum().get()
                + ": "
                + entry.remark());
      } else if (!entry.remark().isEmpty()) {
        outside.add(file + "is out of scope, and counts all the same: " + entry.remark());
      }
    }
    if (counts.isEmpty()) {
      throw new BadInputException(
          Position.of(tract.corpus().get(0)),
          "no file of this corpus can be counted, so it gives no weights"
              + leftOut.stream()
                  .limit(FILES_SHOWN)
                  .map(note -> "\n" + note)
                  .collect(Collectors.joining())
              + (leftOut.size() > FILES_SHOWN
                  ? "\n... and " + (leftOut.size() - FILES_SHOWN) + " more"
                  : ""));
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        String.format(
            Locale.ROOT,
            "The weights are counted from the corpus %s. Files: %,d; counted: %,d, of which out of scope: %,d; left out: %,d.",
            tract.corpus().stream().map(this::name).collect(Collectors.joining(", ")),
            entries.size(),
            entries.size() - leftOut.size(),
            outside.size(),
            leftOut.size()));
    if (counts.size() < open.size()) {
      notes.add(
          String.format(
              Locale.ROOT,
              "The corpus has no model in %,d of the %,d strata. Those have weight 0 and are still tested; --allocation equal gives them more than one draw each.",
              open.size() - counts.size(),
              open.size()));
    }
    List<String> fileNotes = Stream.concat(leftOut.stream(), outside.stream()).toList();
    notes.addAll(fileNotes);
    return new Census(counts, notes, new Suite.CorpusWeights(fileNotes));
  }
}
