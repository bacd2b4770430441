package org.tracts.source.stored;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Digest;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** Tells, of a suite that has no digests, the strata whose models were overwritten by one. */
final class CopiedDraws {
  private static final int TELLING = 5;
  private static final int FRESH = 30;

  private CopiedDraws() {}

  /** The ids of those whose draws are all the same, where fresh ones mostly differ. */
  static Set<String> strata(Tract tract, Suite suite, Path folder) {
    UnaryOperator<String> stored =
        path -> Digest.ofText(TextFile.bytes(folder.resolve(path), Limit.XML_BYTES));
    Set<String> suspects =
        suite.strata().stream()
            .filter(stratum -> stratum.draws().size() >= TELLING)
            .filter(stratum -> commonest(stratum, stored) == stratum.draws().size())
            .map(Stratum::id)
            .collect(Collectors.toCollection(HashSet::new));
    if (!suspects.isEmpty() && suite.method().drawsIndependently()) {
      SampleSize usual = SampleSize.DEFAULT;
      SampleSize few =
          new SampleSize(
              usual.confidence(),
              usual.precision(),
              usual.failureRate(),
              Optional.empty(),
              OptionalInt.of(FRESH * suite.strata().size()),
              SampleSize.Allocation.EQUAL);
      Map<String, String> digests = new ConcurrentHashMap<>();
      SamplingOptions options =
          SamplingOptions.of(few, suite.seed())
              .with(Method.RANDOM, suite.hasCounterexamples(), EnumerationOptions.DEFAULT);
      Sampler.Sink sink = (path, xmi) -> digests.put(path, Digest.of(xmi));
      draw(tract, options, sink).stream()
          .filter(fresh -> commonest(fresh, digests::get) * 2 > fresh.draws().size())
          .forEach(fresh -> suspects.remove(fresh.id()));
    }
    return suspects;
  }

  /** None, where the population can no longer draw from this scope. */
  private static List<Stratum> draw(Tract tract, SamplingOptions options, Sampler.Sink sink) {
    try {
      return Sampler.draw(Plan.of(tract, options), sink).strata();
    } catch (BadInputException e) {
      return List.of();
    }
  }

  private static long commonest(Stratum stratum, UnaryOperator<String> digest) {
    return Lists.groupBy(stratum.draws(), digest).values().stream()
        .mapToInt(List::size)
        .max()
        .orElse(0);
  }
}
