package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.tracts.results.Run;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;

final class HtmlReportTest {
  private static Document page(Run run) {
    return Jsoup.parse(HtmlReport.render(run, Path.of("out")));
  }

  @Test
  void showsTheVerdictTheStrataAndWhatWasNeverExercised() {
    Document page = page(Runs.of("term", 25, Fairness.EXACT, Status.INFEASIBLE));

    assertThat(page.select("#verdict").text()).endsWith("Failed");
    assertThat(page.select("#strata-table tbody tr").eachText())
        .containsExactly(
            "1 true 100% 100 100 90 25 16.8% to 34.7% 0 exact",
            "2 false 0% Empty: no model keeps the invariants uniqueName and term.");
    assertThat(page.select(".heat.bad tbody td").eachText())
        .containsExactly("true", "100", "25", "–not exercised");
    assertThat(page.select("[aria-labelledby=metamodels]").text()).contains("7 of 9", "Crate");
    assertThat(page.text()).doesNotContain("not guaranteed");
  }

  @Test
  void namesWhatWasNotTestedAndExplainsItsTermsAndLabels() {
    Document page = page(Runs.of("term", 25, Fairness.EXACT, Status.INFEASIBLE));
    assertThat(page.select("#constraint-table tbody tr").eachText())
        .containsExactly(
            "term 240 100 25", "idle 0 0 0 No checked draw had an object of its context class.");
    assertThat(page.select("#unfired a[href=#line-1-3]").text()).isEqualTo("Unused");
    assertThat(page.select(".terms").text()).isEqualTo("term ocl of term");
    assertThat(page.select(".glossary dt:matches(exact) + dd").text())
        .contains("none needed the solver");
  }

  @Test
  void tellsCoverageInWordsAsWellAsColour() {
    Document page = page(Runs.of("term", 0, Fairness.EXACT, Status.INFEASIBLE));

    assertThat(page.select(".listing [role=img]").eachAttr("aria-label"))
        .containsExactly("covered", "partly covered", "not covered");
    assertThat(page.select(".listing em").eachText())
        .containsExactly("guard never false", "never fired");
    assertThat(page.select(".heat.calm tr").eachText())
        .containsExactly("Stratum term Drawn Used Unused", "1 true 100 100 0");
  }

  @Test
  void saysBesideEachIntervalThatItIsNotGuaranteed() {
    Document page = page(Runs.of("term", 25, Fairness.UNCONFIRMED, Status.INFEASIBLE));

    for (String part : List.of(".lead", ".figures", ".failure", ".chart", "#strata-table")) {
      assertThat(page.select(part).text()).as(part).contains("not guaranteed");
    }
  }

  @Test
  void usersTextStaysTextAndNothingIsLoaded() {
    String text = "</style></pre><script src=x></script>\"'><img src=x>\u001b[2J\u202e";
    Run run = Runs.of(text, 25, Fairness.EXACT, Status.INFEASIBLE);
    Document page = page(run);

    assertThat(page.select("script, link, iframe, [src], [href*=//]")).isEmpty();
    assertThat(page.select("h1").text()).endsWith("<img src=x>\\u001b[2J\\u202e");
    assertThat(HtmlReport.render(run, Path.of("out")))
        .doesNotContain("\u001b", "\u202e", "@import")
        .doesNotContainPattern("url\\((?!#)");
  }
}
