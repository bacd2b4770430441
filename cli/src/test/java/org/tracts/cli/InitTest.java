package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class InitTest {
  private static final String GRAPH =
      """
      @namespace(uri="urn:graph", prefix="g") package graph;
      class Graph { val Node[*] nodes; }
      class Node { attr String kind; attr int weight; ref Node base; ref Node friend; }
      """;
  private static final String TABLE =
      "@namespace(uri=\"urn:table\", prefix=\"t\") package table; class Row { attr String text; attr int depth; }";
  private static final String MODULE =
      """
      module M; create OUT : Out from IN : In;
      uses Depth;
      rule Heavy { from n : In!Node (n.weight > 40 and n.kind <> 'it\\'s: #null')
        to r : Out!Row (text <- n.kind, depth <- n.depth()) }
      """;

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = new Project(folder);
    project.write(".git/HEAD", "");
    project.write("my models/graph.emf", GRAPH);
    project.write("my models/table.emf", TABLE);
    project.write("my models/broken.ecore", "<no");
    project.write(
        "lib/Depth.atl",
        "library Depth; helper context In!Node def: depth() : Integer = let b : In!Node = self.base in if b.oclIsUndefined() or self.friend = self then 0 else b.depth() + 1 endif;");
    project.write("src/M.atl", MODULE);
  }

  private Outcome init(String... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of("init", "--out=" + folder, folder.resolve("src/M.atl").toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Outcome run() {
    return Outcome.of("run", folder.toString(), "--size=40", "--out=" + folder.resolve("out"));
  }

  @Test
  void theTractRunsAsItStandsAndSoDoItsDraftsOnceUncommented() throws IOException {
    assertThat(init().err()).isEmpty();
    assertThat(folder.resolve("tract.yaml"))
        .content()
        .contains(
            "metamodel: \"my models/graph.emf\"",
            "libraries: lib/Depth.atl",
            "roots: {Graph: 1}",
            "total: 1..30",
            "Node.weight: [39, 40, 41, 0, 1, 2, (others)]",
            "Node.kind: [\"it's: #null\", v1, v2, v3, null, (others)]",
            "acyclic: [Node.base]",
            "someHeavy: \"Node.allInstances()->exists(x | (x.weight > 40) and");
    assertThat(run().out()).contains("Passed").doesNotContain("empty: ");

    String drafts = Files.readString(folder.resolve("contract.ocl"));
    assertThat(drafts).contains("DERIVED FROM THE CODE UNDER TEST", "t.text = s.kind");
    project.write(
        "contract.ocl", drafts.substring(drafts.indexOf("-- -- From")).replaceAll("(?m)^-- ", ""));
    assertThat(run().status()).isZero();
    project.write("src/M.atl", MODULE.replace("text <- n.kind", "text <- 'x'"));
    assertThat(run().out()).contains("Constraint Heavy_r");
  }

  @Test
  void km3AndUseFilesAreFoundAndATwinIsNoRival() throws IOException {
    Files.delete(folder.resolve("my models/table.emf"));
    project.write(
        "src/Table.USE", "model table class Row attributes text : String depth : Integer end");
    project.write(
        "my models/Graph.km3",
        """
        package graph {
          class Graph { reference nodes[*] container : Node; }
          class Node { attribute kind : String; attribute weight : Integer;
            reference base[0-1] : Node; reference friend[0-1] : Node; }
          datatype String; datatype Integer;
        }
        """);
    assertThat(init().out()).contains("my models/graph.emf", "metamodel: src/Table.USE");
    Files.delete(folder.resolve("tract.yaml"));
    Files.delete(folder.resolve("my models/graph.emf"));
    assertThat(init().out()).contains("my models/Graph.km3");
    assertThat(run().out()).contains("Passed");
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    project.write("contract.ocl", "mine");
    assertThat(init().out()).contains("source-target: contract2.ocl");
    project.write("tract.yaml", "mine");
    assertThat(init().err()).contains("init overwrites none");
    assertThat(folder.resolve("contract.ocl")).hasContent("mine");
    assertThat(folder.resolve("tract.yaml")).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-- @path In=/Project/old/graph.emf\r\n", "-- @nsURI In=urn:old\n", ""})
  void aCommentOrTheOptionSettlesAnAmbiguity(String comment) throws IOException {
    Path old = project.write("old/graph.emf", GRAPH.replace("urn:graph", "urn:old"));
    Outcome refused = init();
    assertThat(refused.err()).contains("'In' could be", "old/graph.emf", "--metamodel In=FILE");
    assertThat(refused.status()).isEqualTo(2);
    project.write("src/M.atl", comment + MODULE);
    assertThat((comment.isEmpty() ? init("--metamodel=In=" + old) : init()).out())
        .contains("metamodel: old/graph.emf");
  }

  @Test
  void aMissingMetamodelIsNamedAndNothingIsWritten() throws IOException {
    Files.delete(folder.resolve("my models/table.emf"));
    assertThat(init().err()).contains("--metamodel Out=FILE");
    assertThat(folder).isDirectoryNotContaining("glob:**.{yaml,ocl}");
  }

  @Test
  void metamodelsAloneGiveATractToSample() {
    Outcome init =
        Outcome.of(
            "init",
            "--out=" + folder,
            "--source=" + folder.resolve("my models/graph.emf"),
            "--target=" + folder.resolve("my models/table.emf"));
    assertThat(init.out()).contains("# transformation:", "terms:");
    assertThat(
            Outcome.of("sample", folder.toString(), "--size=20", "--out=" + folder.resolve("out"))
                .status())
        .isZero();
  }
}
