package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.input.Shard;
import org.tracts.io.TextFiles;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.results.Verdict;
import org.tracts.search.SearchOptions;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/** Each engine that gives text, and each oracle for it. */
final class TextTargetTest {
  private static final String SIDES = "source: {metamodel: Boxes.ecore}\ntarget: {text: true%s}\n";
  private static final String EGL = "transformation: {egl: box.txt.egl}\n";

  @TempDir private Path folder;
  private Boxes boxes;

  @BeforeEach
  void copyMetamodels() throws IOException {
    boxes = new Boxes(folder);
  }

  private Tract tract(String target, String rest) throws IOException {
    return boxes.tract(SIDES.formatted(target) + rest);
  }

  private Tract java(String method) throws IOException {
    boxes.write(
        "Gen.java",
        """
        import java.nio.file.*; import java.util.*; import org.eclipse.emf.ecore.*;
        import org.eclipse.emf.ecore.resource.Resource;
        public class Gen {
          static int size(EObject o) { return (Integer) o.eGet(o.eClass().getEStructuralFeature("size")); }
          public %s
        }
        """
            .formatted(method));
    return tract("", "transformation: {java: Gen.java}");
  }

  private List<TestOutcome> run(Tract tract, int... sizes) {
    try (TestExecutor executor = Boxes.pipeline(folder).executor(tract)) {
      return executor.executeAll(
          Validity.VALID,
          IntStream.of(sizes)
              .mapToObj(size -> Boxes.box(size).getBytes(StandardCharsets.UTF_8))
              .map(xmi -> TestExecutor.request(tract, xmi, false))
              .toList());
    }
  }

  private static Map<String, String> files(TestOutcome outcome) {
    assertThat(outcome.findings()).isEmpty();
    return TextFiles.of(outcome.target().orElseThrow().roots());
  }

  private static Finding finding(TestOutcome outcome) {
    assertThat(outcome.findings()).hasSize(1);
    return outcome.findings().get(0);
  }

  @Test
  void javaReturnsOneText() throws IOException {
    Tract tract =
        java("String generate(EObject box) { return size(box) > 0 ? \"a\\r\\n\" : null; }");
    List<TestOutcome> runs = run(tract, 1, 0);

    assertThat(files(runs.get(0))).isEqualTo(Map.of("output.txt", "a\r\n"));
    assertThat(finding(runs.get(1)).message()).isEqualTo("generate returned null");
  }

  @Test
  void javaReturnsFiles() throws IOException {
    String body = "return Map.of(size(in.getContents().get(0)) > 0 ? \"a/b\" : \"../b\", \"x\");";
    List<TestOutcome> runs =
        run(java("static Map<String, String> generate(Resource in) {" + body + "}"), 1, 0);

    assertThat(files(runs.get(0))).isEqualTo(Map.of("a/b", "x"));
    assertThat(Failure.idOf(finding(runs.get(1)))).isEqualTo("conformance-File.path");
  }

  @Test
  void javaWritesIntoAFreshFolder() throws IOException {
    String body =
        "if (size(box) > 0) Files.writeString(out.resolve(\"f\" + 6 / (size(box) - 3)), \"x\");";
    List<TestOutcome> runs =
        run(
            java("void generate(EObject box, Path out) throws Exception {" + body + "}"),
            4,
            5,
            0,
            3);

    assertThat(files(runs.get(1))).isEqualTo(Map.of("f3", "x"));
    assertThat(files(runs.get(2))).isEmpty();
    assertThat(finding(runs.get(3)).place()).contains("Gen.java:5");
  }

  @Test
  void aRootOfAnotherClassDecidesNothing() throws IOException {
    TestOutcome run = run(java("String generate(EPackage root) { return \"\"; }"), 1).get(0);

    assertThat(run.isUndecided()).isTrue();
    assertThat(run.infrastructureFailure().orElseThrow().reason()).contains("a Box, is not");
  }

  @Test
  void whatCannotGiveTextIsBadInput() throws IOException {
    Tract java = java("void transform(Resource source, Resource target) {}");
    assertThatThrownBy(() -> run(java, 1)).hasMessageContaining("one public method 'generate'");

    boxes.write("a.etl", "");
    Tract etl = tract("", "transformation: {etl: a.etl}");
    assertThatThrownBy(() -> run(etl, 1)).hasMessageContainingAll("tract.yaml:3", "use 'egl'");

    boxes.write("box.txt.egl", "");
    Tract models = boxes.tract(Boxes.SIDES + EGL);
    assertThatThrownBy(() -> run(models, 1)).hasMessageContaining("EGL makes text");
  }

  @Test
  void aTemplateHasCoverageAndCrashesOnItsOwnLines() throws IOException {
    boxes.write(
        "box.txt.egl",
        """
        [% var size = Box.all.first().size; %]
        size [%=size%]
        [% if (size == 2) { %]
        [%=size.missing%]
        [% } else if (size == 3) { throw "three"; } %]
        """);
    List<TestOutcome> runs = run(tract("", EGL), 1, 2, 3);

    assertThat(files(runs.get(0)).get("box.txt")).isEqualToNormalizingNewlines("size 1\n");
    assertThat(finding(runs.get(1)).place()).isEqualTo("box.txt.egl:4");
    assertThat(finding(runs.get(1)).message()).contains("missing");
    assertThat(finding(runs.get(2)).rejection()).isTrue();
    assertThat(runs).map(run -> run.run().coverage()).doesNotHaveDuplicates();
  }

  @Test
  void egxRunsTemplatesInsideTheOutputFolder() throws IOException {
    boxes.write(
        "main.egx",
        """
        pre { var up = "../"; }
        rule Each transform b : Box {
          guard: b.size > 0
          template: "parts/box.egl"
          target: (b.size == 3 ? up : "a b/") + b.size + ".txt"
        }
        """);
    Files.createDirectory(folder.resolve("parts"));
    boxes.write("parts/box.egl", "[% import \"ops.eol\"; %]\n[%=b.twice()%]");
    boxes.write(
        "parts/ops.eol",
        "operation Box twice() {\n if (self.size == 2) return self.no;\n return self.size * 2;\n}");
    Tract tract = tract("", "transformation: {egl: main.egx}");
    List<TestOutcome> runs = run(tract, 1, 0, 2, 3);

    assertThat(files(runs.get(0))).isEqualTo(Map.of("a b/1.txt", "2"));
    assertThat(files(runs.get(1))).isEmpty();
    assertThat(finding(runs.get(2)).stack())
        .map(CodeLocation::place)
        .startsWith("ops.eol:2", "box.egl:2");
    assertThat(finding(runs.get(3)).place()).isEqualTo("File.path");
    AtlCoverage coverage = boxes.run(tract, 1, 0, 1, 2, 3).atl().orElseThrow();
    assertThat(coverage.probes())
        .map(probe -> probe.span().file())
        .anyMatch(f -> f.endsWith("ops.eol"));
    assertThat(coverage.reached()).isEqualTo(coverage.probes().size());
  }

  @Test
  void aTemplateMayDriveOthers() throws IOException {
    boxes.write(
        "box.txt.egl",
        "[% TemplateFactory.setOutputRoot('src'); var t = TemplateFactory.load('b.egl');"
            + " t.populate('n', 7); t.generate('b.c'); %]\n\n");
    boxes.write("b.egl", "[% out.setContentType('Java'); %][%=n%]");

    assertThat(files(run(tract("", EGL), 1).get(0))).isEqualTo(Map.of("src/b.c", "7"));
  }

  @Test
  void aTemplateMayLieInAFolderOfAnyName() throws IOException {
    Files.createDirectory(folder.resolve("C# a%2Fb"));
    boxes.write(
        "C# a%2Fb/a.egl",
        "[% import 'ops.eol'; %][%=TemplateFactory.load('b.egl').process() + two()%]");
    boxes.write("C# a%2Fb/b.egl", "[%=1%]");
    boxes.write("C# a%2Fb/ops.eol", "operation two() { return 2; }");
    Tract tract = tract("", "transformation: {egl: 'C# a%2Fb/a.egl'}");

    assertThat(files(run(tract, 1).get(0))).isEqualTo(Map.of("output.txt", "12"));
    AtlCoverage coverage = boxes.run(tract, 1, 1).atl().orElseThrow();
    assertThat(coverage.reached()).isEqualTo(coverage.probes().size()).isGreaterThan(2);
  }

  @Test
  void aSyntaxErrorInAnyTemplateHasItsLine() throws IOException {
    boxes.write("box.txt.egl", "[%=TemplateFactory.load('b.egl').process()%]");
    boxes.write("b.egl", "one\ntwo\n[% var = ; %]");
    Tract tract = tract("", EGL);

    assertThatThrownBy(() -> run(tract, 1)).hasMessageContaining("b.egl:3");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommandFillsAFolderOrPrints() throws IOException {
    String command = "transformation: {command: [sh, -c, '%s', sh, %s]}";
    String batch = "for f in $1/*; do echo x > $2/$(basename $f .xmi)/a.txt; done";

    assertThat(run(tract("", command.formatted(batch, "'{sources}', '{targets}'")), 1, 2))
        .map(TextTargetTest::files)
        .containsExactly(Map.of("a.txt", "x\n"), Map.of("a.txt", "x\n"));
    assertThat(
            files(run(tract("", command.formatted("echo a; echo b >&2", "'{source}'")), 1).get(0)))
        .isEqualTo(Map.of("output.txt", "a\n"));
  }

  @Test
  void aDifferenceIsAUnifiedDiffAndItsFolderHoldsBothTexts() throws IOException {
    boxes.write("box.txt.egl", "a\nb [%=Box.all.first().size%]\nc");
    Files.createDirectory(folder.resolve("old"));
    boxes.write("old/box.txt.egl", "a\nb\nc");
    Tract tract = tract("", EGL + "reference: {egl: old/box.txt.egl}\nscope: {roots: {Box: 1}}");
    Run run = Boxes.pipeline(folder).run(tract, Map.of());

    assertThat(run.results().failures())
        .map(Failure::id)
        .containsExactly("difference-File.content");
    Failure failure = run.results().failures().get(0);
    assertThat(failure.message())
        .matches("(?s)box.txt differs.*--- reference/box.txt\n.*\n a\n-b\n\\+b -?\\d+\n c");
    Path source = folder.resolve("out").resolve(tract.name()).resolve(failure.minimal());
    assertThat(source.resolveSibling("reference/box.txt")).hasContent("a\nb\nc");
    assertThat(run.examples().get(failure.id()).explanation().files())
        .singleElement()
        .satisfies(
            file -> assertThat(source.resolveSibling("target/box.txt")).hasContent(file.text()));
    Optional<Path> expected = Optional.of(source.resolveSibling("reference"));
    assertThat(ModelCheck.of(Boxes.pipeline(folder), tract, source, expected).verdict())
        .isEqualTo(Verdict.PASS);
  }

  @Test
  void aDifferenceInLineEndingsIsNamed() throws IOException {
    boxes.write("box.txt.egl", "[%='a\\r\\nb'%]");
    Files.createDirectory(folder.resolve("old"));
    boxes.write("old/box.txt.egl", "[%='a\\rb'%]");
    Tract tract = tract("", EGL + "reference: {egl: old/box.txt.egl}");

    assertThat(finding(run(tract, 1).get(0)).message()).contains("only the line endings");
    Tract lenient = tract("", EGL + "reference: {egl: old/box.txt.egl, ignore: [File.content]}");
    assertThat(run(lenient, 1).get(0).findings()).isEmpty();
    boxes.write("old/box.txt.egl", "[%='b\\ra'%]");
    assertThat(finding(run(lenient, 1).get(0)).place()).isEqualTo("File.lines");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void refusalsAreGroupedByWhatTheCommandSays() throws IOException {
    boxes.write("box.txt.egl", "[%=Box.all.first().size%]");
    boxes.write(
        "check.sh",
        """
        n=$(cat "$1")
        case $n in
          1|2) echo "note: checking"; echo "$1:$n: error: variable v$n is already defined"; exit 1;;
          3) exit 4;;
          5) exit 127;;
        esac
        """);
    Tract tract = tract(", accepted-by: {lint: {command: [sh, check.sh, '{files}']}}", EGL);
    List<TestOutcome> runs = run(tract, 0, 1, 2, 3, 5);

    assertThat(runs.get(0).findings()).isEmpty();
    assertThat(runs.subList(1, 4))
        .map(run -> finding(run).place())
        .containsExactly(
            "lint: variable _ is already defined",
            "lint: variable _ is already defined",
            "lint: exit 4");
    assertThat(finding(runs.get(1)).message())
        .endsWith("status 1:\nnote: checking\nbox.txt:1: error: variable v1 is already defined");
    assertThat(runs.get(4).isUndecided()).isTrue();
    assertThat(SearchOptions.DEFAULT.budget(tract, Boxes.suite(List.of()), Shard.WHOLE).runs())
        .isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommandThatNeverGetsAFileLeavesTheRunInconclusive() throws IOException {
    boxes.write("box.txt.egl", "[%=1%]");
    Tract tract = tract(", accepted-by: {lint: {command: [cat, '{files}'], files: '*.java'}}", EGL);

    assertThat(boxes.run(tract, 1, 1, 2).results().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(
            ModelCheck.of(Boxes.pipeline(folder), tract, folder.resolve("0.xmi"), Optional.empty())
                .vacuous())
        .get()
        .asString()
        .startsWith("accepted-by.lint was never started");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommandThatGivesNoAnswerRefuses() throws IOException {
    boxes.write("box.txt.egl", "x");
    Tract tract =
        tract(", accepted-by: {lint: {command: [tail, -f, '{files}'], timeout: 50ms}}", EGL);

    assertThat(finding(run(tract, 1).get(0)).place()).isEqualTo("lint: time-out");
  }

  @Test
  void twoStarsStandForAnyFoldersOrNone() throws IOException {
    Tract tract =
        tract(", accepted-by: {a: {command: [a, '{files}'], files: '**/gen/**/*.{c,h}'}}", "");

    assertThat(Stream.of("gen/a.c", "x/y/gen/z/a.h", "regen/a.c", "gen/a.o"))
        .map(path -> tract.acceptors().get(0).takes(Path.of(path)))
        .containsExactly(true, true, false, false);
  }

  @Test
  void aTextThatIsAlwaysEmptyLeavesTheRunInconclusive() throws IOException {
    boxes.write("box.txt.egl", "[% if (Box.all.first().size == 3) { %]x[% } %]\n");

    assertThat(boxes.run(tract("", EGL), 1, 1, 2).results().verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(boxes.run(tract("", EGL), 1, 1, 3).results().verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void aDiffOfLongTextsShowsOnlyWhatDiffers() throws IOException {
    String numbers = "[% for (n in 1.to(600)) { %]\n[%=n%]\n[% } %]";
    boxes.write("box.txt.egl", "x".repeat(300) + "a\nnew\n" + numbers);
    Files.createDirectory(folder.resolve("old"));
    boxes.write("old/box.txt.egl", "x".repeat(300) + "b\n" + numbers);
    Tract tract = tract("", EGL + "reference: {egl: old/box.txt.egl}");

    assertThat(finding(run(tract, 1).get(0)).message())
        .contains("first in line 1 at column 301")
        .endsWith("+new\n 1\n 2\n...");
  }

  @Test
  void aBadCommandIsBadInput() throws IOException {
    assertThatThrownBy(() -> tract(", accepted-by: {a: [javac]}", ""))
        .hasMessageContainingAll("tract.yaml:2", "pass the program");
    assertThatThrownBy(() -> tract(", accepted-by: {a: {command: [a, '{files}'], files: '['}}", ""))
        .hasMessageContaining("expected a glob");
    boxes.write("box.txt.egl", "x");
    Tract missing = tract(", accepted-by: {a: [./missing, '{target}']}", EGL);
    assertThatThrownBy(() -> run(missing, 1)).hasMessageContaining("no such program");
  }
}
