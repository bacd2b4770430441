package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.results.Changes;
import org.tracts.results.Explanation;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Mutation;
import org.tracts.results.Nearness;
import org.tracts.results.NewCauseGate;
import org.tracts.results.Run;
import org.tracts.results.Shrinking;
import org.tracts.results.Triage;
import org.tracts.results.Verdict;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;

/** What each kind of report says of the causes of one run. */
final class CauseReportsTest {
  private static final Path FOLDER = Path.of("my results", "t");
  private static final String NAMED = "context A inv named: name <> '<b>'";
  private static final String SMALL = "context A inv small: size < 9";

  private final List<Failure> failures = new ArrayList<>();
  private final Map<String, Run.Example> examples = new HashMap<>();

  private void crash(int line, int count, Nearness nearness, String... invariants) {
    CodeLocation site = new CodeLocation("Used", "M.atl", line);
    Finding finding =
        new Finding(Finding.Kind.CRASH, site.place(), "trouble " + line, List.of(site));
    String id = "crash-" + line;
    failures.add(
        new Failure(
            id,
            finding.kind(),
            null,
            finding.place(),
            count,
            List.of("a"),
            null,
            "failures/" + id,
            new Shrinking(Shrinking.Outcome.FINISHED, 9, 4),
            finding.message(),
            List.of(site),
            List.of(ModelOrigin.SAMPLE)));
    Explanation explanation =
        new Explanation(
            List.of(), List.of(new Explanation.Suspect(site, "text", "ran")), List.of());
    examples.put(
        id,
        new Run.Example(
            finding,
            "a",
            4,
            new byte[0],
            new byte[0],
            "",
            explanation,
            Optional.of(new Triage(nearness, List.of(invariants)))));
  }

  private Run diagnosed() {
    return Runs.of("t", 60, Fairness.EXACT, Status.INFEASIBLE).diagnosed(failures, examples);
  }

  /** Three causes: one near an example, one of two failures, and one with no precondition. */
  private Run run() {
    crash(1, 30, Nearness.FAR, NAMED);
    crash(2, 20, Nearness.FAR, NAMED);
    crash(99, 9, Nearness.FAR);
    crash(3, 1, new Nearness("real.xmi", List.of("set size of A / to 9")), SMALL);
    return diagnosed();
  }

  @Test
  void theTerminalLeadsWithTheVerdictAndTheCausesAndEndsWithTheVerdict() {
    List<String> lines = TextReport.run(run(), FOLDER);

    assertThat(lines.get(0)).startsWith("Failed: 60 of 100").isEqualTo(lines.get(lines.size() - 2));
    assertThat(lines.subList(1, 9))
        .containsExactly(
            "Tract t: 3 causes of 4 failures, the likeliest to be real first",
            "",
            "  1. Crash in Used (M.atl:3) (1 draw; 1 edit from the example real.xmi)",
            "     trouble 3",
            "  2. Crash in Used (M.atl:1) (2 failures on 50 draws; ranked by its count)",
            "     trouble 1",
            "  3. Crash in Used (M.atl:99) (9 draws; ranked by its count)",
            "     trouble 99");
    assertThat(lines)
        .containsSequence("  1 edit from the example real.xmi:", "    set size of A / to 9")
        .containsSequence(
            "  same cause: Crash: M.atl:2",
            "  to do: mend Used (M.atl:1), or assume this of every source:",
            "    " + NAMED,
            "  to assume it:",
            "    tracts assume tract.yaml crash-1 --out 'my results'")
        .containsSequence("  to do: mend Used (M.atl:99)", "")
        .contains("  tracts assume tract.yaml --all --out 'my results'");
  }

  @Test
  void theTerminalSaysHowManyCausesItLeavesOut() {
    IntStream.rangeClosed(1, 23).forEach(line -> crash(line, 1, Nearness.FAR));

    assertThat(TextReport.run(diagnosed(), FOLDER))
        .containsSubsequence(
            "  ... and 3 causes more in the report", "  ... and 13 causes more in the report");
  }

  @Test
  void aNewCauseIsShownHoweverLowItRanks() {
    IntStream.rangeClosed(1, 23).forEach(line -> crash(line, 24 - line, Nearness.FAR));
    Run ungated = diagnosed();
    NewCauseGate gate =
        new NewCauseGate(Verdict.FAIL, List.of("crash-23"), List.of(), Optional.empty(), false);
    Changes changes =
        new Changes(
            List.of("crash-23"),
            List.of(),
            List.of(),
            List.of(),
            Optional.empty(),
            false,
            Optional.of(gate));
    Run run = ungated.with(ungated.results().since(changes));
    Document page = Jsoup.parse(HtmlReport.render(run, FOLDER));

    assertThat(TextReport.run(run, FOLDER))
        .contains(
            "Cause 1: Crash in Used (M.atl:1) [known]", "Cause 23: Crash in Used (M.atl:23) [new]");
    assertThat(page.select(".cause:has(.failure[open])").eachAttr("id"))
        .containsExactly("cause-1", "cause-2", "cause-23");
    assertThat(page.select(".cause:has(.new)").eachAttr("id")).containsExactly("cause-23");
    assertThat(page.select(".verdict textarea").text())
        .isEqualTo("tracts baseline tract.yaml --out 'my results'");
  }

  @Test
  void thePageShowsEachCauseOnceWithItsChoices() {
    Document page = Jsoup.parse(HtmlReport.render(run(), Path.of("tracts-out", "t")));

    assertThat(page.select(".overview code").eachText())
        .containsExactly("trouble 3", "trouble 1", "trouble 99");
    assertThat(page.select("#cause-1 .edits").text()).isEqualTo("set size of A / to 9");
    assertThat(page.select("#cause-2 .choices .value").eachText()).containsExactly("text", NAMED);
    assertThat(page.select("#cause-2 .choices textarea").text())
        .isEqualTo("tracts assume tract.yaml crash-1");
    assertThat(page.select("#cause-2 details:not([open]) #crash-2").text()).contains("trouble 2");
    assertThat(page.select("#cause-3 .choices").text()).isEqualTo("Mend Used (M.atl:99) text");
    assertThat(page.select(".choices a").eachAttr("href"))
        .containsExactly("#line-1-3", "#line-1-1");
    assertThat(page.select(".listing .suspect a").eachText())
        .containsExactly("cause 2", "cause 2", "cause 1");
  }

  @Test
  void aGoodScoreDoesNotHideAFailingOriginalNorAPassingOriginalABadScore() {
    Mutation good = new Mutation(1, Verdict.PASS, 1, null, 5, 0, List.of());
    Mutation bad = new Mutation(1, Verdict.FAIL, 0.5, 0.9, 5, 0, List.of());
    Run passing = Runs.of("t", 0, Fairness.EXACT, Status.INFEASIBLE);

    assertThat(TextReport.run(run(), Optional.of(good), FOLDER).get(0))
        .startsWith("Failed, because of the original. Mutation score: 100%");
    assertThat(TextReport.run(passing, Optional.of(bad), FOLDER).get(0))
        .startsWith("Failed. Mutation score: 50%");
  }

  @Test
  void theLineToMendIsOneThatAllTheFailuresOfACauseSuspect() {
    crash(1, 30, Nearness.FAR, NAMED);
    crash(2, 20, Nearness.FAR, NAMED);
    CodeLocation shared = new CodeLocation("Root", "M.atl", 4);
    failures.replaceAll(
        one ->
            one.diagnosed(one.shrinking(), one.message(), List.of(one.suspects().get(0), shared)));

    assertThat(RankedCause.of(diagnosed()).get(0).suspect()).contains(shared);
  }

  @Test
  void junitXmlNamesEachCauseAndItsPrecondition() {
    assertThat(JunitXml.render(run(), FOLDER))
        .contains("Cause 1, crash-3: Crash in Used (M.atl:3)", "inv small: size &lt; 9");
  }

  @Test
  void aFailingTestCaseNamesTheCauseBehindItsFailure() {
    Run run = Runs.of("t", 7, Fairness.EXACT, Status.INFEASIBLE);
    Run.Example shown =
        run.examples().get("constraint-t").with(new Triage(Nearness.FAR, List.of(SMALL)));

    assertThat(
            TestCase.of(
                run.diagnosed(run.results().failures(), Map.of("constraint-t", shown)), FOLDER))
        .singleElement()
        .extracting(TestCase::text)
        .asString()
        .contains("cause constraint-t: Constraint t is broken", SMALL, "tracts assume");
  }
}
