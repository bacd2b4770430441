package org.tracts.sampler;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.counts.CountSpace;
import org.tracts.encoding.EncodingCache;
import org.tracts.lanes.Witnesses;
import org.tracts.scope.Range;
import org.tracts.strata.Classifier;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** What planning and drawing one tract share. */
record SamplingContext(
    Tract tract,
    SamplingOptions sampling,
    EncodingCache library,
    Classifier classifier,
    CountSpace space,
    Witnesses witnesses,
    SampleValidator inspector) {
  /** Counts are many, and one that is hard to decide must not hold up the rest. */
  private static final int SHARE_OF_BUDGET = 5;

  private static final int MANY_CLASSES = 30;
  private static final int GLANCE = 30;

  static SamplingContext of(Tract tract, SamplingOptions sampling) {
    EncodingCache library = new EncodingCache();
    return new SamplingContext(
        tract,
        sampling,
        library,
        new Classifier(tract, library, sampling.solverBudget()),
        new CountSpace(tract.scope()),
        new Witnesses(Math.max(1, sampling.solverBudget() / SHARE_OF_BUDGET)),
        new SampleValidator(tract));
  }

  /** Whether the scope has so many classes that any question about all of it is slow. */
  boolean isWide() {
    return tract.scope().classes().size() > MANY_CLASSES;
  }

  /**
   * What the solver can say of a stratum's counts. It only saves tries, so it may give up early.
   */
  List<Range> bounds(List<TermValue> stratum) {
    return (isWide()
            ? new Classifier(tract, library, Math.min(sampling.solverBudget(), GLANCE))
            : classifier)
        .bounds(stratum);
  }

  Suite suite(List<String> notes, List<Stratum> strata) {
    return new Suite(
        Suite.FORMAT,
        tract.name(),
        sampling.seed(),
        sampling.method(),
        sampling.sizing().confidence().doubleValue(),
        sampling.sizing().precision().doubleValue(),
        tract.inputsHash(),
        ScopeJson.of(tract.scope()),
        List.copyOf(notes),
        List.copyOf(strata),
        Map.of(),
        Optional.empty());
  }
}
