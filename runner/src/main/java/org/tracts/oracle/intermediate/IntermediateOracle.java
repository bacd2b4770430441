package org.tracts.oracle.intermediate;

import java.util.ArrayList;
import java.util.List;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.XmiExchange;
import org.tracts.input.BadInputException;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.oracle.Assessment;
import org.tracts.oracle.ChainModels;
import org.tracts.oracle.Observation;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.TransformationRunner;
import org.tracts.oracle.Violations;
import org.tracts.results.ConstraintIds;
import org.tracts.tract.Tract;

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
  public List<Assessment> assess(
      Tract tract, List<Observation> batch, TransformationRunner runner) {
    return Lists.map(batch, seen -> assess(tract, seen));
  }

  private static Assessment assess(Tract tract, Observation seen) {
    for (int i = 0; i < seen.run().intermediates().size(); i++) {
      String step = "step " + (i + 1) + ": ";
      List<Finding> faults = faults(tract, seen, i);
      if (!faults.isEmpty()) {
        return Assessment.of(
            Lists.map(
                faults,
                fault ->
                    fault
                        .within(Finding.Kind.INTERMEDIATE, step + fault.place(), fault.message())
                        .identifiedBy(fault.identity().isEmpty() ? "" : step + fault.identity())));
      }
    }
    return Assessment.PASS;
  }

  private static List<Finding> faults(Tract tract, Observation seen, int index) {
    Tract valid = tract.transformation().orElseThrow().intermediates().get(index);
    Model model;
    try {
      model = ChainModels.read(tract, seen.request(), seen.run(), index);
    } catch (BadInputException e) {
      return List.of(XmiExchange.unreadable(e));
    }
    List<Finding> faults =
        new ArrayList<>(seen.run().intermediates().get(index).saved().findings());
    ConstraintIds ids = new ConstraintIds(valid.source().all());
    for (Violation violation : new Judge(valid).source(model).violations()) {
      Finding found = ids.identify(Violations.finding(violation));
      String message = found.message().replaceFirst("source\\.ignore$", "the step's 'ignore'");
      faults.add(found.within(found.kind(), found.place(), message));
    }
    return faults;
  }
}
