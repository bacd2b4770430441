package org.tracts.diagnosis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.tracts.engine.CompiledTransformation;
import org.tracts.engine.TraceEntry;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.model.Model;
import org.tracts.oracle.ChainModels;
import org.tracts.tract.Tract;

/**
 * What one transformation did on one model: a step of a chain, or one that stands alone.
 *
 * @param code with the probes of the whole chain, which the coverage and the spectrum index
 * @param coverage of this step alone
 * @param output absent if it failed
 * @param name by which a reason tells it from the other steps; may be empty
 */
record StepRun(
    String name,
    CompiledTransformation code,
    SourceLines lines,
    BitSet coverage,
    Spectrum spectrum,
    List<TraceEntry> trace,
    Model input,
    Optional<Model> output) {

  /** The steps of a tract's transformation that ran, up to the first whose model is unreadable. */
  static List<StepRun> of(
      Tract tract,
      CompiledTransformation compiled,
      WorkerRequest.Transform request,
      WorkerReply.Ran run,
      Model source,
      Optional<Model> target,
      Spectrum spectrum) {
    if (compiled.steps().isEmpty()) {
      return List.of(
          new StepRun(
              "",
              compiled,
              new SourceLines(compiled.sources()),
              run.coverage(),
              spectrum,
              run.trace(),
              source,
              target));
    }
    List<StepRun> steps = new ArrayList<>();
    Optional<Model> input = Optional.of(source);
    for (int i = 0; i <= run.intermediates().size() && input.isPresent(); i++) {
      CompiledTransformation.Step step = compiled.steps().get(i);
      CompiledTransformation own = step.compiled();
      BitSet coverage = new BitSet();
      step.points().stream().filter(run.coverage()::get).forEach(coverage::set);
      boolean last = i == run.intermediates().size();
      Optional<Model> output = last ? target : intermediate(tract, request, run, i);
      steps.add(
          new StepRun(
              "step " + (i + 1),
              new CompiledTransformation(
                  own.program(), own.sources(), own.warnings(), compiled.probes(), own.rules()),
              new SourceLines(own.sources()),
              coverage,
              spectrum,
              last ? run.trace() : run.intermediates().get(i).trace(),
              input.get(),
              output));
      input = output;
    }
    return steps;
  }

  private static Optional<Model> intermediate(
      Tract tract, WorkerRequest.Transform request, WorkerReply.Ran run, int index) {
    try {
      return Optional.of(ChainModels.read(tract, request, run, index));
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  StepRun called(String other) {
    return new StepRun(other, code, lines, coverage, spectrum, trace, input, output);
  }

  Provenance provenance() {
    return new Provenance(trace, input, output.orElse(new Model(List.of())));
  }
}
