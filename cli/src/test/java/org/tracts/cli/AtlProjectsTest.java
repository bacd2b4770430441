package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.collect.Lists;

/** Queries, superimposed modules and the limit of steps, from the command line. */
class AtlProjectsTest {
  private static final String HEADER = "module M; create OUT : box from IN : shop;\n";

  @TempDir Path folder;

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  @BeforeEach
  void writeTheMetamodels() throws IOException {
    write(
        "shop.km3",
        "package shop { class Shop { attribute name : String; attribute day : Date; } }\n"
            + "package types { datatype String; datatype Date; }");
    write(
        "box.km3",
        "package box { class Box { attribute label[0-1] : String; attribute day[0-1] : Date;\n"
            + "reference inner[*] container : Box; } class Lid {} }\npackage kinds { datatype String; datatype Date; }");
    write("shop.xmi", "<Shop xmlns='shop' name='corner' day='today'/>");
  }

  private String tract(String target, String transformation) throws IOException {
    return write(
        "tract.yaml",
        "source: {metamodel: shop.km3}\ntarget: {%s}\ntransformation: {atl: m.atl%s}\nscope: {objects: {Shop: 1}}\n"
            .formatted(target, transformation));
  }

  private Outcome run(String tract, String search) {
    return Outcome.of(
        "run", tract, "--size=2", "--shrink-budget=0", "--search=" + search, "--out", path("out"));
  }

  private Outcome launch(String... more) {
    List<String> words =
        List.of(
            "atl",
            path("m.atl"),
            "--metamodel",
            "shop=" + path("shop.km3"),
            "--in",
            "IN=" + path("shop.xmi"));
    return Outcome.of(Lists.concat(words, List.of(more)).toArray(String[]::new));
  }

  @Test
  void theFilesAndTheValueOfAQueryAreItsTargetAndStayOffTheDisk() throws IOException {
    write(
        "m.atl",
        "query Q = let s : shop!Shop = shop!Shop.allInstances()->first() in\n"
            + "if s.name.writeTo('"
            + path("a.txt").replace('\\', '/')
            + "') and s.name <> 'needle' then 'done' else 'lost' endif;");
    write(
        "text.ocl",
        "context File inv done: if name = 'output.txt' then content = 'done' else name = 'a.txt' endif");
    String tract = tract("text: true, constraints: text.ocl", "");
    assertThat(run(tract, "0").status()).isZero();
    Outcome searched = run(tract, "200");
    assertThat(searched.status()).isEqualTo(1);
    assertThat(searched.out()).contains("done");
    assertThat(folder.resolve("a.txt")).doesNotExist();
    assertThat(run(tract("metamodel: box.km3", ""), "0").err())
        .contains("tract.yaml:3", "a query makes no model");
  }

  @Test
  void aLaunchPrintsTheValueAndWritesFilesOnlyIntoItsFolder() throws IOException {
    write(
        "m.atl",
        "query Q = shop!Shop.allInstances()->first().name.writeTo('C:\\\\docs\\\\..\\\\a.txt').toString();");
    assertThat(launch().err()).contains("writes no file without --text");
    assertThat(launch("--text", path("text")).out()).isEqualToIgnoringNewLines("true");
    assertThat(folder.resolve("text/docs/a.txt")).hasContent("corner");
    write("m.atl", "query Q = shop!Shop.allInstances()->first().name.writeTo('shop.xmi');");
    assertThat(launch("--text", folder.toString()).err()).contains("--text would replace a file");
  }

  @Test
  void initProposesATargetOfTextForAQuery() throws IOException {
    String query =
        write("m.atl", "query Q = shop!Shop.allInstances()->collect(s | s.name)->sum();");
    assertThat(Outcome.of("init", query, "--out", path("tract.yaml")).status()).isZero();
    assertThat(folder.resolve("tract.yaml")).content().contains("text: true", "shop.km3");
  }

  @Test
  void whatIsSuperimposedRunsAndWhatItReplacesIsNeitherCoveredNorMutated() throws IOException {
    write(
        "m.atl",
        HEADER + "rule Shop { from s : shop!Shop to b : box!Box (label <- s.name.size().name) }");
    String over =
        write(
            "over.atl",
            HEADER + "rule Shop { from s : shop!Shop to b : box!Box (label <- s.name + '!') }");
    String tract = tract("metamodel: box.km3", ", superimpose: over.atl");
    assertThat(
            Outcome.of("run", tract, "--size=2", "--min-coverage=1", "--out", path("out")).status())
        .isZero();
    assertThat(
            Outcome.of("mutate", tract, "--size=2", "--search=0", "--out", path("mutants")).out())
        .contains("over.atl")
        .doesNotContain("m.atl:");
    assertThat(
            launch(
                    "--superimpose",
                    over,
                    "--metamodel",
                    "box=" + path("box.km3"),
                    "--out",
                    "OUT=" + path("box.xmi"))
                .status())
        .isZero();
    assertThat(folder.resolve("box.xmi")).content().contains("corner!");
    assertThat(run(tract("metamodel: box.km3", ", superimpose: m.atl"), "0").err())
        .contains("m.atl:1:8", "given twice");
    assertThat(run(tract("metamodel: box.km3", ", libraries: over.atl"), "0").err())
        .contains("over.atl:1:8", "this is a module, not a library");
  }

  @Test
  void aLoopFailsAtItsLine() throws IOException {
    write(
        "m.atl",
        "query Q = thisModule.twice(60 + shop!Shop.allInstances()->size());\n"
            + "helper def : twice(n : Integer) : Integer = if n = 0 then 0 else thisModule.twice(n - 1) + thisModule.twice(n - 1) endif;");
    Outcome ran = run(tract("text: true", ", steps: 1000"), "0");
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.out()).containsIgnoringWhitespaces("no result after 1,000 steps, at m.atl:2");
    assertThat(launch("--steps=1000").err())
        .contains("no result after 1,000 steps", "m.atl:2:", "raise --steps");
    assertThat(run(tract("text: true", ", steps: many"), "0").err())
        .contains("tract.yaml:3", "expected a number of steps");
  }

  @Test
  void aDataTypeWithoutAJavaClassIsNeitherReadNorSet() throws IOException {
    write("m.atl", "query Q = shop!Shop.allInstances()->first().day;");
    assertThat(launch().out()).isEqualToIgnoringNewLines("OclUndefined");
    write("m.atl", HEADER + "rule Shop { from s : shop!Shop to b : box!Box (day <- 'today') }");
    assertThat(run(tract("metamodel: box.km3", ""), "0").out())
        .containsIgnoringWhitespaces("has no Java class, so EMFVM cannot set it");
  }

  @Test
  void anObjectOfTheWrongClassInAListIsNoCrashButAnInvalidTarget() throws IOException {
    write(
        "m.atl",
        HEADER
            + "rule Shop { from s : shop!Shop to b : box!Box (inner <- if s.name = 'needle' then l else OclUndefined endif), l : box!Lid }");
    Outcome searched = run(tract("metamodel: box.km3", ""), "200");
    assertThat(searched.status()).isEqualTo(1);
    assertThat(searched.out())
        .containsIgnoringWhitespaces(
            "cannot hold an object of class Lid", "Conformance of Box.inner", "m.atl:2")
        .doesNotContain("Crash");
    String crashesOnly =
        write(
            "tract.yaml",
            "source: {metamodel: shop.km3}\ntransformation: {atl: m.atl, metamodels: {box: box.km3}}");
    assertThat(run(crashesOnly, "200").status()).isZero();
  }
}
