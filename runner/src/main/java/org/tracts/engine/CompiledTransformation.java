package org.tracts.engine;

import java.util.List;
import java.util.Optional;
import org.tracts.atl.trace.Probe;

/**
 * A transformation that is checked and ready to be sent to workers.
 *
 * @param sources the files from which reports quote
 * @param probes the points that a run's coverage indexes, if the engine measures coverage
 * @param rules if the engine records a trace
 */
public record CompiledTransformation(
    Program program,
    List<SourceFile> sources,
    List<String> warnings,
    Optional<List<Probe>> probes,
    Optional<RuleIndex> rules,
    List<Step> steps) {

  /**
   * One step of a chain.
   *
   * @param points for each of its own probes, the index among those of the chain
   */
  public record Step(CompiledTransformation compiled, List<Integer> points) {}

  /** For all but a chain. */
  public CompiledTransformation(
      Program program,
      List<SourceFile> sources,
      List<String> warnings,
      Optional<List<Probe>> probes,
      Optional<RuleIndex> rules) {
    this(program, sources, warnings, probes, rules, List.of());
  }

  /** For an engine with neither coverage nor a trace. */
  public CompiledTransformation(Program program, List<SourceFile> sources) {
    this(program, sources, List.of(), Optional.empty(), Optional.empty());
  }

  /** Whether its points are the lines and branches of Java. */
  public boolean countsLines() {
    return probes.stream().flatMap(List::stream).anyMatch(probe -> probe.kind() == Probe.Kind.LINE);
  }
}
