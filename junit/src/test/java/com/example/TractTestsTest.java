package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.junit.TractTests;

final class TractTestsTest {
  @TempDir private Path folder;

  private TractTests tests(String transformation) throws IOException {
    Files.writeString(
        folder.resolve("n.emf"),
        "@namespace(uri=\"urn:n\", prefix=\"n\") package n; class N { attr int[1] value; }");
    String yaml =
        """
        name: numbers
        search: 0
        source: {metamodel: n.emf}
        scope: {values: {N.value: 1..4}}
        terms: {big: N.allInstances()->exists(value > 2)}
        transformation: %s
        """;
    return TractTests.of(
            Files.writeString(folder.resolve("tract.yaml"), yaml.formatted(transformation)))
        .out(folder);
  }

  private static int value(Resource source) {
    EObject number = source.getContents().get(0);
    return (Integer) number.eGet(number.eClass().getEStructuralFeature("value"));
  }

  @Test
  void eachStratumIsATestWhoseFailureHoldsTheShrunkModel() throws Throwable {
    List<DynamicTest> tests =
        tests("null")
            .size(20)
            .seed(3)
            .transformation((source, target) -> assertThat(value(source)).isLessThan(3))
            .stream()
            .toList();

    assertThat(tests)
        .extracting(DynamicTest::getDisplayName)
        .hasSize(3)
        .startsWith("big = true", "big = false");
    assertThat(tests.get(2).getDisplayName())
        .contains(
            "Population: generative", "20 draws: 0 repaired, 4 different models", "made this way");
    assertThatThrownBy(tests.get(0).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "10 of 10 models failed", "AssertionError at TractTestsTest.java:", "value=\"3\"")
        .hasMessageNotContaining("tracts check");
    tests.get(1).getExecutable().execute();
    assertThat(folder.resolve("numbers/suite.json")).content().contains("\"seed\": 3");
  }

  @Test
  void aBaselineLetsOnlyItsOwnCrashThrough() throws Throwable {
    AtomicInteger limit = new AtomicInteger(4);
    TractTests gated =
        tests("null")
            .size(20)
            .failOnNew()
            .timeBudget(Duration.ofDays(1))
            .transformation(
                (source, target) -> {
                  if (value(source) == 1) {
                    throw new IllegalStateException("known");
                  }
                  if (value(source) > limit.get()) {
                    throw new IllegalStateException("new");
                  }
                });
    assertThat(red(gated)).containsExactly("big = false", "new causes");
    assertThat(folder.resolve("baselines")).doesNotExist();
    try {
      System.setProperty("tracts.baseline", "yes");
      assertThatThrownBy(() -> red(gated)).hasMessageContaining("must be 'write' or empty");
      System.setProperty("tracts.baseline", "write");
      assertThat(red(gated)).containsExactly("big = false", "new causes");
    } finally {
      System.clearProperty("tracts.baseline");
    }
    assertThat(folder.resolve("baselines/numbers.json"))
        .content()
        .contains("crash-IllegalStateException-at-TractTestsTest.java-aBaseline");
    assertThat(red(gated)).isEmpty();
    limit.set(3);
    assertThat(red(gated)).containsExactly("big = true", "new causes");
  }

  private static List<String> red(TractTests tests) {
    return tests.stream()
        .filter(test -> catchThrowable(test.getExecutable()::execute) instanceof AssertionError)
        .map(DynamicTest::getDisplayName)
        .toList();
  }

  @Test
  void codeGetsTheGeneratedClassesOfABuiltInMetamodel() throws Throwable {
    Path tract =
        Files.writeString(
            folder.resolve("tract.yaml"), "source: {metamodel: ecore}\ntarget: {metamodel: ecore}");
    List<DynamicTest> tests =
        TractTests.of(tract)
            .out(folder)
            .size(4)
            .search(0)
            .transformation(
                (source, target) ->
                    target
                        .getContents()
                        .add(EcoreUtil.copy((EPackage) source.getContents().get(0))))
            .stream()
            .toList();

    assertThat(tests).hasSize(2);
    for (DynamicTest test : tests) {
      test.getExecutable().execute();
    }
  }

  @Test
  void eachExampleIsATestAndAnInvalidOneIsNamed() throws Throwable {
    Path real = Files.createDirectory(folder.resolve("real"));
    Files.writeString(real.resolve("a.xmi"), "<n:N xmlns:n='urn:n' value='9'/>");
    Files.writeString(real.resolve("b.xmi"), "<unclosed");
    List<DynamicTest> tests =
        tests("null")
            .size(4)
            .population("uniform")
            .examples(real)
            .transformation((source, target) -> assertThat(value(source)).isLessThan(9))
            .stream()
            .toList();

    assertThatThrownBy(tests.get(0).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("on example real/a.xmi, and on no draw", "source model:");
    tests.get(1).getExecutable().execute();
    tests.get(2).getExecutable().execute();
    assertThat(tests.get(3).getDisplayName()).startsWith("Population: uniform");
    assertThat(tests.get(4).getDisplayName()).startsWith("Example real/b.xmi is no valid source");
  }

  @Test
  void codeThatHangsFailsItsModelAndTheRunGoesOn() throws Throwable {
    CountDownLatch first = new CountDownLatch(1);
    TractTests.Transformation hangsOnce =
        (source, target) -> {
          if (value(source) > 2 && first.getCount() > 0) {
            first.countDown();
            new CountDownLatch(1).await();
          }
        };
    List<DynamicTest> tests =
        tests("{java: Unused, timeout: 1s}").size(4).transformation(hangsOnce).stream().toList();

    assertThatThrownBy(tests.get(0).getExecutable()::execute)
        .hasMessageContainingAll("1 of 2 models failed", "Time-out");
    tests.get(1).getExecutable().execute();
  }

  @Test
  void aModelThatCouldNotBeRunIsAnErrorAndNoSkip() throws IOException {
    DynamicTest test =
        tests("{command: [sh, -c, 'exit 127', '{source}']}").size(2).stream()
            .findFirst()
            .orElseThrow();

    assertThatThrownBy(test.getExecutable()::execute)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Not run: 1 model");
  }

  /** A lambda that fails on one value in a billion, of which the contract knows. */
  private TractTests needle() throws IOException {
    TractTests tests = tests("null");
    Files.writeString(
        folder.resolve("n.ocl"), "context N inv rare: value * 3 = 70371 implies value < 0");
    Files.writeString(
        folder.resolve("tract.yaml"),
        "name: numbers\nsource: {metamodel: n.emf}\ntarget: {metamodel: n.emf, constraints: n.ocl}");
    return tests
        .size(10)
        .transformation(
            (source, target) ->
                target.getContents().addAll(EcoreUtil.copyAll(source.getContents())));
  }

  @Test
  void theSearchIsOnByDefaultAndIsATestOfItsOwn() throws Throwable {
    List<DynamicTest> tests = needle().stream().toList();

    tests.get(0).getExecutable().execute();
    assertThat(tests.get(1).getDisplayName()).isEqualTo("search");
    assertThatThrownBy(tests.get(1).getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("of at most 3,000 runs", "Constraint rare", "value=\"23457\"");
  }

  @Test
  void withoutTheSearchAnUnmetConditionIsNamed() throws IOException {
    assertThat(needle().search(0).stream())
        .extracting(DynamicTest::getDisplayName)
        .doesNotContain("search")
        .endsWith("Held only because no model met their condition: rare.");
  }

  @Test
  void aSearchStartsFromTheGivenModels() throws IOException {
    Path seed =
        Files.writeString(folder.resolve("seed.xmi"), "<n:N xmlns:n='urn:n' value='23457'/>");
    DynamicTest search = needle().search(4).searchFrom(seed).stream().toList().get(1);

    assertThatThrownBy(search.getExecutable()::execute)
        .hasMessageContainingAll("4 runs", "Constraint rare");
  }

  @Test
  void aLimitOnCoverageNeedsATransformationThatHasSome() {
    assertThatThrownBy(() -> needle().minCoverage(0.5).stream())
        .hasMessageContaining("whose coverage is measured");
  }

  @Test
  void theSystemPropertyIsANumberOfRunsOrEmpty() throws IOException {
    TractTests tests = needle();
    try {
      System.setProperty("tracts.search", "0");
      assertThat(tests.stream()).extracting(DynamicTest::getDisplayName).doesNotContain("search");
      System.setProperty("tracts.search", "");
      assertThat(red(tests)).containsExactly("search");
      System.setProperty("tracts.search", "-1");
      assertThatThrownBy(tests::stream)
          .hasMessageContaining("tracts.search must be a number of runs");
    } finally {
      System.clearProperty("tracts.search");
    }
  }

  @Test
  void aPackageThatIsNotTheTractsIsBadInput() {
    assertThatThrownBy(
            () ->
                tests("null")
                    .transformation((source, target) -> {}, EcorePackage.eINSTANCE)
                    .stream())
        .hasMessageContainingAll("tract.yaml", "is none of the tract's, which are urn:n");
  }

  @Test
  void aValidatorGetsATestForTheValidClassesAndOneForEachInvariant() throws Throwable {
    TractTests validator = tests("null");
    Path tract = folder.resolve("tract.yaml");
    Files.writeString(folder.resolve("n.ocl"), "context N inv low: value > 1 inv high: value < 4");
    Files.writeString(tract, Files.readString(tract).replace("n.emf", "n.emf, invariants: n.ocl"));
    List<DynamicTest> tests =
        validator
            .exhaustive()
            .invalid()
            .transformation(
                (source, target) -> {
                  if (value(source) < 2) {
                    throw new IllegalArgumentException("too low");
                  }
                })
            .stream()
            .toList();
    assertThat(tests)
        .extracting(DynamicTest::getDisplayName)
        .containsExactly("breaks = (none)", "breaks = low", "breaks = high");
    tests.get(0).getExecutable().execute();
    tests.get(1).getExecutable().execute();
    assertThatThrownBy(tests.get(2).getExecutable()::execute)
        .hasMessageContainingAll("1 of 1 model failed", "breaks high", "value=\"4\"");
  }
}
