package org.tracts.oracle;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tracts.collect.Lists;
import org.tracts.compare.Difference;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.TraceEntry;

/**
 * What one oracle, or several, say of one run.
 *
 * @param exercised the constraints whose context class had an instance
 * @param differences from an expected target, behind the findings of that kind
 * @param expectedTrace of the run that gave that target, if one was asked for
 * @param infrastructureFailure why nothing could be said
 * @param contrasts behind the findings that took another model than the reference's
 */
public record Assessment(
    List<Finding> findings,
    Set<String> exercised,
    List<Difference> differences,
    List<TraceEntry> expectedTrace,
    Optional<InfrastructureFailure> infrastructureFailure,
    Map<Finding, Contrast> contrasts) {
  public static final Assessment PASS = of(List.of());

  public Assessment(
      List<Finding> findings,
      Set<String> exercised,
      List<Difference> differences,
      List<TraceEntry> expectedTrace,
      Optional<InfrastructureFailure> infrastructureFailure) {
    this(findings, exercised, differences, expectedTrace, infrastructureFailure, Map.of());
  }

  public static Assessment of(Finding finding, Contrast contrast) {
    return new Assessment(
        List.of(finding),
        Set.of(),
        List.of(),
        List.of(),
        Optional.empty(),
        Map.of(finding, contrast));
  }

  public static Assessment of(List<Finding> findings) {
    return of(findings, Set.of());
  }

  /** The findings of an oracle that has tried the constraints of these names. */
  public static Assessment of(List<Finding> findings, Set<String> exercised) {
    return new Assessment(findings, exercised, List.of(), List.of(), Optional.empty());
  }

  public static Assessment undecided(InfrastructureFailure cause) {
    return new Assessment(List.of(), Set.of(), List.of(), List.of(), Optional.of(cause));
  }

  public Assessment plus(Assessment other) {
    if (this == PASS || other == PASS) {
      return this == PASS ? other : this;
    }
    Map<Finding, Contrast> both = new HashMap<>(contrasts);
    Set<String> tried = new HashSet<>(exercised);
    tried.addAll(other.exercised);
    both.putAll(other.contrasts);
    return new Assessment(
        Lists.concat(findings, other.findings),
        tried,
        Lists.concat(differences, other.differences),
        Lists.concat(expectedTrace, other.expectedTrace),
        infrastructureFailure.or(other::infrastructureFailure),
        both);
  }
}
