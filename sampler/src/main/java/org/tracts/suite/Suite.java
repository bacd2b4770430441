package org.tracts.suite;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;

/**
 * The content of {@code suite.json}: a plan, and once sampled its draws.
 *
 * @param tract the tract's name
 * @param scope with every default filled in
 * @param notes what the user should know of the population, such as the constraints that work as
 *     filters and the classes that can have no instance
 * @param digests by stratum id, of its entry and its models as they were stored; else empty
 */
public record Suite(
    int format,
    String tract,
    long seed,
    Method method,
    double confidence,
    double precision,
    String inputsHash,
    JsonNode scope,
    List<String> notes,
    List<Stratum> strata,
    @Added Map<String, String> digests) {
  public static final int FORMAT = 1;
  public static final String FILE = "suite.json";

  /** How the note starts that says what the weights were counted from. */
  public static final String COUNTED = "The weights are counted from ";

  /** How each note about one file of the corpus starts. */
  public static final String CORPUS_FILE = "Corpus file ";

  /** A suite that is not stored yet. */
  public Suite(
      int format,
      String tract,
      long seed,
      Method method,
      double confidence,
      double precision,
      String inputsHash,
      JsonNode scope,
      List<String> notes,
      List<Stratum> strata) {
    this(
        format,
        tract,
        seed,
        method,
        confidence,
        precision,
        inputsHash,
        scope,
        notes,
        strata,
        Map.of());
  }

  /** Writes the suite into the folder that holds its models, with their digests. */
  public void write(Path folder) {
    Map<String, String> stored = new LinkedHashMap<>();
    strata.forEach(stratum -> stored.put(stratum.id(), stratum.digest(folder)));
    JsonFile.write(
        folder.resolve(FILE),
        new Suite(
            format,
            tract,
            seed,
            method,
            confidence,
            precision,
            inputsHash,
            scope,
            notes,
            strata,
            stored));
  }

  public boolean hasCountedWeights() {
    return notes.stream().anyMatch(note -> note.startsWith(COUNTED));
  }

  /** Whether it has strata of counterexamples. */
  public boolean hasCounterexamples() {
    return strata.stream().anyMatch(stratum -> Stratum.broken(stratum.id()).isPresent());
  }

  public int drawCount() {
    return strata.stream().mapToInt(stratum -> stratum.draws().size()).sum();
  }

  /** Whether the draws are known to be fair, which an interval needs to mean what it says. */
  public boolean isFair() {
    return method == Method.RANDOM
        && strata.stream().allMatch(s -> s.draws().isEmpty() || s.fairness() == Fairness.EXACT);
  }

  public Suite with(List<Stratum> others, List<String> allNotes) {
    return new Suite(
        format,
        tract,
        seed,
        method,
        confidence,
        precision,
        inputsHash,
        scope,
        List.copyOf(allNotes),
        List.copyOf(others));
  }
}
