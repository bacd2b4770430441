package org.tracts.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.pipeline.Extensions;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class SearchTest {
  private static final String SOURCE =
      """
      @namespace(uri="shop", prefix="shop")
      package shop;
      class Shop { val Order[*] orders; }
      class Order { attr String[1] code; attr int total; ref Order replaces; val Line[*] lines; }
      class Line { attr String[1] article; }
      %s
      """;
  private static final String TARGET =
      """
      @namespace(uri="books", prefix="books")
      package books;
      class Entry { attr int amount; }
      """;
  private static final String CRASH = "o.replaces.total.min(0)";
  private static final String CODED = "o.code = 'gift' + '-card'";

  @TempDir Path folder;
  private Tract tract;
  private String moreClasses = "";

  private void module(String file, String amount) throws IOException {
    Files.writeString(
        folder.resolve(file),
        """
        module M; create OUT : books from IN : shop;
        rule Book { from o : shop!Order to e : books!Entry (
          amount <- %s) }
        """
            .formatted(amount));
  }

  private static String when(String condition, String value) {
    return "if " + condition + " then " + value + " else 1 endif";
  }

  private void tract(String amount, String yaml) throws IOException {
    Files.writeString(folder.resolve("shop.emf"), SOURCE.formatted(moreClasses));
    Files.writeString(folder.resolve("books.emf"), TARGET);
    Files.writeString(folder.resolve("shop.ocl"), "context Order inv paid: total >= 0");
    Files.writeString(folder.resolve("books.ocl"), "context Entry inv small: amount <> 77777");
    module("M.atl", amount);
    tract =
        TractReader.read(
            Files.writeString(
                folder.resolve("tract.yaml"),
                """
                source: {metamodel: shop.emf, invariants: shop.ocl}
                target: {metamodel: books.emf, constraints: books.ocl}
                transformation: {atl: M.atl}
                """
                    + yaml));
  }

  private Search.Outcome search(int threads, long seed) {
    SamplingOptions sampling =
        new SamplingOptions(
            SampleSize.DEFAULT, Method.RANDOM, 0, threads, SamplingOptions.DEFAULT_SOLVER_BUDGET);
    try (TestExecutor executor =
        new TestExecutor(tract, WorkerHost.THREAD, Extensions.BUILT_IN.oracles())) {
      return new Search(
              executor, sampling, new SearchBudget(1_200, false), seed, false, Progress.SILENT)
          .run(tract.scope().examples().models(), Set.of());
    }
  }

  private static List<Finding.Kind> kinds(Search.Outcome outcome) {
    return outcome.finds().stream()
        .flatMap(run -> run.failures().stream())
        .map(failure -> failure.finding().kind())
        .toList();
  }

  private static List<String> files(Search.Outcome outcome) {
    return Lists.map(
        Lists.concat(outcome.finds(), outcome.kept()),
        run -> new String(run.source(), StandardCharsets.UTF_8));
  }

  private List<Model> models(Search.Outcome outcome) {
    return Lists.map(
        Lists.concat(outcome.finds(), outcome.kept()),
        run -> ModelFiles.read(tract.source().metamodel(), Path.of("m.xmi"), run.source()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CODED,
        "o.total * 2 - 5 = 90001",
        "o.lines->size() > 6",
        "o.code.startsWith('eu:') and o.code.endsWith('.vat')",
        "o.lines->exists(l | l.article = o.code + '/spare')"
      })
  void findsACrashBehindAConditionThatNoDrawMeets(String condition) throws IOException {
    tract(when(condition, CRASH), "");

    Search.Outcome outcome = search(1, 0);

    assertThat(kinds(outcome)).containsExactly(Finding.Kind.CRASH);
    assertThat(models(outcome)).allMatch(model -> new Judge(tract).source(model).holds());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          double; o.rate.toString().indexOf('E') > 0; ; true
          float; o.rate.toString() = 'Infinity'.toString(); ; true
          double; not (o.rate < 0.0 or o.rate >= 0.0); ; true
          double; not (o.rate < 0.0 or o.rate >= 0.0); scope: {values: {Rush.rate: [1.5]}}; false
          """)
  void triesTheEdgesOfARealWhereTheScopeAllows(
      String type, String condition, String yaml, boolean found) throws IOException {
    moreClasses = "class Rush extends Order { attr %s rate; }".formatted(type);
    tract(when("o.oclIsKindOf(shop!Rush)", when(condition, CRASH)), yaml == null ? "" : yaml);

    assertThat(kinds(search(1, 0)).contains(Finding.Kind.CRASH)).isEqualTo(found);
  }

  @Test
  void aContractOnRealsMeetsNoValueThatOclLacks() throws IOException {
    moreClasses = "class Rush extends Order { attr double rate; }";
    Files.writeString(folder.resolve("both.ocl"), "context Rush inv whole: rate - rate = 0");
    tract(
        when("o.oclIsKindOf(shop!Rush)", when("o.rate.toString().indexOf('.') < 0", "2")),
        "source-target: both.ocl");

    assertThat(search(1, 0).finds()).isEmpty();
  }

  @Test
  void findsACrashThatNeedsTwoConditionsWhichNoBranchJoins() throws IOException {
    String first = when("o.code <> 'gift' + '-card'", "0");
    String second = when("o.total * 2 - 5 <> 90001", "0");
    tract("Sequence{1, 2}->at(1 + (%s) + (%s))".formatted(first, second), "");

    assertThat(kinds(search(1, 0))).containsExactly(Finding.Kind.CRASH);
  }

  @Test
  void followsTheContractToAViolation() throws IOException {
    tract("o.total", "");

    assertThat(files(search(1, 0)).get(0)).contains("total=\"77777\"");
  }

  @Test
  void findsWhereAReferenceDiffers() throws IOException {
    module("Old.atl", when(CODED, when("o.total * 3 > 15000", "2")));
    tract(when(CODED, when("o.total * 3 >= 15000", "2")), "reference: {atl: Old.atl}");

    Search.Outcome outcome = search(1, 0);

    assertThat(kinds(outcome)).containsExactly(Finding.Kind.DIFFERENCE);
    assertThat(files(outcome).get(0)).contains("total=\"5000\"");
  }

  @Test
  void aCrashThatOnlyInvalidModelsReachIsNoFind() throws IOException {
    tract(when("o.total < 0", CRASH), "");

    Search.Outcome outcome = search(1, 0);

    assertThat(outcome.finds()).isEmpty();
    assertThat(outcome.dead()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"values: {Order.code: [a, b]}", "links: {Order.lines: 0..2}", "total: 1..4"})
  void aDeclaredBoundBindsIt(String bound) throws IOException {
    tract(when(CODED, when("o.lines->size() > 2", CRASH)), "scope: {" + bound + "}");

    assertThat(search(1, 0).finds()).isEmpty();
  }

  @Test
  void aListWithOthersDoesNotBindIt() throws IOException {
    tract(when(CODED, CRASH), "scope: {values: {Order.code: [a, b, (others)]}}");

    assertThat(kinds(search(1, 0))).containsExactly(Finding.Kind.CRASH);
  }

  @Test
  void anExampleLiftsTheBoundThatItBreaksAndKeepsItsValuesOut() throws IOException {
    Files.writeString(
        folder.resolve("real.xmi"),
        "<shop:Shop xmlns:shop='shop'><orders code='private' total='3'/></shop:Shop>");
    tract(when(CODED, CRASH), "examples: real.xmi\nscope: {values: {Order.code: [a, b]}}");

    Search.Outcome outcome = search(1, 0);

    assertThat(kinds(outcome)).containsExactly(Finding.Kind.CRASH);
    assertThat(files(outcome)).noneMatch(file -> file.contains("private"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "values: {Order.code: [a, b], Rush.code: [c, (others)]}",
        "values: {Order.code: [a, b], Rush.code: [c]}",
        "links: {Order.lines: 0..1, Rush.lines: 0}"
      })
  void aLiftedBoundOfASubclassDoesNotGiveWayToItsSuperclass(String bounds) throws IOException {
    moreClasses = "class Rush extends Order {}";
    Files.writeString(
        folder.resolve("real.xmi"),
        """
        <shop:Shop xmlns:shop='shop' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>
          <orders xsi:type='shop:Rush' code='d'><lines article='a'/></orders>
        </shop:Shop>""");
    tract(
        when(CODED + " and o.lines->size() > 1", when("o.oclIsKindOf(shop!Rush)", CRASH)),
        "examples: real.xmi\nscope: {" + bounds + "}");

    Search.Outcome outcome = search(1, 0);

    assertThat(kinds(outcome)).containsExactly(Finding.Kind.CRASH);
    // The bound of Order still holds for its direct instances.
    assertThat(outcome.dead().values()).singleElement().asString().contains(".Order.");
  }

  @Test
  void oneSeedGivesOneResultOnAnyNumberOfThreads() throws IOException {
    tract(when(CODED, when("o.lines->size() > 2", CRASH)), "");

    Search.Outcome alone = search(1, 7);
    Search.Outcome shared = search(3, 7);

    assertThat(shared.runs()).isEqualTo(alone.runs());
    assertThat(files(shared)).isEqualTo(files(alone)).isNotEqualTo(files(search(1, 8)));
  }

  @Test
  void theKeptSuiteReachesAllWithFewSmallModels() throws IOException {
    tract(when(CODED, when("o.lines->size() = 2", "2")), "");

    Search.Outcome outcome = search(1, 0);

    BitSet reached = new BitSet();
    outcome.kept().forEach(run -> reached.or(run.coverage()));
    AtlTransformation atl = (AtlTransformation) tract.transformation().orElseThrow();
    assertThat(reached.cardinality()).isEqualTo(atl.program(tract).probes().size());
    assertThat(outcome.kept()).hasSizeBetween(1, 3);
    List<EObject> objects =
        models(outcome).stream().flatMap(model -> model.objects().stream()).toList();
    // Three orders and two lines, and a shop for each model.
    assertThat(objects).hasSize(5 + outcome.kept().size());
  }
}
