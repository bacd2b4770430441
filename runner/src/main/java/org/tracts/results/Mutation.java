package org.tracts.results;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tracts.engine.Finding;
import org.tracts.store.Added;

/**
 * The content of {@code mutation.json}: what became of each mutant of an ATL transformation.
 *
 * @param verdict inconclusive without a mutant or a model, and failing below {@code minScore}
 * @param score the share of the mutants that were killed
 * @param minScore null without {@code --min-score}
 * @param models those on which the original passes, which every mutant is given
 * @param discarded the changes that did not compile, which count nowhere
 */
public record Mutation(
    int format,
    Verdict verdict,
    double score,
    Double minScore,
    int models,
    int discarded,
    List<Mutant> mutants) {
  public static final int FORMAT = 1;
  public static final String FILE = "mutation.json";

  /** Where the witnesses are, from the results' folder. */
  public static final String FOLDER = "mutants/";

  public enum Fate {
    /** It fails the tract on some model. */
    KILLED,
    /** Its output differs on some model, and it passes on all. */
    UNNOTICED,
    /** Some model reaches it, and none gives another output. */
    UNCHANGED,
    UNREACHED
  }

  /**
   * @param id its number in the order of the text
   * @param replacement empty for a deletion
   * @param runs the models that it was run on
   * @param searched the models that a search of its own tried
   * @param exposedBy where the first model came from that killed it or changed its output
   * @param killer null unless it was killed
   * @param witness null unless it went unnoticed
   */
  public record Mutant(
      int id,
      String operator,
      String file,
      int line,
      int column,
      String original,
      String replacement,
      Fate fate,
      int runs,
      @Added int searched,
      @Added Optional<ModelOrigin> exposedBy,
      Killer killer,
      Witness witness) {}

  /** {@code model} is a path from the results' folder, or an example's label. */
  public record Killer(Finding.Kind kind, String place, String model) {}

  /**
   * The smallest source that was found on which the output changes.
   *
   * @param model its path; {@code original.xmi} and {@code mutant.xmi} lie beside it
   * @param pictures of the source, the original's target and the mutant's
   */
  public record Witness(
      String model, int objects, List<String> differences, List<ObjectDiagram> pictures) {}

  public static Mutation of(
      List<Mutant> mutants, int discarded, int models, Optional<Double> minScore) {
    long killed = mutants.stream().filter(mutant -> mutant.fate() == Fate.KILLED).count();
    double score = mutants.isEmpty() ? 0 : (double) killed / mutants.size();
    Verdict verdict =
        mutants.isEmpty() || models == 0
            ? Verdict.INCONCLUSIVE
            : score < minScore.orElse(0.0) ? Verdict.FAIL : Verdict.PASS;
    return new Mutation(FORMAT, verdict, score, minScore.orElse(null), models, discarded, mutants);
  }

  /** Those that no example and no draw exposed, and the search did. */
  public List<Mutant> bySearch() {
    return mutants.stream()
        .filter(mutant -> mutant.exposedBy().equals(Optional.of(ModelOrigin.SEARCH)))
        .toList();
  }

  /** Those that were tried and not killed, by their fate. */
  public List<Mutant> survivors() {
    return mutants.stream()
        .filter(mutant -> mutant.fate() != Fate.KILLED && models > 0)
        .sorted(Comparator.comparing(Mutant::fate))
        .toList();
  }

  public List<Mutant> with(Fate fate) {
    return mutants.stream().filter(mutant -> mutant.fate() == fate).toList();
  }
}
