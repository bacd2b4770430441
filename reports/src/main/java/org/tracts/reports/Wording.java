package org.tracts.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Mutation;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;
import org.tracts.results.Verdict;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/** The sentences that every kind of report shares. None says more than the draws justify. */
public final class Wording {
  private static final String POPULATION = "of models made this way";

  public static final String NO_ESTIMATE = "not estimated";

  private Wording() {}

  public static String verdict(Verdict verdict) {
    return switch (verdict) {
      case PASS -> "Passed";
      case INCONCLUSIVE -> "Inconclusive";
      case FAIL -> "Failed";
    };
  }

  public static String mark(Verdict verdict) {
    return switch (verdict) {
      case PASS -> "✓";
      case INCONCLUSIVE -> "?";
      case FAIL -> "✗";
    };
  }

  public static String capitalized(String text) {
    return StringUtils.capitalize(text);
  }

  /** The verdict of a run and of its mutants, if it has any. */
  public static Verdict overall(Run run, Optional<Mutation> mutation) {
    return run.results().verdict().worse(mutation.map(Mutation::verdict).orElse(Verdict.PASS));
  }

  /** How many models failed, and what that says of the population. */
  public static String conclusion(Run run) {
    long undrawn = run.results().failures().stream().filter(one -> one.count() == 0).count();
    return (undrawn == 0 || run.results().failed() > 0 && run.results().finds().isEmpty()
            ? ""
            : NumberFormats.count(undrawn, "failure")
                + " outside the sample. "
                + (run.results().runs() == 0 ? "" : "In the sample, "))
        + ofDraws(run);
  }

  /** How the draws were made, and how many differ. Empty if they are no random sample. */
  public static Optional<String> population(Run run) {
    Results results = run.results();
    return population(
        run.suite(),
        NumberFormats.count(results.draws().distinct(), "different model")
            + (results.notRun() > 0 ? " among those run" : ""));
  }

  static Optional<String> population(Suite suite, String different) {
    return Optional.of(
            String.format(
                "%s %s: %s repaired, %s.",
                madeBy(suite),
                NumberFormats.count(suite.drawCount(), "draw"),
                NumberFormats.count(suite.repairedCount()),
                different))
        .filter(text -> suite.method().drawsIndependently());
  }

  static String madeBy(Suite suite) {
    return "Population: " + suite.population() + ", with these weights and this scope.";
  }

  private static String ofDraws(Run run) {
    Results results = run.results();
    if (results.runs() == 0) {
      return "No drawn model was run, so nothing is known of the failure rate.";
    }
    if (!results.caveats().vacuous().isEmpty()) {
      return String.format(
          "%s of %s failed, which shows nothing: %s.",
          NumberFormats.count(results.failed()),
          NumberFormats.count(results.runs(), "model"),
          String.join("; and ", results.caveats().vacuous()));
    }
    if (results.exact() != null) {
      return String.format(
          "%s of %s failed, one of each isomorphism class. %s",
          NumberFormats.count(results.failed()),
          NumberFormats.count(results.runs(), "model"),
          results.exact().complete()
              ? "These are all the classes in this scope, so the count is exact."
              : "Some classes were not run, and nothing is known of those.");
    }
    Estimate estimate = results.estimate();
    if (estimate == null) {
      return String.format(
          "%s of %s failed. %s there is no estimate.",
          NumberFormats.count(results.failed()),
          NumberFormats.count(results.runs(), "model"),
          run.suite().method().givesEstimate()
              ? "With --fail-fast"
              : "The solver's first solutions are no random sample, so");
    }
    String bound =
        results.failed() == 0
            ? "at most " + NumberFormats.atMost(estimate.high())
            : NumberFormats.interval(estimate.low(), estimate.high());
    return String.format(
        "%s of %s failed. With %s confidence %s %s would%s.%s",
        NumberFormats.count(results.failed()),
        NumberFormats.count(results.runs(), "model"),
        NumberFormats.confidence(estimate.confidence()),
        bound,
        POPULATION,
        results.failed() == 0 || results.notRun() > 0
            ? ""
            : " (estimate: " + NumberFormats.percent(estimate.rate()) + ")",
        Stream.of(
                negative(run.suite()),
                caveat(run.suite()).or(() -> dependent(estimate)),
                counted(run.suite()),
                weightless(run))
            .flatMap(Optional::stream)
            .map(text -> " " + text)
            .collect(Collectors.joining()));
  }

  private static Optional<String> negative(Suite suite) {
    return Optional.of("A model that breaks an invariant fails unless it is rejected.")
        .filter(text -> suite.hasCounterexamples());
  }

  private static Optional<String> dependent(Estimate estimate) {
    return Optional.of(
            "The intervals are not guaranteed: one model gave different results, so the runs may not be independent.")
        .filter(text -> !estimate.guaranteed());
  }

  private static Optional<String> counted(Suite suite) {
    return Optional.of(
            "Only the weights come from the corpus, and they are taken as exact: this is not the rate of your real models.")
        .filter(text -> suite.corpus().isPresent());
  }

  /** Explains a rate of 0 beside failing models. */
  private static Optional<String> weightless(Run run) {
    long failed =
        StratumRow.of(run).stream()
            .filter(row -> row.stratum().weight() == 0)
            .mapToLong(row -> row.result().failed())
            .sum();
    return Optional.of(
            "The rate leaves out "
                + NumberFormats.count(failed, "failing model")
                + " in strata of weight 0.")
        .filter(text -> failed > 0);
  }

  /** For a stored suite that was edited, or whose draws were only approximately fair. */
  public static Optional<String> caveat(Suite suite) {
    if (suite.isFair() || !suite.method().givesEstimate()) {
      return Optional.empty();
    }
    return Optional.of(
        "The intervals are not guaranteed: the draws of some strata are not known to be fair. 'tracts sample' draws a suite that is.");
  }

  /** What the strata that a budget left open mean for the result. */
  public static Optional<String> undecided(Suite suite) {
    List<Stratum> open = suite.strata().stream().filter(s -> s.status() == Status.UNKNOWN).toList();
    return open.isEmpty() || suite.method().listsClasses()
        ? Optional.empty()
        : Optional.of(
            String.format(
                "Undecided: %s, with %s of the weight, which an upper bound counts as failing."
                    + " Raise --planning-budget or --solver-budget, or narrow the scope.",
                NumberFormats.count(open.size(), "stratum"),
                NumberFormats.atMost(
                    Math.min(1, open.stream().mapToDouble(Stratum::weight).sum()))));
  }

  /** The stratum with the widest interval, of several that were run. */
  public static Optional<String> leastCertain(Run run) {
    List<StratumRow> drawn =
        StratumRow.of(run).stream().filter(row -> row.result().runs() > 0).toList();
    return drawn.stream()
        .filter(row -> drawn.size() > 1 && run.results().estimate() != null)
        .max(Comparator.comparingDouble(row -> row.result().high() - row.result().low()))
        .map(
            row ->
                String.format(
                    "Least certain is stratum %d (%s): %s of %s failed, so %s would%s.",
                    row.number(),
                    terms(row.stratum()),
                    NumberFormats.count(row.result().failed()),
                    NumberFormats.count(row.result().runs()),
                    row.result().failed() == 0
                        ? "at most " + NumberFormats.atMost(row.result().high())
                        : row.interval(),
                    unguaranteed(run.results().estimate())));
  }

  public static String rate(Estimate estimate) {
    if (estimate == null) {
      return NO_ESTIMATE;
    }
    return (estimate.rate() == null
            ? "interval "
            : NumberFormats.percent(estimate.rate()) + ", interval ")
        + NumberFormats.interval(estimate.low(), estimate.high())
        + unguaranteed(estimate);
  }

  /** The models on which a failure was seen. */
  public static String spread(Run run, Failure failure) {
    List<String> others = new ArrayList<>();
    List<ExampleResult> examples =
        Lists.filter(run.results().examples(), one -> one.failures().contains(failure.id()));
    if (!examples.isEmpty()) {
      others.add(
          examples.get(0).label()
              + (examples.size() == 1
                  ? ""
                  : " and " + NumberFormats.count(examples.size() - 1) + " more"));
    }
    if (failure.foundBy().contains(ModelOrigin.PINNED)) {
      others.add("a pinned model");
    }
    if (failure.onlySearchFound()) {
      others.add("a model that the search made");
    }
    String undrawn = String.join(", and on ", others);
    return failure.count() == 0
        ? undrawn + ", and on no draw"
        : NumberFormats.count(failure.count(), "model")
            + " in "
            + NumberFormats.count(failure.strata().size(), "stratum")
            + (others.isEmpty() ? "" : ", and on " + undrawn);
  }

  /** How small a failure's model is, and why it may not be the smallest. */
  public static String shrinking(Shrinking shrinking) {
    String size = NumberFormats.count(shrinking.to(), "object");
    String shrunk =
        size
            + (shrinking.to() < shrinking.from()
                ? ", shrunk from " + NumberFormats.count(shrinking.from())
                : ", shrunk");
    return switch (shrinking.outcome()) {
      case FINISHED -> shrunk;
      case OUT_OF_TIME -> shrunk + " until the time ran out; raise --shrink-budget to go on";
      case PREVENTED -> size + ", perhaps not the smallest: some models could not be run";
      case UNREPEATABLE ->
          size
              + ", not shrunk: it did not fail this way when run again, so it does not reproduce alone; does the transformation keep state between models?";
      case STATEFUL ->
          size
              + ", not shrunk: it fails in a fresh worker, but other results did not reproduce there; the transformation keeps state between models";
      case SKIPPED -> size + ", the smallest that failed, not shrunk";
    };
  }

  public static String unguaranteed(Estimate estimate) {
    return estimate == null || estimate.guaranteed() ? "" : " (not guaranteed)";
  }

  public static String terms(Stratum stratum) {
    return stratum.terms().isEmpty()
        ? "all models"
        : stratum.terms().entrySet().stream()
            .map(term -> term.getKey() + " = " + term.getValue().asText())
            .collect(Collectors.joining(", "));
  }

  /** Why a stratum gets no draws, if it gets none. */
  public static Optional<String> whyEmpty(Stratum stratum) {
    return switch (stratum.status()) {
      case FEASIBLE -> Optional.empty();
      case UNKNOWN -> Optional.of("undecided: the search ended before a model was found");
      case INFEASIBLE -> Optional.of("empty: " + ConflictText.of(stratum));
    };
  }

  /** The caption of the model that a failure's diagrams show beside the source. */
  public static String secondPicture(Finding.Kind kind) {
    return kind == Finding.Kind.INTERMEDIATE ? "Made by the step" : "Target";
  }

  public static String title(Finding.Kind kind, String place) {
    return switch (kind) {
      case CONSTRAINT -> "Constraint " + place;
      case CONFORMANCE -> "Conformance of " + place;
      case CRASH -> "Crash: " + place;
      case TIMEOUT -> "Time-out";
      case REFUSED -> "Refused by " + place;
      case DIFFERENCE -> "Difference from the reference: " + place;
      case INTERMEDIATE -> "Invalid model from " + place;
      case ROUND_TRIP -> "Round trip: " + place;
      case PROPERTY -> "Not " + place;
      case EXPECTED -> "Unexpected target for " + place;
      case ACCEPTED_INVALID -> "Accepted a model that breaks " + place;
    };
  }

  public static Optional<String> unexercised(List<String> constraints) {
    return constraints.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Never exercised, since no checked model had an object of their context class: "
                + String.join(", ", constraints)
                + ".");
  }

  /** The invariants that a verdict does not cover, which go beside every one. */
  public static List<String> leftOut(List<String> skipped, List<String> unchecked) {
    List<String> lines = new ArrayList<>();
    if (!skipped.isEmpty()) {
      lines.add("Skipped, as the tract says: " + String.join(", ", skipped) + ".");
    }
    if (!unchecked.isEmpty()) {
      lines.add(
          "Not checked, since the metamodel has no OCL for them: "
              + String.join(", ", unchecked)
              + ".");
    }
    return lines;
  }

  /** The attributes of which the draws say little. */
  static List<String> narrowValues(Results results) {
    List<String> constant =
        results.caveats().constant().entrySet().stream()
            .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
            .toList();
    return Stream.of(
            advice("No value can be drawn for ", results.caveats().valueless()),
            advice("Every draw has the same value for ", constant))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> advice(String opening, List<String> attributes) {
    int shown = Math.min(attributes.size(), 5);
    return Optional.of(
            opening
                + String.join(", ", attributes.subList(0, shown))
                + (attributes.size() > shown ? " and " + (attributes.size() - shown) + " more" : "")
                + ", so the verdict says nothing of other values.")
        .filter(text -> shown > 0);
  }

  public static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
