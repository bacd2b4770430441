package org.tracts.atl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;

class AtlProgramTest {
  private static Unit library(String name, String helpers) {
    return AtlParser.parse(name + ".atl", "library " + name + "; " + helpers);
  }

  private static List<String> output(AtlProgram program, RunOptions options) {
    Resource output = new XMIResourceImpl();
    program.run(Map.of("IN", Fixtures.disk()), Map.of("OUT", output), options);
    return Fixtures.outline(output);
  }

  @Test
  void aModuleOverridesItsLibrariesWhichLoadInHashOrder() {
    Unit b =
        library(
            "B",
            "helper def : f() : String = 'b'; helper def : g() : String = 'b' + thisModule.f();");
    Unit a = library("A", "helper def : g() : String = 'a'; helper def : early : String = '!';");
    AtlProgram program =
        Fixtures.compile(
            """
        uses B; uses A;
        helper def : f() : String = 'm';
        helper def : late : String = thisModule.g().concat(thisModule.early).debug('');
        """,
            b,
            a);
    assertThat(program.warnings()).isEmpty();
    assertThat(Fixtures.log(program)).containsExactly("'bm!'");
  }

  @Test
  void aFailureInALibraryNamesItsFile() {
    AtlProgram program =
        Fixtures.compile(
            "uses L; helper def : x : Integer = thisModule.f();",
            library("L", "helper def : f() : Integer = 1 div 0;"));
    assertThatThrownBy(() -> Fixtures.log(program))
        .isInstanceOfSatisfying(
            AtlRunException.class,
            e ->
                assertThat(e.callStack())
                    .extracting(site -> site.span().file())
                    .containsExactly("L.atl", "m.atl"));
  }

  @Test
  void runsShareNoState() {
    AtlProgram program =
        Fixtures.compile(
            """
        helper def : seen : Sequence(String) = Sequence{};
        rule Item { from i : Disk!Item to n : Graph!Node (labels <- thisModule.seen, parent <- i.parent)
          do { thisModule.seen.add(i.name); } }
        """);
    List<String> first = output(program, RunOptions.DEFAULT);
    assertThat(first).hasSize(5).last().isEqualTo("  children: Node labels=root,a,sub,b");
    assertThat(
            IntStream.range(0, 200).parallel().mapToObj(i -> output(program, RunOptions.DEFAULT)))
        .containsOnly(first);
  }

  @Test
  void aSetOfObjectsKeepsInsertionOrder() {
    AtlProgram program =
        Fixtures.compile(ExpressionsTest.module("Disk!Item.allInstances()->asSet()->including(1)"));
    assertThat(Fixtures.log(program)).containsExactly("Set {IN!root, IN!a, IN!sub, IN!b, IN!l, 1}");
  }

  @Test
  void interModelReferencesAreAnOption() {
    AtlProgram program =
        Fixtures.compile(
            """
        module M; create OUT : Disk from IN : Disk;
        rule Link { from l : Disk!Link to m : Disk!Link (target <- l.target) }
        """);
    assertThat(output(program, RunOptions.DEFAULT)).containsExactly("Link");
    assertThat(output(program, new RunOptions(false, true, line -> {})))
        .containsExactly("Link target=//@items.0");
  }

  @Test
  void writeToGoesToTheResultAndNotToDisk(@TempDir Path folder) {
    String file = folder.resolve("out.txt").toString().replace('\\', '/');
    AtlProgram program =
        Fixtures.compile("helper def : done : Boolean = 'text'.writeTo('" + file + "');");
    assertThat(Fixtures.run(program, RunOptions.DEFAULT).files()).isEqualTo(Map.of(file, "text"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aContainmentCycleFailsTheRun() {
    AtlProgram program =
        Fixtures.compile(
            "entrypoint rule Go() { to x : Graph!Node (part <- y), y : Graph!Node (children <- x) }");
    assertThatThrownBy(() -> Fixtures.log(program))
        .hasMessage("Node.children would make an object contain itself");
  }

  @Test
  void refusesRulesThatInheritTooMuch() {
    String parent =
        "abstract rule P { from f : Disk!File to n : Graph!Node (name <- '"
            + "x".repeat(100_000)
            + "') }";
    String children =
        IntStream.range(0, 100)
            .mapToObj(i -> "rule C" + i + " extends P { from f : Disk!File }")
            .collect(Collectors.joining());
    assertThatThrownBy(() -> Fixtures.compile(parent + children))
        .isInstanceOf(InvalidAtlException.class)
        .hasMessageContaining("limit of 8 MiB");
  }

  @Test
  void refusesARuleWithTooManyElements() {
    assertThatThrownBy(
            () ->
                Fixtures.compile(
                    "rule R() { to " + "n : Graph!Node, ".repeat(1000) + "m : Graph!Node }"))
        .isInstanceOf(InvalidAtlException.class)
        .hasMessageContaining("limit of 1000");
  }

  @Test
  void warnsThatDropNeedsTheNewerCompiler() {
    AtlProgram program =
        Fixtures.compile(
            "module M; create OUT : Disk refining IN : Disk; rule R { from l : Disk!Link to drop }");
    assertThat(program.warnings()).singleElement().asString().contains("@atlcompiler atl2010");
  }

  @Test
  void aMissingModelIsTheCallersMistake() {
    assertThatThrownBy(() -> Fixtures.compile("").run(Map.of(), Map.of()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("no resource is given for model IN");
  }

  @Test
  void ecoreItselfCanBeAMetamodel() {
    Unit module =
        AtlParser.parse(
            "m.atl",
            """
        module M; create OUT : Ecore from IN : Disk;
        rule File { from f : Disk!File to c : Ecore!EClass (name <- f.name, eStructuralFeatures <- a),
          a : Ecore!EAttribute (name <- 'size', upperBound <- f.size) do { c.getEAllAttributes()->size().debug(f.name); } }
        """);
    AtlProgram program =
        AtlProgram.compile(
            module,
            List.of(),
            Map.of(
                "Ecore", List.of(EcorePackage.eINSTANCE), "Disk", Fixtures.METAMODELS.get("Disk")));
    assertThat(program.warnings()).isEmpty();
    assertThat(Fixtures.log(program)).containsExactly("a: 1", "b: 1");
  }
}
