package org.tracts.reports;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.tracts.collect.Lists;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.results.CodeCoverage;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.StratumResult;
import org.tracts.results.Verdict;
import org.tracts.suite.Status;

/**
 * A part of a run as a test framework shows it. The worst verdict among a run's cases is the run's.
 *
 * @param name the same from run to run
 * @param text a line that sums it up, and then the details
 * @param time that its models took to run and judge
 */
public record TestCase(String name, Verdict verdict, String text, Duration time) {
  private static final int MAX_FAILURES = 5;

  /**
   * The valid examples, the pinned models, the strata that are not empty, the search, and the
   * limits. {@code folder} holds the results.
   */
  public static List<TestCase> of(Run run, Path folder) {
    return of(run, folder, failure -> FailureText.command(run, failure, folder));
  }

  /** The same where {@code again} says how to see a failure again. */
  public static List<TestCase> of(Run run, Path folder, Function<Failure, List<String>> again) {
    Details details = new Details(run, folder, again);
    Results results = run.results();
    List<TestCase> cases = new ArrayList<>();
    for (ExampleResult example :
        Lists.filter(
            results.examples(), one -> one.hasValidSource() || one.verdict() != Verdict.PASS)) {
      cases.add(
          of(example, run, details)
              .excusing(results, example.failures())
              .taking(run, example.label()));
    }
    for (Pinned pin : results.pinned()) {
      cases.add(
          of(pin.label(), pin.verdict(), RegressionText.of(run, pin))
              .excusing(results, Lists.map(pin.failures(), Pinned.Seen::id))
              .taking(run, pin.label()));
    }
    StratumRow.of(run).stream()
        .filter(row -> row.stratum().status() != Status.INFEASIBLE)
        .forEach(row -> cases.add(of(row, run, details).taking(run, row.stratum().id())));
    SearchText.summary(results)
        .ifPresent(
            summary -> cases.add(search(summary, run, details).taking(run, SearchSummary.LABEL)));
    if (!results.caveats().vacuous().isEmpty()) {
      List<String> lines = List.of("Inconclusive: " + Wording.conclusion(run));
      cases.add(of("contract exercised", Verdict.INCONCLUSIVE, lines));
    }
    RegressionText.gate(results)
        .map(gate -> List.of(gate, Wording.conclusion(run)))
        .ifPresent(lines -> cases.add(of("failure rate", results.gate().verdict(), lines)));
    results
        .draws()
        .outdated()
        .ifPresent(
            any ->
                cases.add(
                    of("stored suite", Verdict.INCONCLUSIVE, RegressionText.outdated(results))));
    results
        .newCauses()
        .ifPresent(
            gate ->
                cases.add(
                    of(
                        "new causes",
                        gate.verdict(),
                        Lists.concat(
                            BaselineText.of(run),
                            BaselineText.renewal(run, folder)
                                .map(BaselineText.Renewal::line)
                                .stream()
                                .toList()))));
    boolean tooLittle = results.coverage().filter(CodeCoverage::fallsShort).isPresent();
    CoverageText.limit(results)
        .map(limit -> Lists.concat(List.of(limit), CoverageText.gaps(run.atl().orElseThrow())))
        .ifPresent(
            lines ->
                cases.add(of("coverage", tooLittle ? Verdict.INCONCLUSIVE : Verdict.PASS, lines)));
    return cases;
  }

  private static TestCase search(String summary, Run run, Details details) {
    Results results = run.results();
    List<String> lines =
        new ArrayList<>(Lists.concat(List.of(summary), SearchText.underGate(results)));
    List<Failure> finds = Lists.filter(results.finds(), find -> !results.excuses(find));
    if (finds.isEmpty()) {
      return of(SearchSummary.LABEL, results.search().verdict(), lines);
    }
    finds.stream().limit(MAX_FAILURES).forEach(find -> lines.addAll(details.of(find)));
    lines.add(details.report());
    return of(SearchSummary.LABEL, Verdict.FAIL, lines);
  }

  private static TestCase of(ExampleResult example, Run run, Details details) {
    List<String> lines = new ArrayList<>(ExampleText.whyNotRun(example).stream().toList());
    if (example.verdict() == Verdict.FAIL) {
      lines.add(
          NumberFormats.count(example.failures().size(), "failure") + " on " + example.label());
      run.results().failures().stream()
          .filter(failure -> example.failures().contains(failure.id()))
          .limit(MAX_FAILURES)
          .forEach(failure -> lines.addAll(details.of(failure)));
      lines.add(details.report());
    }
    return of(example.label(), example.verdict(), lines);
  }

  private static TestCase of(StratumRow row, Run run, Details details) {
    Results results = run.results();
    StratumResult result = row.result();
    String name =
        row.stratum().terms().isEmpty() && results.strata().size() > 1
            ? result.id()
            : Wording.terms(row.stratum());
    if (row.stratum().draws().isEmpty()) {
      String why =
          Wording.whyEmpty(row.stratum())
              .orElse(row.stratum().undrawn() > 0 ? Results.OUT_OF_TIME : "no model was drawn");
      return of(name, Verdict.INCONCLUSIVE, List.of("Inconclusive: " + why));
    }
    List<String> lines = new ArrayList<>();
    if (result.runs() > 0) {
      String runs = NumberFormats.count(result.runs(), "model");
      String line = NumberFormats.count(result.failed()) + " of " + runs + " failed";
      if (results.estimate() != null) {
        line += "; " + NumberFormats.confidence(run.suite().confidence()) + " interval ";
        line +=
            row.interval() + Wording.unguaranteed(results.estimate()) + " for models made this way";
      }
      lines.add(line);
      if (run.suite().method().drawsIndependently()) {
        lines.add(
            String.format(
                "%s In this stratum: %s repaired, %s.",
                Wording.madeBy(run.suite()),
                NumberFormats.count(row.stratum().repaired()),
                NumberFormats.count(result.distinct(), "different model")));
      }
    }
    RegressionText.notRun(results, result.notRun())
        .map(ControlCharacters::line)
        .ifPresent(lines::add);
    results.failures().stream()
        .filter(failure -> result.failures().getOrDefault(failure.id(), 0) > 0)
        .limit(MAX_FAILURES)
        .forEach(failure -> lines.addAll(details.of(failure)));
    if (result.failed() > 0) {
      lines.add(details.report());
    }
    // Failing draws that a gate puts up with must not turn a build red.
    boolean fails =
        result.failed() > 0
            && (results.gate() != null && results.gate().verdict() == Verdict.FAIL
                || (results.newCauses().isPresent()
                    ? showsNew(results, result.failures().keySet())
                    : results.gate() == null));
    Verdict otherwise = result.notRun() > 0 ? Verdict.INCONCLUSIVE : Verdict.PASS;
    return of(name, fails ? Verdict.FAIL : otherwise, lines);
  }

  private record Details(Run run, Path folder, Function<Failure, List<String>> again) {
    String report() {
      return "Report: " + Position.shown(folder.resolve(HtmlReport.FILE));
    }

    List<String> of(Failure failure) {
      List<String> lines = new ArrayList<>(List.of(""));
      lines.addAll(FailureText.of(run, failure, again.apply(failure)));
      lines.addAll(CauseText.behind(run, failure, folder));
      lines.add("  source model:");
      HtmlReport.excerpt(run.examples().get(failure.id()).source())
          .lines()
          .forEach(line -> lines.add("    " + line));
      return lines;
    }
  }

  private static TestCase of(String name, Verdict verdict, List<String> lines) {
    return new TestCase(
        ControlCharacters.line(name),
        verdict,
        ControlCharacters.text(String.join("\n", lines)),
        Duration.ZERO);
  }

  private static boolean showsNew(Results results, Collection<String> ids) {
    return results.failures().stream()
        .anyMatch(one -> ids.contains(one.id()) && !results.excuses(one));
  }

  /** A model that shows only known causes passes, unless it did so in the baseline. */
  private TestCase excusing(Results results, List<String> ids) {
    boolean known =
        verdict == Verdict.FAIL
            && !showsNew(results, ids)
            && results
                .newCauses()
                .filter(
                    gate -> !Lists.map(gate.regressed(), ControlCharacters::line).contains(name))
                .isPresent();
    return known ? new TestCase(name, Verdict.PASS, text, time) : this;
  }

  private TestCase taking(Run run, String part) {
    return new TestCase(name, verdict, text, Duration.ofNanos(run.nanos().getOrDefault(part, 0L)));
  }
}
