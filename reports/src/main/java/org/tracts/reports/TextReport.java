package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.input.Position;
import org.tracts.pages.ControlCharacters;
import org.tracts.pipeline.FolderCheck;
import org.tracts.pipeline.ModelCheck;
import org.tracts.pipeline.Pipeline;
import org.tracts.results.Mutation;
import org.tracts.results.Pinned;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.suite.NoteTopic;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/** What each command says in a terminal, as lines. */
public final class TextReport {
  private static final int MAX_STRATA = 64;

  private static final int MAX_BOUNDS = 5;
  private static final int WIDTH = 100;
  private static final int HEIGHT = 23;
  private static final int MAX_FILES = 20;

  private final List<String> lines = new ArrayList<>();

  private TextReport() {}

  public static List<String> plan(Tract tract, Pipeline.Planned planned, Path folder) {
    Suite suite = planned.suite();
    TextReport report = new TextReport();
    report.lines.addAll(List.of("Tract " + suite.tract(), ""));
    report.strata(suite, List.of(), i -> List.of(), Pipeline.notes(tract, suite));
    int total = suite.strata().stream().mapToInt(Stratum::planned).sum();
    report.lines.add(NumberFormats.count(total, "draw") + " planned in " + spread(suite) + ".");
    if (suite.method().drawsIndependently()) {
      report.lines.add(Wording.madeBy(suite) + " An interval will be about models made this way.");
    }
    Wording.undecided(suite).ifPresent(report.lines::add);
    String file = Position.shown(folder.resolve(Suite.FILE));
    report.lines.add(
        planned.stored() ? "Plan: " + file : "Not written: " + file + " is a drawn suite.");
    return report.lines;
  }

  public static List<String> sample(Suite suite, List<String> notes, Path folder) {
    TextReport report = new TextReport();
    report.lines.addAll(List.of("Tract " + suite.tract(), ""));
    report.strata(
        suite,
        List.of("drawn", "fairness"),
        i ->
            List.of(
                NumberFormats.count(suite.strata().get(i).draws().size()),
                Wording.word(suite.strata().get(i).fairness())),
        notes);
    report.lines.add(
        NumberFormats.count(suite.drawCount(), "model") + " drawn from " + spread(suite) + ".");
    report.lines.add(
        Wording.population(
                suite, NumberFormats.count(suite.distinctFiles(folder), "different file"))
            .orElse("They are listed, and are no random sample."));
    Wording.caveat(suite).ifPresent(report.lines::add);
    Wording.undecided(suite).ifPresent(report.lines::add);
    report.lines.add("Suite: " + Position.shown(folder.resolve(Suite.FILE)));
    return report.lines;
  }

  public static List<String> run(Run run, Path folder) {
    return run(run, Optional.empty(), folder);
  }

  /** The verdict and the causes come first, and a long output ends with the verdict again. */
  public static List<String> run(Run run, Optional<Mutation> mutation, Path folder) {
    TextReport report = new TextReport();
    Results results = run.results();
    String verdict =
        mutation
            .map(done -> MutationText.verdict(run, done) + " " + MutationText.conclusion(done))
            .orElseGet(() -> Wording.verdict(results.verdict()) + ": " + Wording.conclusion(run));
    report.lines.add(verdict);
    mutation.ifPresent(any -> report.lines.add(MutationText.original(run)));
    report.lines.addAll(RegressionText.grounds(run));
    BaselineText.renewal(run, folder).map(BaselineText.Renewal::line).ifPresent(report.lines::add);
    Wording.undecided(run.suite()).ifPresent(report.lines::add);
    report.lines.add(
        "Tract "
            + run.suite().tract()
            + (results.causes().isEmpty() ? "" : ": " + CauseText.summary(results))
            + (results.causes().size() > 1 ? ", the likeliest to be real first" : ""));
    report.lines.add("");
    report.lines.addAll(CauseText.of(run, folder));
    for (Pinned pin : results.pinned()) {
      if (pin.verdict() != Verdict.PASS) {
        report.lines.addAll(RegressionText.of(run, pin));
        report.lines.add("");
      }
    }
    mutation.ifPresent(done -> report.lines.addAll(MutationText.of(done, folder)));
    report.strata(run);
    report.lines.addAll(RegressionText.background(run));
    Wording.leastCertain(run).ifPresent(report.lines::add);
    run.atl()
        .ifPresent(atl -> report.lines.add(AtlListing.title(atl) + ": " + AtlListing.summary(atl)));
    run.atl().map(CoverageText::gaps).ifPresent(report.lines::addAll);
    SearchText.kept(results.search(), folder).ifPresent(report.lines::add);
    // Long lines wrap.
    if (report.lines.stream().mapToInt(line -> 1 + line.length() / WIDTH).sum() >= HEIGHT) {
      report.lines.addAll(List.of("", verdict));
    }
    report.lines.add("Report: " + Position.shown(folder.resolve(HtmlReport.FILE)));
    return report.lines;
  }

  private void strata(Run run) {
    Results results = run.results();
    List<StratumRow> rows = StratumRow.of(run);
    strata(
        run.suite(),
        List.of(
            "run",
            "failed",
            results.exact() == null
                ? "failure rate" + Wording.unguaranteed(results.estimate())
                : ""),
        i ->
            List.of(
                NumberFormats.count(rows.get(i).result().runs()),
                NumberFormats.count(rows.get(i).result().failed()),
                results.exact() == null ? rows.get(i).interval() : ""),
        // What was learnt is for plan to show, and the verdict names the faulty examples.
        Lists.filter(run.notes(), note -> NoteTopic.of(note) == NoteTopic.OTHER));
  }

  /** {@code invalid} if the source is a counterexample, which was to be rejected. */
  public static List<String> check(Tract tract, ModelCheck check, boolean invalid) {
    TextReport report = new TextReport();
    report.lines.add(Wording.verdict(check.verdict()) + ": " + outcome(tract, check, invalid));
    report.lines.addAll(Wording.leftOut(tract.skipped(), tract.unchecked()));
    report.lines.add("Tract " + tract.name());
    check.terms().forEach((term, value) -> report.lines.add("  " + term + " = " + value));
    if (!check.printed().isEmpty()) {
      report.lines.add("The transformation printed:");
      check.printed().lines().forEach(line -> report.lines.add("  " + line));
    }
    check.invalid().forEach(finding -> report.finding(finding, " in the source", check));
    check.findings().ifPresent(all -> all.forEach(finding -> report.finding(finding, "", check)));
    Wording.unexercised(check.unexercised()).ifPresent(report.lines::add);
    tract.notes().forEach(note -> report.lines.add("Note: " + note));
    List<String> bounds = check.outOfScope();
    bounds.stream()
        .limit(MAX_BOUNDS)
        .forEach(bound -> report.lines.add("Out of scope: " + ControlCharacters.line(bound)));
    if (bounds.size() > MAX_BOUNDS) {
      report.lines.add(
          "  ... and "
              + NumberFormats.count(bounds.size() - MAX_BOUNDS, "bound")
              + " more. The scope binds only drawn models.");
    }
    return report.lines;
  }

  /** The verdict, then a line for each model, with what is wrong below it. */
  public static List<String> check(Tract tract, FolderCheck all, boolean invalid) {
    TextReport report = new TextReport();
    Map<Verdict, List<ModelCheck>> verdicts =
        Lists.groupBy(all.checks().values(), ModelCheck::verdict);
    int models = all.checks().size() + all.unchecked().size();
    int passed = verdicts.getOrDefault(Verdict.PASS, List.of()).size();
    int failed = verdicts.getOrDefault(Verdict.FAIL, List.of()).size();
    report.lines.add(
        "%s: of %s, %d passed and %d failed%s."
            .formatted(
                Wording.verdict(all.verdict()),
                NumberFormats.count(models, "model"),
                passed,
                failed,
                passed + failed == models
                    ? ""
                    : "; nothing can be said of " + (models - passed - failed)));
    report.lines.addAll(Wording.leftOut(tract.skipped(), tract.unchecked()));
    report.lines.add("Tract " + tract.name());
    all.checks()
        .forEach(
            (files, check) -> {
              String why =
                  check.verdict() == Verdict.PASS ? "" : ": " + outcome(tract, check, invalid);
              report.lines.add(
                  ControlCharacters.line(
                      Wording.verdict(check.verdict())
                          + " "
                          + String.join(" + ", Lists.map(files, Position::shown))
                          + why));
              check.invalid().forEach(finding -> report.finding(finding, " in the source", check));
              check
                  .findings()
                  .orElse(List.of())
                  .forEach(finding -> report.finding(finding, "", check));
            });
    all.unchecked()
        .forEach(
            (file, why) ->
                report.lines.add(
                    ControlCharacters.line(
                        "Not checked: "
                            + (why.startsWith(Position.shown(file))
                                ? ""
                                : Position.shown(file) + ": ")
                            + why)));
    tract.notes().forEach(note -> report.lines.add("Note: " + note));
    return report.lines;
  }

  private static String outcome(Tract tract, ModelCheck check, boolean invalid) {
    if (!check.invalid().isEmpty()) {
      return "this is not a valid source model, so no target was checked.";
    }
    if (check.findings().isEmpty()) {
      return "this is a valid source model. There is no target to check.";
    }
    if (!check.findings().get().isEmpty()) {
      return NumberFormats.count(check.findings().get().size(), "failure") + " on this model.";
    }
    if (check.infrastructureFailure().isPresent()) {
      return "this model could not be run. Cause: "
          + ControlCharacters.line(check.infrastructureFailure().get().reason());
    }
    if (check.vacuous().isPresent()) {
      return check.vacuous().get() + ".";
    }
    if (invalid) {
      return "the transformation rejected this invalid model.";
    }
    return tract.target().isPresent()
        ? "the target conforms and keeps every constraint."
        : "the transformation ran to its end. The tract has no target to check.";
  }

  private static String spread(Suite suite) {
    long feasible = suite.strata().stream().filter(s -> s.status() == Status.FEASIBLE).count();
    return (feasible == suite.strata().size() ? "" : NumberFormats.count(feasible) + " of ")
        + NumberFormats.count(suite.strata().size(), "stratum");
  }

  private void strata(
      Suite suite, List<String> columns, IntFunction<List<String>> cells, List<String> notes) {
    List<Stratum> strata = suite.strata();
    List<String> terms = strata.isEmpty() ? List.of() : List.copyOf(strata.get(0).terms().keySet());
    TextTable table =
        new TextTable(
            Stream.of(List.of("#"), terms, List.of("weight", "planned"), columns)
                .flatMap(List::stream)
                .toList(),
            IntStream.rangeClosed(1, terms.size()).boxed().collect(Collectors.toSet()));
    for (int i = 0; i < Math.min(strata.size(), MAX_STRATA); i++) {
      Stratum stratum = strata.get(i);
      List<String> row = new ArrayList<>(List.of(String.valueOf(i + 1)));
      terms.forEach(term -> row.add(stratum.terms().get(term).asText()));
      if (stratum.status() != Status.INFEASIBLE) {
        row.add(NumberFormats.percent(stratum.weight()));
      }
      if (stratum.status() == Status.FEASIBLE) {
        row.add(NumberFormats.count(stratum.planned()));
        row.addAll(cells.apply(i));
      }
      table.add(row, Wording.whyEmpty(stratum).orElse(""));
    }

    lines.addAll(table.lines());
    more(strata.size() - MAX_STRATA, "stratum", Suite.FILE);
    lines.add("");
    List<String> files = suite.corpus().map(Suite.CorpusWeights::fileNotes).orElse(List.of());
    Map<NoteTopic, List<String>> topics = Lists.groupBy(notes, NoteTopic::of);
    learnt(topics.getOrDefault(NoteTopic.LEARNT, List.of()));
    List<String> faulty = topics.getOrDefault(NoteTopic.FAULTY_EXAMPLE, List.of());
    faulty.stream().limit(MAX_FILES).forEach(note -> lines.add("Note: " + note));
    more(faulty.size() - MAX_FILES, "example", Suite.FILE);
    Stream.concat(
            topics.getOrDefault(NoteTopic.OTHER, List.of()).stream()
                .filter(Predicate.not(Set.copyOf(files)::contains)),
            files.stream().limit(MAX_FILES))
        .forEach(note -> lines.add("Note: " + note));
    more(files.size() - MAX_FILES, "corpus file", Suite.FILE);
    if (!notes.isEmpty()) {
      lines.add("");
    }
  }

  /** The first says what was learnt from, and the others stand below it. */
  private void learnt(List<String> notes) {
    for (int i = 0; i < notes.size(); i++) {
      String line = i == 0 ? "" : " ";
      for (String word :
          StringUtils.capitalize(i == 0 ? notes.get(i) : notes.get(i).replaceFirst("^Learnt ", ""))
              .split("(?<=[,.:]) ")) {
        if (!line.isBlank() && line.length() + word.length() >= WIDTH) {
          lines.add(line);
          line = "   ";
        }
        line += (line.isEmpty() ? "" : " ") + word;
      }
      lines.add(line);
    }
  }

  private void finding(Finding finding, String where, ModelCheck check) {
    lines.add(ControlCharacters.line(Wording.title(finding.kind(), finding.place())) + where);
    lines.addAll(FailureText.explained(finding, check.explanations().get(finding)));
  }

  private void more(int count, String noun, String file) {
    if (count > 0) {
      lines.add("  ... and " + NumberFormats.count(count, noun) + " more in " + file);
    }
  }
}
