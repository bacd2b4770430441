package com.example;

import static com.example.Shelves.copying;
import static com.example.Shelves.outcomes;
import static com.example.Shelves.pages;
import static com.example.Shelves.tract;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.junit.TractTests;

final class JavaChecksTest {
  private static final String ALL = "all models";
  @TempDir private Path out;

  private TractTests thin() {
    return copying(tract(3, 6).named("shelf"), out)
        .check(
            "thin books",
            (source, target) -> assertThat(pages(target)).allMatch(count -> count < 8));
  }

  @Test
  void aFailedAssertionIsAViolationThatIsShrunkAndKeepsItsLines() {
    String message = outcomes(thin()).get(ALL);

    assertThat(message)
        .startsWith("AssertionFailedError: [all models] ")
        .contains(
            "Constraint thin books on", "  Expecting all elements of:\n", "(JavaChecksTest.java:")
        .doesNotContain("Crash", "tracts check");
    assertThat(out.resolve("shelf/results.json")).content().contains("\"kind\": \"constraint\"");
    assertThat(out.resolve("shelf/report.html"))
        .content()
        .contains("thin books")
        .doesNotContain("tracts check");
    assertThat(message.substring(message.indexOf("source model:"))).containsOnlyOnce("<books");
  }

  @Test
  void thePrintedLineReplaysThatModelAloneEvenAfterAnotherRun() {
    String message = outcomes(thin()).get(ALL);
    Matcher line = Pattern.compile("\\.replay\\(Path\\.of\\(\"(.*)\"\\)\\)").matcher(message);
    assertThat(line.find()).isTrue();
    assertThat(message)
        .contains(
            "mvn test '-Dtest=JavaChecksTest#thePrintedLineReplaysThatModelAloneEvenAfterAnotherRun'");
    outcomes(copying(tract(3, 6).named("shelf"), out));
    AtomicInteger calls = new AtomicInteger();

    Map<String, String> replayed =
        outcomes(
            thin()
                .check("count", (source, target) -> calls.incrementAndGet())
                .replay(Path.of(line.group(1))));

    assertThat(replayed.values())
        .singleElement()
        .asString()
        .contains("1 failure on this model", "thin books");
    assertThat(calls).hasValue(1);
  }

  @Test
  void checksStandBesideOclAndDoNotSeeEachOthersChanges() {
    TractTests tests =
        copying(tract(1, 3).contract("context trg::Book inv few: pages < 10"), out)
            .check("clears", (source, target) -> target.getContents().clear())
            .check("same", (source, target) -> assertEquals(pages(source), pages(target)))
            .check("throws", (source, target) -> pages(target).get(2));

    assertThat(outcomes(tests).get(ALL))
        .contains("Constraint few", "throws threw java.lang.ArrayIndexOutOfBoundsException")
        .doesNotContain("Constraint same");
  }

  @Test
  void aBaselineKnowsAFailedCheck() {
    TractTests gated = thin().failOnNew(out.resolve("known.json"));
    try {
      System.setProperty("tracts.baseline", "write");
      assertThat(outcomes(gated).get("new causes")).startsWith("AssertionFailedError");
    } finally {
      System.clearProperty("tracts.baseline");
    }
    assertThat(outcomes(gated)).containsEntry("new causes", "").containsEntry(ALL, "");
  }

  @Test
  void theSearchRunsTheChecksOnAnAtlModule() throws IOException {
    outcomes(copying(tract(1, 1).named("shelf"), out).size(1));
    Path folder = out.resolve("shelf.tract");
    Files.writeString(
        folder.resolve("copy.atl"),
        """
        module copy; create OUT : T from IN : S;
        rule Shelf { from s : S!Shelf to t : T!Shelf (books <- s.books) }
        rule Book { from s : S!Book to t : T!Book (pages <- if s.pages = 12345 then 0 else s.pages endif) }
        """);
    Path file =
        Files.writeString(
            folder.resolve("atl.tract.yaml"),
            "source: {metamodel: 1-shelves.ecore}\ntarget: {metamodel: 1-shelves.ecore}\ntransformation: {atl: copy.atl}");

    assertThat(
            outcomes(
                TractTests.of(file)
                    .out(out)
                    .size(5)
                    .search(100)
                    .check(
                        "same",
                        (source, target) ->
                            assertEquals(
                                source.getContents().get(0).eContents().stream()
                                    .map(JavaChecksTest::value)
                                    .toList(),
                                target.getContents().get(0).eContents().stream()
                                    .map(JavaChecksTest::value)
                                    .toList()))))
        .containsEntry(ALL, "")
        .extractingByKey("search")
        .asString()
        .contains("Constraint same", "pages=\"12345\"");
  }

  private static Integer value(EObject book) {
    return (Integer) book.eGet(book.eClass().getEStructuralFeature("pages"));
  }

  @Test
  void aGeneratorsTextIsCheckedByItsPaths() {
    TractTests tests = TractTests.of(tract(1, 3)).out(out).size(10).search(0);
    TractTests.Check<SortedMap<String, String>> listed =
        (source, files) ->
            assertThat(files).containsEntry("list/pages.txt", pages(source).toString());

    assertThat(
            outcomes(
                    tests
                        .generator(
                            (source, folder) ->
                                Files.writeString(
                                    Files.createDirectory(folder.resolve("list"))
                                        .resolve("pages.txt"),
                                    pages(source).toString()))
                        .checkText("listed", listed))
                .values())
        .containsOnly("");
    assertThat(
            outcomes(
                    tests.generator(source -> pages(source).toString()).checkText("listed", listed))
                .get(ALL))
        .contains("Constraint listed", "output.txt");
  }

  @Test
  void checksNeedATargetAndNamesOfTheirOwn() {
    assertThatThrownBy(thin().check("thin books", (source, target) -> {})::stream)
        .hasMessageContaining("two checks or constraints are called 'thin books'");
    assertThatThrownBy(
            TractTests.of(Shelves.PACKAGE)
                    .out(out)
                    .transformation((source, target) -> {})
                    .check("any", (source, target) -> {})
                ::stream)
        .hasMessageContaining("a check needs a target");
    assertThatThrownBy(thin().check(" ", (source, target) -> {})::stream)
        .hasMessageContaining("a blank name");
    assertThatThrownBy(thin().checkText("any", (source, files) -> {})::stream)
        .hasMessageContaining("checkText needs a generator");
  }

  @Test
  void allCodeRunsOnTheTestsThread() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    TractTests tests =
        thin()
            .search(50)
            .transformation(
                (source, target) -> {
                  threads.add(Thread.currentThread());
                  target.getContents().addAll(EcoreUtil.copyAll(source.getContents()));
                })
            .term(
                "three", source -> threads.add(Thread.currentThread()) ^ pages(source).size() == 3)
            .check("here", (source, target) -> threads.add(Thread.currentThread()));

    outcomes(tests);

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_19)
  void aLoopThatIgnoresInterruptsGivesTheThreadBack() {
    assertTimesOut(thin());
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void aPreemptiveTimeoutLeavesSuchALoopBehind() {
    assertTimesOut(thin().preemptiveTimeout());
  }

  private static void assertTimesOut(TractTests tests) {
    AtomicBoolean first = new AtomicBoolean(true);
    AtomicBoolean over = new AtomicBoolean();
    TractTests.Transformation spinsOnce =
        (source, target) -> {
          for (boolean spins = first.getAndSet(false); spins && !over.get(); ) {
            Thread.onSpinWait();
          }
          target.getContents().add(Shelves.shelf());
        };
    try {
      assertThat(
              outcomes(tests.size(3).timeout(Duration.ofSeconds(1)).transformation(spinsOnce))
                  .get(ALL))
          .contains("1 of 3 models failed", "Time-out");
    } finally {
      over.set(true);
    }
  }

  @Test
  void aLambdaOrALazyStreamGoesByTheNameOfItsTest() {
    TractTests tests = copying(tract(1, 1), out).size(1);
    Path results = out.resolve("JavaChecksTest.aLambdaOrALazyStreamGoesByTheNameOfItsTest");

    assertDoesNotThrow(() -> tests.stream());
    assertThat(results).isDirectory();
    assertDoesNotThrow((Executable) tests.out(out.resolve("lazy"))::stream);
    assertThat(out.resolve("lazy").resolve(results.getFileName())).isDirectory();
  }

  @Test
  void parallelTestsOfOneTractTakeTurns() {
    List<Integer> calls = Collections.synchronizedList(new ArrayList<>());
    IntFunction<CompletableFuture<Map<String, String>>> start =
        books ->
            CompletableFuture.supplyAsync(
                () ->
                    outcomes(
                        copying(tract(books, books).named("shelf"), out)
                            .size(3)
                            .check("seen", (source, target) -> calls.add(books))
                            .check(
                                "own",
                                (source, target) -> assertThat(pages(source)).hasSize(books))),
                work -> new Thread(work).start());

    for (CompletableFuture<Map<String, String>> test : List.of(start.apply(1), start.apply(2))) {
      assertThat(test.join()).containsEntry(ALL, "");
    }
    assertThat(calls).isIn(List.of(1, 1, 1, 2, 2, 2), List.of(2, 2, 2, 1, 1, 1));
  }

  /** On an empty shelf, which is smaller, the same line throws. */
  @Test
  void shrinkingKeepsTheAssertionThatFailed() {
    TractTests tests =
        copying(tract(2, 3), out)
            .size(2)
            .check("first", (source, target) -> assertEquals(99, pages(target).get(0)));

    assertThat(outcomes(tests).get(ALL)).contains("expected: <99> but was", "model: 2 objects");
  }
}
