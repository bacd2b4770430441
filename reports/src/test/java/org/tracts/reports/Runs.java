package org.tracts.reports;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.engine.SourceFile;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Census;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.Interval;
import org.tracts.results.ModelOrigin;
import org.tracts.results.ObjectDiagram;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.results.Shrinking;
import org.tracts.results.StratumResult;
import org.tracts.results.Unused;
import org.tracts.results.Verdict;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;

/** Runs built by hand, of a tract with one term, one constraint and a two-rule module. */
final class Runs {
  private Runs() {}

  /** Of 100 draws in the first stratum, {@code failed} break the constraint. */
  static Run of(String text, int failed, Fairness fairness, Status second) {
    Suite suite = suite(text, strata(text, fairness, second));
    Estimate estimate = Estimate.of(suite, stratum -> failed);
    Finding finding = new Finding(Finding.Kind.CONSTRAINT, text, text);
    String id = Failure.idOf(finding);
    Interval interval = Interval.of(failed, 100, 0.95);
    Failure failure =
        new Failure(
            id,
            finding.kind(),
            text,
            text,
            failed,
            List.of("a"),
            estimate,
            "failures/x",
            new Shrinking(Shrinking.Outcome.FINISHED, 9, 4),
            text,
            List.of(),
            List.of(ModelOrigin.SAMPLE));
    Results results =
        new Results(
            1,
            failed > 0 ? Verdict.FAIL : Verdict.of(suite),
            estimate,
            null,
            List.of(
                new StratumResult(
                    "a",
                    100,
                    90,
                    failed,
                    0,
                    interval.low(),
                    interval.high(),
                    Map.of(id, failed),
                    Map.of(text, 240L)),
                new StratumResult("b", 0, 0, 0, 0, 0, 1, Map.of(), Map.of())),
            failed > 0 ? List.of(failure) : List.of(),
            List.of("idle"),
            List.of(),
            List.of(),
            null,
            null,
            new Results.Caveats(
                List.of(), List.of(), List.of(), List.of(), Map.of(), List.of("idle")),
            Optional.empty(),
            draws(suite, text),
            List.of(new ExampleResult(text, List.of(), text, "")),
            Optional.empty(),
            SearchSummary.NONE,
            List.of());
    byte[] model = text.getBytes(StandardCharsets.UTF_8);
    Run run =
        new Run(
            Path.of("tract.yaml"),
            new Run.Overrides(Optional.empty(), false),
            suite,
            results,
            List.of(text, "idle"),
            Map.of(
                "a",
                    new Run.Evidence(
                        Map.of(text, 100), Map.of(0, 100, 1, 100), List.of(), Map.of()),
                "b", new Run.Evidence(Map.of(), Map.of(), List.of(), Map.of())),
            Map.of(
                id,
                new Run.Example(
                    finding, "a", 4, model, model, text, explanation(text), Optional.empty())),
            new Unused(List.of("Crate"), List.of(text), List.of(), 9),
            Optional.empty(),
            Optional.of(coverage(text)),
            List.of(text),
            List.of(text),
            Map.of("a", 1_500_000_000L),
            false,
            Map.of(text, "ocl of " + text));
    return run.diagnosed(results.failures(), run.examples());
  }

  private static List<Stratum> strata(String text, Fairness fairness, Status second) {
    double weight = second == Status.INFEASIBLE ? 1 : 0.8;
    return List.of(
        new Stratum(
            "a",
            Map.of(text, BooleanNode.TRUE),
            weight,
            100,
            Collections.nCopies(100, "m"),
            Status.FEASIBLE,
            List.of(),
            fairness,
            0),
        new Stratum(
            "b",
            Map.of(text, BooleanNode.FALSE),
            1 - weight,
            0,
            List.of(),
            second,
            List.of("uniqueName", text),
            fairness,
            0));
  }

  private static Results.Draws draws(Suite suite, String text) {
    return new Results.Draws(
        suite.population(),
        0,
        90,
        Optional.of(new Census(new TreeMap<>(Map.of(4, 100L)), new TreeMap<>(Map.of(text, 400L)))),
        Optional.empty(),
        Optional.empty());
  }

  private static Explanation explanation(String text) {
    ObjectDiagram picture =
        new ObjectDiagram(
            List.of(new ObjectDiagram.Box(text, text, List.of(text), ObjectDiagram.Role.VIOLATING)),
            List.of(new ObjectDiagram.Line(0, 0, text, false)),
            0);
    return new Explanation(
        List.of(new Explanation.Reason(0, text, text, text, List.of(text))),
        List.of(new Explanation.Suspect(new CodeLocation(text, text, 1), text, text)),
        List.of(picture, new ObjectDiagram(List.of(), List.of(), 0)));
  }

  private static AtlCoverage coverage(String comment) {
    return new AtlCoverage(
        List.of(new SourceFile("M.atl", "rule Used {\r\n  guard\nrule Unused {\n-- " + comment)),
        List.of(
            probe(Probe.Kind.RULE, "Used", 1),
            probe(Probe.Kind.GUARD_TRUE, "Used", 2),
            probe(Probe.Kind.GUARD_FALSE, "Used", 2),
            probe(Probe.Kind.RULE, "Unused", 3)),
        List.of(100, 100, 0, 0));
  }

  private static Probe probe(Probe.Kind kind, String owner, int line) {
    return new Probe(kind, owner, new Span("M.atl", line, 1, line, line, line));
  }

  private static Suite suite(String text, List<Stratum> strata) {
    return new Suite(
        1,
        text,
        0,
        Method.RANDOM,
        "generative",
        0.95,
        0.03,
        "",
        TextNode.valueOf(text),
        List.of(),
        strata,
        Map.of(),
        Optional.empty());
  }
}
