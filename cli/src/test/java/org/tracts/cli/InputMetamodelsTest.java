package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drawn inputs of metamodels that link to each other, derive features or come from elsewhere. */
final class InputMetamodelsTest {
  private static final String RUN = "run @tract.yaml --size 4 --out @out --shrink-budget 0";
  private static final String TWINS =
      """
      name: m
      source: {metamodel: %s}
      target: {metamodel: Out.emf}
      transformation: {atl: M.atl, inputs: {A: drawn, B: drawn}}
      scope: {total: 4..9}
      """;

  private Project project;

  @BeforeEach
  void writeProgramAndLibrary(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.write(
        "Types.emf",
        "@namespace(uri=\"urn:types\", prefix=\"t\") package types; class Lib { val Type[+] types; }"
            + " class Type { attr String[1] name; } class Prim extends Type {}");
    project.write(
        "Prog.emf",
        "@namespace(uri=\"urn:prog\", prefix=\"p\") package prog; import \"Types.emf\"; class Prog { val Var[+] vars; }"
            + " class Var { ref types.Type[1] type; derived volatile transient attr int count; }");
    project.write(
        "Out.emf",
        "@namespace(uri=\"urn:out\", prefix=\"o\") package out; class Decl { attr String name; attr int count; }");
    project.write(
        "tract.yaml",
        """
        name: m
        source: {metamodel: [Prog.emf, Types.emf]}
        target: {metamodel: Out.emf}
        transformation: {atl: M.atl, inputs: {P: drawn, L: drawn}}
        scope: {total: 4..8}
        """);
    module("name <- v.type.name");
  }

  private void module(String binding) throws IOException {
    project.write(
        "M.atl",
        "module M; create OUT : Out from P : Prog, L : Types;\n"
            + "rule V { from v : Prog!Var to d : Out!Decl ("
            + binding
            + ") }");
  }

  private void library(String file, String type) throws IOException {
    project.write(file, "<t:Lib xmlns:t='urn:types'><types name='" + type + "'/></t:Lib>");
  }

  private void program(String file, String library) throws IOException {
    project.write(
        file,
        "<p:Prog xmlns:p='urn:prog'><vars><type href='"
            + library
            + "#//@types.0'/></vars></p:Prog>");
  }

  private void invariants(String ocl) throws IOException {
    project.write("own.ocl", ocl);
    project.replace("tract.yaml", "Types.emf]", "Types.emf], invariants: own.ocl");
  }

  @Test
  void aModuleReadsADerivedFeatureAsTheJudgeDoes() throws IOException {
    invariants(
        "context Var::count : Integer derive: Type.allInstances()->size() + P::Var.allInstances()->size()");
    module("count <- v.count");
    project.write(
        "same.ocl",
        "context v : Var inv same: v.count > 1 and Decl.allInstances()->forAll(count = v.count)");
    project.replace("tract.yaml", "scope:", "source-target: same.ocl\nscope:");
    project.expect(0, RUN + " --search 20");
  }

  @Test
  void aDefinitionOnTheClassOfAnInputIsInherited() throws IOException {
    invariants(
        "context L::Type def: one : Integer = 1 def: twice(i : Integer) : Integer = 2 * i\n"
            + "context L::Prim inv none: twice(one) <> 2");
    project.expect(0, "sample @tract.yaml --size 8 --out @out");
    assertThat(project.files("out/m/models").values()).noneMatch(xmi -> xmi.contains("Prim"));
  }

  @Test
  void noProofTakesTheObjectsOfOneInputForThoseOfAnother() throws IOException {
    project.replace(
        "M.atl",
        "rule V",
        """
        rule Rare { from t : Types!Type (Types!Type.allInstancesFrom('P')->isEmpty() and t.name.size() = 23) to d : Out!Decl }
        rule Never { from t : Types!Prim (t.name.oclIsUndefined()) to d : Out!Decl }
        rule V""");
    project.expect(0, RUN + " --search 1", "Never fired: Rare, Never (dead).");
  }

  @Test
  void filesOfOneInputEachAreCheckedTogetherAndHaveTheirOwnExpectedTargets() throws IOException {
    project.write("real/p.xmi", "<p:Prog xmlns:p='urn:prog'><vars/></p:Prog>");
    library("real/l1.xmi", "a");
    library("real/l2.xmi", "b");
    module("name <- Types!Type.allInstancesFrom('L')->first().name");
    project.replace("tract.yaml", "Types.emf]", "Types.emf], ignore: Var.type");
    project.replace("tract.yaml", "scope:", "examples: real\nexpected: want\nscope:");
    project.expect(0, RUN + " --update-expected");
    assertThat(project.files("want")).containsOnlyKeys("l1.xmi", "l2.xmi");
    String check = "check @tract.yaml --source @real";
    project.expect(0, check, "of 2 models, 2 passed", "p.xmi + ");
    project.replace("want/l2.xmi", "\"b\"", "\"c\"");
    project.expect(1, check, "1 passed and 1 failed", "differs from want/l2.xmi");
  }

  @Test
  void initLooksFurtherForAnInputWithoutAnExampleAndARunNamesIt() throws IOException {
    project.copy(project.path(""), "near");
    project.write(".git", "");
    library("far/l.xmi", "a");
    program("near/p.xmi", "../far/l.xmi");
    project.expect(0, "init @near/M.atl --out @new", "p.xmi", "l.xmi");
    project.replace("tract.yaml", "scope:", "examples: far\nscope:");
    project.expect(0, "plan @tract.yaml", "No example has a model for the input P");
  }

  @Test
  void inputsMayHaveAnnotations() throws IOException {
    project.write(
        "Notes.emf",
        "@namespace(uri=\"urn:notes\", prefix=\"n\") package notes; class Book { val Page[+] pages; }"
            + " class Page extends ecore.EModelElement {}");
    project.write("tract.yaml", TWINS.formatted("Notes.emf"));
    project.write(
        "M.atl",
        "module M; create OUT : Out from A : Notes, B : Notes; rule P { from p : Notes!Page in B to d : Out!Decl }");
    project.expect(0, RUN);
  }

  @Test
  void inputsMayHaveAMetamodelFromASchema() throws IOException {
    project.copy(Path.of("src/test/resources/schema-inputs"), "");
    project.write("tract.yaml", TWINS.formatted("shop.ecore") + "examples: real");
    project.write(
        "real/1.xml", "<x:shop xmlns:x='urn:shop'><x:line-item>tea</x:line-item></x:shop>");
    project.write(
        "M.atl",
        "module M; create OUT : Out from A : Shop, B : Shop; rule I { from i : Shop!ItemType in B to d : Out!Decl (name <- i.value) }");
    project.expect(0, RUN, "Examples: 0 of 1 model failed");
  }
}
