package org.tracts.suite;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;
import org.tracts.tract.PopulationName;

/**
 * The content of {@code suite.json}: a plan, and once sampled its draws.
 *
 * @param tract the tract's name
 * @param scope with every default filled in
 * @param notes what the user should know of the population, such as the constraints that work as
 *     filters and the classes that can have no instance
 * @param digests by stratum id, of its entry and its models as they were stored; else empty
 * @param corpus present, and stored, only if the weights were counted from real models
 */
@JsonDeserialize(converter = CorpusMigration.class)
public record Suite(
    int format,
    String tract,
    long seed,
    Method method,
    @Added String population,
    double confidence,
    double precision,
    String inputsHash,
    JsonNode scope,
    List<String> notes,
    List<Stratum> strata,
    @Added Map<String, String> digests,
    @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<CorpusWeights> corpus) {
  public static final int FORMAT = 1;
  public static final String FILE = "suite.json";

  /** {@code fileNotes} are those of the suite's notes that are about one file of the corpus. */
  public record CorpusWeights(@Added List<String> fileNotes) {}

  /** A suite that names no population is from a release that had only one. */
  public Suite {
    population =
        population == null || population.isEmpty() ? PopulationName.UNIFORM.name() : population;
  }

  /** Writes the suite into the folder that holds its models, with their digests. */
  public void write(Path folder) {
    write(folder, stratum -> stratum.digest(folder));
  }

  /** The same beside staged models, which are then read only once. */
  public void write(OutputFolder output) {
    write(output.staging(), stratum -> stratum.digest(output.seal(stratum.draws())));
  }

  private void write(Path folder, Function<Stratum, String> digest) {
    Map<String, String> stored = new LinkedHashMap<>();
    strata.forEach(stratum -> stored.put(stratum.id(), digest.apply(stratum)));
    JsonFile.write(folder.resolve(FILE), copy(tract, notes, strata, stored, corpus));
  }

  /** Whether it has strata of counterexamples. */
  public boolean hasCounterexamples() {
    return strata.stream().anyMatch(stratum -> !stratum.validity().isValid());
  }

  public Stratum stratum(String id) {
    return strata.stream().filter(stratum -> stratum.id().equals(id)).findFirst().orElseThrow();
  }

  /** Each stored model once, in the order of the strata and of their draws. */
  public List<DrawnModel> models() {
    List<DrawnModel> models = new ArrayList<>();
    for (Stratum stratum : strata) {
      Map<String, Integer> times = new LinkedHashMap<>();
      stratum.draws().forEach(path -> times.merge(path, 1, Integer::sum));
      times.forEach(
          (path, count) -> models.add(new DrawnModel(models.size(), stratum, path, count)));
    }
    return models;
  }

  /** How many of the draws the solver changed. */
  public int repairedCount() {
    return strata.stream().mapToInt(Stratum::repaired).sum();
  }

  /**
   * How many of the draws that a command has left in this folder differ as text. Some may still be
   * isomorphic.
   */
  public long distinctFiles(Path folder) {
    Map<String, String> digests = OutputFolder.digests(folder);
    Set<String> distinct = new HashSet<>();
    strata.forEach(stratum -> distinct.addAll(Lists.map(stratum.draws(), digests::get)));
    return distinct.size();
  }

  public int drawCount() {
    return strata.stream().mapToInt(stratum -> stratum.draws().size()).sum();
  }

  /** Whether the draws are known to be fair, which an interval needs to mean what it says. */
  public boolean isFair() {
    return method.drawsIndependently()
        && strata.stream().allMatch(s -> s.draws().isEmpty() || s.fairness().isGuaranteed());
  }

  public Suite with(List<Stratum> others, List<String> allNotes) {
    return copy(tract, List.copyOf(allNotes), List.copyOf(others), Map.of(), corpus);
  }

  public Suite with(CorpusWeights counted) {
    return copy(tract, notes, strata, digests, Optional.of(counted));
  }

  /** The same for a tract of another name. */
  public Suite renamed(String name) {
    return copy(name, notes, strata, digests, corpus);
  }

  private Suite copy(
      String name,
      List<String> allNotes,
      List<Stratum> others,
      Map<String, String> stored,
      Optional<CorpusWeights> counted) {
    return new Suite(
        format,
        name,
        seed,
        method,
        population,
        confidence,
        precision,
        inputsHash,
        scope,
        allNotes,
        others,
        stored,
        counted);
  }
}
