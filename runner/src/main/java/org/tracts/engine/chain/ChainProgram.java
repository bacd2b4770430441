package org.tracts.engine.chain;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.Program;
import org.tracts.input.BadInputException;
import org.tracts.model.Metamodel;

/** The compiled steps of a chain, and the metamodels between them. */
record ChainProgram(List<Step> steps, List<StepMetamodel> between) implements Program {
  /**
   * @param points for each of its own probes, the index among those of the chain
   */
  record Step(Program program, List<Integer> points) implements Serializable {}

  @Override
  public List<String> unmeasurable() {
    return steps.stream().flatMap(step -> step.program().unmeasurable().stream()).toList();
  }

  @Override
  public LoadedTransformation load(Metamodels ends) {
    List<LoadedChain.Step> loaded = new ArrayList<>();
    Metamodel from = ends.source();
    for (Step step : steps) {
      int index = loaded.size();
      Optional<Metamodel> to =
          index < between.size()
              ? Optional.of(between.get(index).load(ends.loader()))
              : ends.target();
      try {
        Metamodels own = ends.between(from, to).with(step.program().generated());
        loaded.add(new LoadedChain.Step(step.program().load(own), own, step.points()));
      } catch (BadInputException e) {
        throw new BadInputException("step " + (index + 1) + ": " + e.getMessage());
      }
      from = to.orElse(from);
    }
    return new LoadedChain(loaded);
  }
}
