package org.tracts.diagnosis;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.diagnosis.shrink.Shrinker;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.progress.Progress;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Shrinks and explains each failure of a run. It changes no count and no interval.
 *
 * @param budget the time for shrinking each failure
 * @param spectra by the id of a failure, a new spectrum for shrinking to add to
 */
public record Diagnoser(
    TestExecutor executor, Duration budget, Function<String, Spectrum> spectra) {
  private record Diagnosis(Failure failure, Run.Example example) {}

  public Run diagnose(Run run, int threads, Progress progress) {
    List<Failure> failures = run.results().failures();
    if (failures.isEmpty()) {
      return run;
    }
    List<Diagnosis> diagnoses =
        progress.map("Shrinking", threads, failures, failure -> diagnose(run, failure, progress));
    Map<String, Run.Example> examples = new TreeMap<>();
    diagnoses.forEach(one -> examples.put(one.failure().id(), one.example()));
    return run.diagnosed(diagnoses.stream().map(Diagnosis::failure).toList(), examples);
  }

  private Diagnosis diagnose(Run run, Failure failure, Progress progress) {
    long start = System.nanoTime();
    Run.Example drawn = run.examples().get(failure.id());
    Validity validity = run.validity(drawn);
    Reproducer reproducer = new Reproducer(failure, drawn.finding(), validity);
    byte[] source = drawn.source();
    // No other model has this expected target.
    boolean shrinks = !budget.isZero() && failure.kind() != Finding.Kind.EXPECTED;
    Shrinking.Outcome outcome = shrinks ? Shrinking.Outcome.STATEFUL : Shrinking.Outcome.SKIPPED;
    if (shrinks && reproducer.fails(source)) {
      Tract tract = validity.applyTo(executor.tract());
      BooleanSupplier late =
          () -> progress.isStopped() || System.nanoTime() - start > budget.toNanos();
      Shrinker.Shrunk shrunk =
          Shrinker.shrink(
              tract, request(source, false).file().toPath(), source, reproducer::fails, late);
      source = shrunk.source();
      outcome = shrunk.finished() ? Shrinking.Outcome.FINISHED : Shrinking.Outcome.OUT_OF_TIME;
    }
    Optional<TestOutcome> confirmed = reproducer.isolated(source);
    if (confirmed.isEmpty() && !Arrays.equals(source, drawn.source())) {
      source = drawn.source();
      confirmed = reproducer.isolated(source);
      outcome = Shrinking.Outcome.STATEFUL;
    }
    if (reproducer.prevented) {
      outcome = Shrinking.Outcome.PREVENTED;
    } else if (confirmed.isEmpty()) {
      outcome = Shrinking.Outcome.UNREPEATABLE;
    }
    if (confirmed.isEmpty()) {
      Shrinking none = new Shrinking(outcome, drawn.objects(), drawn.objects());
      return new Diagnosis(failure.diagnosed(none, failure.message(), failure.suspects()), drawn);
    }
    Finding finding = confirmed.get().finding(failure.id()).orElseThrow();
    Explanation explanation =
        new Explainer(executor.tract(), Optional.of(executor.workers().compiled()))
            .of(finding, confirmed.get(), reproducer.spectrum);
    Run.Example example = confirmed.get().example(finding, drawn.stratum(), source, explanation);
    Shrinking shrinking = new Shrinking(outcome, drawn.objects(), example.objects());
    List<CodeLocation> blamed = Lists.map(explanation.suspects(), Explanation.Suspect::site);
    return new Diagnosis(failure.diagnosed(shrinking, finding.message(), blamed), example);
  }

  private WorkerRequest.Transform request(byte[] source, boolean trace) {
    return TestExecutor.request(executor.tract(), source, trace);
  }

  /**
   * Tries whether models show one failure, and notes what they reach and if any could not be run.
   */
  private final class Reproducer {
    private final Failure failure;
    private final Finding first;
    private final Validity validity;
    private final Spectrum spectrum;
    private boolean prevented;

    Reproducer(Failure failure, Finding first, Validity validity) {
      this.first = first;
      this.failure = failure;
      this.validity = validity;
      spectrum = spectra.apply(failure.id());
    }

    boolean fails(byte[] source) {
      TestOutcome outcome = executor.execute(validity, request(source, false));
      boolean fails = shows(outcome);
      // A model without a target might have failed too.
      if (fails || outcome.target().isPresent()) {
        spectrum.add(outcome.run().coverage(), fails);
      }
      return fails;
    }

    /** Runs a model as {@code check} would. Empty if it does not fail then. */
    Optional<TestOutcome> isolated(byte[] source) {
      WorkerRequest.Transform request =
          executor.tract().expectations().expected().pairs().stream()
              .filter(
                  pair ->
                      failure.kind() == Finding.Kind.EXPECTED
                          && pair.name().equals(failure.place()))
              .findFirst()
              .map(pair -> UndrawnRun.request(executor.tract(), pair.example().files(), true))
              .orElseGet(() -> request(source, true));
      return Optional.of(executor.executeIsolated(validity, request)).filter(this::shows);
    }

    private boolean shows(TestOutcome outcome) {
      prevented |= outcome.infrastructureFailure().isPresent();
      return outcome.finding(failure.id()).filter(first::failsLike).isPresent();
    }
  }
}
