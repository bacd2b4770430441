package org.tracts.results;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.engine.Finding;
import org.tracts.input.Position;
import org.tracts.store.Added;
import org.tracts.suite.Suite;
import org.tracts.suite.Validity;

/**
 * All that is known once a suite has run: what the files hold, and what only a report shows.
 *
 * @param file the tract's
 * @param overrides how the programs that ran differ from those that the file names
 * @param constraints the names of the tract's checks, in file order
 * @param evidence for each stratum, by id
 * @param examples the smallest failing model of each failure, by id
 * @param atl the transformation's text and probes, if it is ATL or ETL
 * @param warnings from the transformation's engine, each once
 * @param nanos the time that the models took, by stratum id and by the label of each other model
 * @param compared whether a reference gave the expected targets
 * @param terms the OCL of each, by name
 */
public record Run(
    Path file,
    Overrides overrides,
    Suite suite,
    Results results,
    List<String> constraints,
    Map<String, Evidence> evidence,
    Map<String, Example> examples,
    Unused unusedInSource,
    Optional<Unused> unusedInTarget,
    Optional<AtlCoverage> atl,
    List<String> notes,
    List<String> warnings,
    @Added Map<String, Long> nanos,
    @Added boolean compared,
    @Added Map<String, String> terms) {

  /**
   * @param against the file that stood in for the reference
   * @param callback whether a test's code stood in for the transformation
   */
  public record Overrides(Optional<Path> against, boolean callback) {}

  /**
   * What the draws of one stratum exercised.
   *
   * @param exercised for each constraint, the draws on which its context class had an instance
   * @param hits for each ATL probe, the draws that reached it
   * @param specimens only of an exhaustive or negative suite
   * @param together the draws that showed several failures, by their ids with spaces between
   */
  public record Evidence(
      Map<String, Integer> exercised,
      Map<Integer, Integer> hits,
      List<SmallModel> specimens,
      @Added Map<String, Integer> together) {}

  /**
   * One failing model.
   *
   * @param stratum that of the draw which it is, or from which it was shrunk; {@link #NO_STRATUM}
   *     if that model is no draw
   * @param target empty if the transformation gave none
   */
  public record Example(
      Finding finding,
      String stratum,
      int objects,
      byte[] source,
      byte[] target,
      String printed,
      Explanation explanation,
      @Added Optional<Triage> triage) {
    public static final String NO_STRATUM = "";

    public Example with(Triage found) {
      return new Example(
          finding, stratum, objects, source, target, printed, explanation, Optional.of(found));
    }
  }

  /** Only a draw can be a counterexample. */
  public Validity validity(Example example) {
    return example.stratum().equals(Example.NO_STRATUM)
        ? Validity.VALID
        : suite.stratum(example.stratum()).validity();
  }

  /** The same run with these failures, these examples of them, and their causes. */
  public Run diagnosed(List<Failure> failures, Map<String, Example> shrunk) {
    Results diagnosed = results.with(failures);
    return with(
        diagnosed.causedBy(new CauseGrouping(diagnosed, shrunk, evidence.values()).causes()),
        shrunk);
  }

  public Run with(Results others) {
    return with(others, examples);
  }

  private Run with(Results others, Map<String, Example> shrunk) {
    return new Run(
        file,
        overrides,
        suite,
        others,
        constraints,
        evidence,
        shrunk,
        unusedInSource,
        unusedInTarget,
        atl,
        notes,
        warnings,
        nanos,
        compared,
        terms);
  }

  /**
   * The same run of a tract that is now found in this file. A shard stores paths from the folder in
   * which it ran, and they are read from another.
   */
  public Run foundAt(Path tract) {
    Optional<Path> against =
        overrides
            .against()
            .map(
                stored ->
                    Optional.of(tract.resolve(Position.path(stored, file)).normalize())
                        .filter(moved -> Files.exists(moved))
                        .orElse(stored));
    return new Run(
        tract,
        new Overrides(against, overrides.callback()),
        suite,
        results,
        constraints,
        evidence,
        examples,
        unusedInSource,
        unusedInTarget,
        atl,
        notes,
        warnings,
        nanos,
        compared,
        terms);
  }
}
