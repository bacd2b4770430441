package org.tracts.search;

import java.util.List;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.population.generative.ModelMutator;
import org.tracts.population.generative.Snapshot;
import org.tracts.results.Failure;
import org.tracts.scope.SearchBounds;
import org.tracts.tract.Tract;

/** The valid models within the bounds of a search, and the edits between them. Threads share it. */
public record SearchSpace(Tract tract, SearchBounds bounds, ModelMutator mutator) {
  public static SearchSpace of(Tract tract) {
    Judge judge = new Judge(tract);
    SearchBounds bounds =
        new SearchBounds(
            tract.scope(),
            Lists.filter(tract.scope().examples().models(), model -> judge.source(model).holds()));
    return new SearchSpace(tract, bounds, new ModelMutator(tract, bounds));
  }

  /** The part of it that keeps these invariants too. */
  SearchSpace assuming(List<Invariant> more) {
    Tract narrower = tract.holding(Lists.concat(more, tract.source().invariants()));
    return new SearchSpace(narrower, bounds, mutator.with(narrower));
  }

  /** By its objects in memory. That is enough to steer by, and is never the last word. */
  boolean seemsValid(Snapshot snapshot) {
    Model model = mutator.build(snapshot).model();
    ModelFiles.newSourceResource().getContents().addAll(model.roots());
    return admits(model);
  }

  /** The model's file, if a reader of that finds it valid and within the bounds. */
  public Optional<byte[]> validFile(Snapshot snapshot) {
    byte[] xmi = ModelFiles.write(mutator.build(snapshot).model().roots());
    return read(xmi).filter(this::admits).map(valid -> xmi);
  }

  Optional<Model> read(byte[] xmi) {
    try {
      return Optional.of(
          ModelFiles.read(
              tract.source().metamodel(), tract.file().resolveSibling(Failure.SOURCE), xmi));
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  private boolean admits(Model model) {
    try {
      return new Judge(tract).admits(model) && bounds.admits(model);
    } catch (BadInputException pastLimit) {
      return false;
    }
  }
}
