package org.tracts.population;

import java.util.List;
import java.util.Optional;
import org.tracts.sampling.SamplingContext;
import org.tracts.strata.ConflictExplainer;
import org.tracts.tract.TermValue;

/** Explains empty strata as long as planning has time. For one thread. */
public final class TimedExplainer {
  private final SamplingContext context;

  /** Null until it is needed, and after a question that was cut short and may still run on it. */
  private ConflictExplainer explainer;

  public TimedExplainer(SamplingContext context) {
    this.context = context;
  }

  /** The conflict; empty if the time ran out. */
  public Optional<List<String>> explain(List<TermValue> stratum) {
    ConflictExplainer used =
        explainer != null
            ? explainer
            : context
                .limit()
                .attempt(
                    () ->
                        new ConflictExplainer(
                            context.tract(), context.encodings(), context.options().solverBudget()))
                .orElse(null);
    Optional<List<String>> conflict =
        used == null ? Optional.empty() : context.limit().attempt(() -> used.explain(stratum));
    explainer = conflict.isPresent() ? used : null;
    return conflict;
  }
}
