package org.tracts.sampling;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.tracts.concurrent.TimeLimit;
import org.tracts.encoding.EncodingCache;
import org.tracts.progress.Progress;
import org.tracts.strata.Classifier;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** What planning and drawing one tract share. The limit and the progress are those of planning. */
public record SamplingContext(
    Tract tract,
    SamplingOptions options,
    EncodingCache encodings,
    SampleValidator validator,
    TimeLimit limit,
    Progress progress) {
  private static final int MANY_CLASSES = 30;

  public static SamplingContext of(Tract tract, SamplingOptions options, Progress progress) {
    return new SamplingContext(
        tract,
        options,
        new EncodingCache(),
        new SampleValidator(tract),
        new TimeLimit(options.planningBudget()),
        progress);
  }

  /** The same for a variant of the tract. */
  public SamplingContext with(Tract other) {
    return new SamplingContext(
        other, options, new EncodingCache(), new SampleValidator(other), limit, progress);
  }

  /**
   * The seed of the draws. It changes with the tract's assumptions, since draws that suggested one
   * are no fair test of it.
   */
  public long seed() {
    return tract.source().constraints().stream()
        .mapToLong(assumed -> assumed.written().words().hashCode())
        .reduce(options.seed(), (seed, assumed) -> new SplittableRandom(seed ^ assumed).nextLong());
  }

  /** The solver over the whole scope. */
  public Classifier classifier() {
    return new Classifier(tract, encodings, options.solverBudget());
  }

  /** Whether the scope has so many classes that any question about all of it is slow. */
  public boolean isWide() {
    return tract.scope().classes().size() > MANY_CLASSES;
  }

  public Suite suite(List<String> notes, List<Stratum> strata) {
    return new Suite(
        Suite.FORMAT,
        tract.name(),
        options.seed(),
        options.method(),
        tract.population().name(),
        options.sizing().confidence().doubleValue(),
        options.sizing().precision().doubleValue(),
        tract.inputsHash(),
        ScopeJson.of(tract),
        List.copyOf(notes),
        List.copyOf(strata),
        Map.of(),
        Optional.empty());
  }
}
