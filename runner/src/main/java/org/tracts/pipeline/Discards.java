package org.tracts.pipeline;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.function.Failable;
import org.tracts.collect.Lists;
import org.tracts.harness.TestOutcome;
import org.tracts.plan.Redrawer;
import org.tracts.plan.Sampler;
import org.tracts.population.StratumSampler;
import org.tracts.results.Results;
import org.tracts.suite.DrawnModel;
import org.tracts.suite.Fairness;
import org.tracts.suite.NoteTopic;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/**
 * Deals with the models of a suite that an assumption in Java discards. A random draw is made again
 * until one is kept, which is rejection sampling: the sample keeps its size, and its interval holds
 * for the models that meet the assumptions. A listed model is struck from the suite. Threads may
 * share it.
 */
final class Discards {
  private static final int MAX_ATTEMPTS = 1_000;

  private final Optional<Redrawer> redrawer;
  private final Path folder;
  private final Sampler.Sink files;
  private final Set<String> struck = ConcurrentHashMap.newKeySet();
  private final Set<String> starved = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> moreRepaired = new ConcurrentHashMap<>();
  private final AtomicInteger count = new AtomicInteger();

  /** {@code folder} holds the suite's models, and {@code files} replaces one there. */
  Discards(Optional<Redrawer> redrawer, Path folder, Sampler.Sink files) {
    this.files = files;
    this.redrawer = redrawer;
    this.folder = folder;
  }

  /**
   * The outcome of the first model that is kept, from this one on, which is then in the draw's
   * file. Empty if there is none; {@code notRun} hears why, if the draw still counts.
   */
  Optional<TestOutcome> settle(
      DrawnModel draw,
      TestOutcome first,
      Function<byte[], TestOutcome> run,
      BooleanSupplier late,
      Consumer<String> notRun) {
    Optional<String> reason = first.discarded();
    if (reason.isEmpty()) {
      return Optional.of(first);
    }
    count.incrementAndGet();
    if (redrawer.isEmpty()) {
      struck.add(draw.path());
      Failable.run(() -> Files.delete(folder.resolve(draw.path())));
      return Optional.empty();
    }
    String stratum = draw.stratum().id();
    for (int attempt = 1; attempt < MAX_ATTEMPTS && !starved.contains(stratum); attempt++) {
      if (late.getAsBoolean()) {
        notRun.accept(Results.OUT_OF_TIME);
        return Optional.empty();
      }
      StratumSampler.Draw next = redrawer.get().draw(draw, attempt);
      TestOutcome outcome = run.apply(next.xmi());
      if (outcome.discarded().isEmpty()) {
        files.accept(draw.path(), next.xmi());
        int change = (next.repaired() ? 1 : 0) - (redrawer.get().wasRepaired(draw) ? 1 : 0);
        moreRepaired.merge(stratum, change, Integer::sum);
        return Optional.of(outcome);
      }
      count.incrementAndGet();
    }
    if (starved.add(stratum)) {
      notRun.accept(
          String.format(
              Locale.ROOT,
              "an assumption discarded %,d draws in a row in stratum %s (%s); state it in OCL as a constraint on the source, which steers the draws",
              MAX_ATTEMPTS,
              stratum,
              reason.get()));
    }
    return Optional.empty();
  }

  /** The suite as it is after all that. */
  Suite applyTo(Suite suite) {
    if (count.get() == 0) {
      return suite;
    }
    String note =
        String.format(
            Locale.ROOT,
            "%s %,d of the models%s. The results speak only for models that meet the assumptions.",
            NoteTopic.DISCARDED_OPENING,
            count.get(),
            redrawer.isPresent() ? ", which were drawn again" : "");
    return suite.with(
        Lists.map(suite.strata(), this::applyTo), Lists.concat(suite.notes(), List.of(note)));
  }

  private Stratum applyTo(Stratum stratum) {
    List<String> kept = Lists.filter(stratum.draws(), path -> !struck.contains(path));
    int change = moreRepaired.getOrDefault(stratum.id(), 0);
    Fairness fairness =
        change > 0 ? stratum.fairness().worse(Fairness.REPAIRED) : stratum.fairness();
    return stratum.drawn(kept, fairness).plus(change, 0);
  }
}
