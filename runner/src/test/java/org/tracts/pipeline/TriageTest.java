package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.io.ModelFiles;
import org.tracts.model.Model;
import org.tracts.progress.Progress;
import org.tracts.regression.ExampleModels;
import org.tracts.results.Cause;
import org.tracts.results.Nearness;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.search.SearchBudget;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.triage.Triager;

final class TriageTest extends BoxesFixture {
  private static final String ATL = "transformation: {atl: m.atl}\n";

  private Progress progress = Progress.SILENT;
  private String values = "";

  @BeforeEach
  void writeShopAndBill() throws IOException {
    boxes.write(
        "Shop.emf",
        """
        @namespace(uri="shop", prefix="shop") package shop;
        class Shop { val Item[*] items; }
        class Item { attr String[1] kind; attr String note; attr int count; ref Item spare; }
        class Kit extends Item { attr String[1] code; }
        """);
    boxes.write(
        "Bill.emf",
        """
        @namespace(uri="bill", prefix="bill") package bill;
        class Bill { val Line[*] lines; }
        class Line { attr String text; attr int amount; }
        class Stamp { attr String[1] text; attr String[1] copy; }
        """);
  }

  private void module(String rules) throws IOException {
    boxes.write("m.atl", "module m; create OUT : Bill from IN : Shop;\n" + rules);
  }

  private void example(String items) throws IOException {
    boxes.write("real.xmi", "<s:Shop xmlns:s='shop'>" + items + "</s:Shop>");
  }

  private Tract tract(String yaml) throws IOException {
    String sides =
        """
        name: shop
        source: {metamodel: Shop.emf}
        target: {metamodel: Bill.emf}
        scope: {total: 1..6, values: {Item.kind: [a, b, c, d, '', (others)]%s}}
        """;
    return boxes.tract(sides.formatted(values) + yaml);
  }

  private Pipeline pipeline(int threads) {
    return new Pipeline(
            new SamplingOptions(
                SampleSize.of(60),
                Method.RANDOM,
                0,
                threads,
                SamplingOptions.DEFAULT_SOLVER_BUDGET),
            folder.resolve("out"),
            progress,
            Duration.ofSeconds(60))
        .on(WorkerHost.THREAD)
        .with(SearchOptions.of(200).triaging(true));
  }

  private Results run(String yaml, int threads) throws IOException {
    return pipeline(threads).run(tract(yaml), Map.of()).results();
  }

  private List<Cause> causes(String yaml) throws IOException {
    return run(yaml, 1).causes();
  }

  /** Without the invariants' names. */
  private static String text(Cause cause) {
    return String.valueOf(cause.precondition()).replaceAll("\ninv \\w+:", ":");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          text <- i.spare.kind; context Item: self.spare <> null
          amount <- 10 div i.count; context Item: self.count <> 0
          text <- if i.kind = 'a' then i.code else '' endif; context Item: self.kind = 'a' implies self.oclIsKindOf(Kit)
          """)
  void aCrashGetsTheInvariantThatAvoidsIt(String binding, String expected) throws IOException {
    module("rule R { from i : Shop!Item to l : Bill!Line (" + binding + ") }");

    assertThat(causes(ATL)).extracting(TriageTest::text).containsExactly(expected);
  }

  @Test
  void conflictsOfOneRuleAreOneCauseWhosePreconditionCoversThoseNotYetSeen() throws IOException {
    module(
        """
        rule Kit { from k : Shop!Kit to l : Bill!Line }
        rule A { from i : Shop!Item (i.kind = 'a') to l : Bill!Line }
        rule B { from i : Shop!Item (i.kind = 'b') to l : Bill!Line }
        rule Z { from i : Shop!Item (i.kind = 'z' + 'z') to l : Bill!Line }
        """);

    assertThat(causes(ATL))
        .singleElement()
        .satisfies(
            cause -> {
              assertThat(cause.id()).isEqualTo("conflict-Kit");
              assertThat(cause.failures()).hasSizeGreaterThan(1);
              assertThat(text(cause))
                  .isEqualTo("context Kit: Set{'a', 'b', 'zz'}->excludes(self.kind)");
            });
  }

  @Test
  void failuresThatOnePreconditionAvoidsAreOneCauseAndADrawCountsOnce() throws IOException {
    module(
        """
        rule R { from i : Shop!Item to s : Bill!Stamp (
          text <- i.note,
          copy <- i.note) }
        """);

    Results results = run(ATL, 1);

    assertThat(results.failures()).hasSize(2);
    assertThat(results.causes())
        .extracting(TriageTest::text)
        .containsExactly("context Item: self.note <> null");
    assertThat(results.causes().get(0).count()).isEqualTo(results.failed());
    assertThat(run(ATL, 2).causes()).isEqualTo(results.causes());
  }

  @Test
  void nothingIsProposedThatWouldShutOutARule() throws IOException {
    module(
        """
        rule R { from k : Shop!Kit to l : Bill!Line (amount <- k.count, text <- k.code), m : Bill!Line (
          amount <- k.count,
          text <- k.code.noSuchOperation()) }
        rule S { from s : Shop!Shop to b : Bill!Bill }
        """);

    assertThat(causes(ATL)).extracting(Cause::precondition).containsExactly((String) null);
  }

  @Test
  void codeThatOnlyGivesWrongTargetsIsNotShutOut() throws IOException {
    module("rule R { from i : Shop!Item (i.kind = 'a') to s : Bill!Stamp (text <- i.kind) }");

    assertThat(causes(ATL)).extracting(Cause::precondition).containsExactly((String) null);
  }

  @Test
  void aBranchThatAlwaysCrashesMayBeShutOut() throws IOException {
    module(
        "rule R { from i : Shop!Item to l : Bill!Line (text <- if i.kind = 'a' then i.missing() else '' endif) }");

    assertThat(causes(ATL))
        .extracting(TriageTest::text)
        .containsExactly("context Item: self.kind <> 'a'");
  }

  @Test
  void whatOnlyFitsTheDrawsIsRefutedByTheSearch() throws IOException {
    module(
        """
        rule R { from i : Shop!Item to l : Bill!Line (amount <- 1 div
          Sequence{if i.count = 4700 + 11 then 0 else i.count endif}->iterate(n; sum : Integer = 0 | sum + n)) }
        """);

    assertThat(causes(ATL)).extracting(Cause::precondition).containsExactly((String) null);
  }

  @Test
  void aFailingDrawThatKeepsACandidateRefutesIt() throws IOException {
    module("rule R { from i : Shop!Item to l : Bill!Line (text <- i.note.toUpper()) }");
    example("<items kind='a' note='x'/>");
    Tract tract = tract(ATL);
    Path file = tract.file().resolveSibling("real.xmi");
    Model draw = ModelFiles.read(tract.source().metamodel(), file, Files.readAllBytes(file));
    Run run = pipeline(1).run(tract, Map.of());
    String proposed = "context Item: self.note <> null";
    assertThat(run.results().causes()).extracting(TriageTest::text).containsExactly(proposed);

    try (TestExecutor executor = pipeline(1).executor(tract)) {
      Run again =
          new Triager(executor, new SearchBudget(100, true), 0, 1, progress)
              .triage(run, ExampleModels.NONE, List.of(), id -> Stream.of(draw));

      assertThat(again.results().causes())
          .extracting(TriageTest::text)
          .hasSize(1)
          .doesNotContain(proposed);
    }
  }

  @Test
  void causesAreRankedByTheirNearnessToAnExample() throws IOException {
    example("<items kind='a' note='x' count='1'/>");
    module(
        """
        rule R { from i : Shop!Item to s : Bill!Stamp (
          text <- i.note.toUpper(),
          copy <- if i.kind = 'a' then OclUndefined else 'x' endif) }
        """);

    List<Cause> causes = causes(ATL + "examples: real.xmi");

    assertThat(causes)
        .extracting(Cause::nearness)
        .containsExactly(
            new Nearness("real.xmi", List.of()),
            new Nearness("real.xmi", List.of("unset 'note' of Item //@items.0")));
    assertThat(causes)
        .extracting(TriageTest::text)
        .containsExactly("null", "context Item: self.note <> null");
  }

  @Test
  void anEndlessRecursionIsNotTakenForAvoidedWhenItOnlyUsesUpItsSteps() throws IOException {
    // Each character is a step, so a search runs out of steps long before the calls nest too deep.
    module(
        """
        helper context Shop!Item def: depth() : Integer = if self.spare.oclIsUndefined() then 0
          else ('%s' + 'y').size() + self.spare.depth() endif;
        rule R { from i : Shop!Item to l : Bill!Line (amount <- i.depth()) }
        """
            .formatted("x".repeat(1_000)));

    assertThat(causes(ATL))
        .extracting(TriageTest::text)
        .containsOnly("context Item: self.spare->closure(i | i.spare)->excludes(self)");
  }

  @Test
  void aPreconditionKeepsEveryExample() throws IOException {
    example("<items kind='b'/><items kind='a' note='x'/>");
    module(
        "rule R { from i : Shop!Item (i.kind = 'a') to l : Bill!Line (text <- i.note.toUpper()) }");

    assertThat(causes(ATL + "examples: real.xmi"))
        .extracting(TriageTest::text)
        .containsExactly("context Item: self.kind = 'a' implies self.note <> null");
  }

  @Test
  void aTransformationInAnotherLanguageGetsACommonForm() throws IOException {
    boxes.write(
        "m.etl", "rule R transform i : Source!Item to l : Target!Line { l.text = i.spare.kind; }");

    assertThat(causes("transformation: {etl: m.etl}"))
        .extracting(TriageTest::text)
        .containsExactly("context Item: self.spare <> null");
  }

  @Test
  void anEditDoesNotNameAnObjectByAValueThatIsKeptOut() throws IOException {
    boxes.write(
        "Shop.emf",
        """
        @namespace(uri="shop", prefix="shop") package shop;
        class Shop { val Item[*] items; }
        class Item { id attr String[1] key; attr String[1] kind; attr String note; }
        """);
    values = ", Item.key: [k, l, m, n, o], Item.note: [x, null]";
    example("<items key='secret' kind='a' note='x'/>");
    module("rule R { from i : Shop!Item to l : Bill!Line (text <- i.note.toUpper()) }");

    assertThat(causes(ATL + "examples: real.xmi"))
        .extracting(Cause::nearness)
        .containsExactly(new Nearness("real.xmi", List.of("unset 'note' of Item //@items.0")));
  }

  @Test
  void aFaultInTriageCostsOnlyItsAdvice() throws IOException {
    module("rule R { from i : Shop!Item to l : Bill!Line (text <- i.note.toUpper()) }");
    List<String> warnings = new ArrayList<>();
    progress =
        new Progress() {
          @Override
          public void begin(String phase, int steps) {
            if (phase.equals("Triaging")) {
              throw new IllegalStateException("unforeseen");
            }
          }

          @Override
          public void warn(String warning) {
            warnings.add(warning);
          }
        };

    assertThat(causes(ATL)).extracting(Cause::precondition).containsExactly((String) null);
    assertThat(warnings).singleElement().asString().contains("triage failed", "unforeseen");
  }
}
