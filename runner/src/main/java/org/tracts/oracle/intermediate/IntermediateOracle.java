package org.tracts.oracle.intermediate;

import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.ChainModels;
import org.tracts.oracle.KnownFailure;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.tract.Tract;
import org.tracts.tract.Transformation;

/**
 * Expects each step of a chain to make a valid model for the next. Only the first step that does
 * not is blamed.
 */
public final class IntermediateOracle implements Oracle {
  @Override
  public boolean appliesTo(Tract tract) {
    return Oracle.super.appliesTo(tract)
        && tract.transformation().filter(chain -> !chain.intermediates().isEmpty()).isPresent();
  }

  @Override
  public boolean looksFor(Tract tract, KnownFailure failure) {
    List<Tract> steps = tract.transformation().map(Transformation::intermediates).orElse(List.of());
    for (int i = 0; i < steps.size(); i++) {
      if (failure.is(Finding.Kind.INTERMEDIATE)
          && failure.place().startsWith(ChainModels.step(i))) {
        String place = failure.place().substring(ChainModels.step(i).length());
        return !KnownFailure.isIgnored(place, steps.get(i).source())
            && !steps.get(i).skipped().contains(place);
      }
    }
    return false;
  }

  @Override
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(
        batch, seen -> Assessment.of(ChainModels.faults(tract, seen.request(), seen.run())));
  }
}
