package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code init} makes of the shapes that real metamodels and modules have. */
final class InitProposalsTest {
  private static final String XML =
      """
      abstract class Node { attr String[1] name; attr String[1] value; attr int[1] line; }
      class Element extends Node { val Node[*] children; }
      class Root extends Element {}
      class Text extends Node {}
      """;
  private static final String ROOT_RULE = "rule R { from r : In!Root to d : Out!Doc }";

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = new Project(folder);
    project.write(".git/HEAD", "");
    metamodel("Out", "class Doc { val Row[*] rows; } class Row { attr String text; }");
  }

  private void metamodel(String name, String classes) throws IOException {
    project.write(
        name + ".emf",
        "@namespace(uri=\"urn:%1$s\", prefix=\"p\") package %1$s; %2$s".formatted(name, classes));
  }

  private static String root(String attributes, String content) {
    return "<p:Root xmlns:p='urn:In' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' %s>%s</p:Root>"
        .formatted(attributes, content);
  }

  private String init(String classes, String rules, String... options) throws IOException {
    return initFrom("IN : In", classes, rules, options);
  }

  private String initFrom(String inputs, String classes, String rules, String... options)
      throws IOException {
    metamodel("In", classes);
    Path module =
        project.write("M.atl", "module M; create OUT : Out from " + inputs + ";\n" + rules);
    Outcome outcome =
        Outcome.of(
            Stream.concat(
                    Stream.of("init", "--out=" + folder, module.toString()), Stream.of(options))
                .toArray(String[]::new));
    assertThat(outcome.err()).isEmpty();
    return outcome.out();
  }

  @Test
  void theRootOfAGenericTreeIsNotNestedAndLiteralsPassThroughHelpers() throws IOException {
    String rules =
        """
        helper context String def: isNumber() : Boolean = self = 'int' or self = 'float';
        helper def: known : Set(String) = Set{'javac'};
        helper context In!Element def: get(key : String) : String =
          self.children->select(c | c.name = key)->first().value;
        rule T { from e : In!Element (e.get('type').isNumber() and thisModule.known->includes(e.name))
          to r : Out!Row (text <- 'unrelated') }
        """;
    assertThat(init(XML, rules + ROOT_RULE))
        .contains(
            "roots: {Root: 1}",
            "objects: {Root: 1}",
            "Node.value: [int, float, v1, v2, v3, (others)]")
        .containsPattern("Node.name: \\[(javac, type|type, javac), v1, v2, v3, \\(others\\)]");
  }

  @Test
  void examplesAreFoundByContentAndEachCandidateIsAccountedFor() throws IOException {
    project.write(
        "data/a.txt",
        root("name='a'", "<children xsi:type='p:Text' name='t' value='v'/>".repeat(99)));
    project.write("data/typo.xmi", root("name='b' value='v'", "<children>"));
    project.write("data/other.xmi", "<p:Doc xmlns:p='urn:Out'/>");
    project.write("expected/c.xmi", root("value='v'", ""));
    project.write("tracts-out/m/d.xmi", root("value='v'", ""));
    String said = init(XML, "rule R { from r : In!Root (r.name = 'top') to d : Out!Doc }");
    assertThat(said)
        .contains("examples: data/a.txt\n", "ignore: [Node.value]\n", "total: 1..120")
        .contains("Node.name: [top, (examples), (others)]", "will end up in suites and reports")
        .containsPattern("cannot be read: .*typo.xmi")
        .containsPattern("is an output: .*c.xmi")
        .doesNotContain("other.xmi", "d.xmi");
  }

  @Test
  void namedExamplesReplaceThoseNearbyAndAnInvalidOneIsNamedWithItsCause() throws IOException {
    project.write("near.xmi", "<p:Root xmlns:p='urn:In' name='a'/>");
    Path named =
        project.write("named.xmi", "<p:Root xmlns:p='urn:In' name='a'><k>x</k><k>x</k></p:Root>");
    String classes = "class Root { attr String[1] name; attr String[*] k; }";
    assertThat(init(classes, ROOT_RULE, "--examples=" + named))
        .contains("examples: named.xmi")
        .containsPattern("named.xmi is invalid.*twice")
        .doesNotContain("near.xmi", "ignore:");
    Files.delete(folder.resolve("tract.yaml"));
    assertThat(init(classes, ROOT_RULE, "--no-examples")).doesNotContain("examples: ");
  }

  @Test
  void theExamplesOfSeveralInputsAreRunAndLearntFromTogether() throws IOException {
    metamodel("Types", "class Catalogue { attr String[1] title; }");
    project.write("a.xmi", root("name='a'", ""));
    project.write("b.xmi", root("name='b'", ""));
    project.write("types.xmi", "<t:Catalogue xmlns:t='urn:Types' title='t'/>");
    initFrom(
        "A : In, B : Types",
        "class Root { attr String[1] name; }",
        """
        rule R { from r : In!Root
          to o : Out!Row (text <- r.name + Types!Catalogue.allInstances()->first().title) }
        """);
    Outcome run =
        Outcome.of("run", folder.toString(), "--size=10", "--out=" + folder.resolve("out"));
    assertThat(run.out()).contains("Passed", "Examples: 0 of 2 models failed");
    assertThat(folder.resolve("out").resolve(folder.getFileName()).resolve("junit.xml"))
        .content()
        .contains("a.xmi + types.xmi", "b.xmi + types.xmi");
  }

  @Test
  void aBoundIsLiftedFromAFeatureThatRepeatsAnInheritedName() throws IOException {
    project.write("a.xmi", root("", "<free/>"));
    String classes =
        """
        class Root { val Type[*] free; val Field[*] fields; }
        class Field { val Value#field value; val Type#field type; }
        class Value { ref Field#value field; }
        class Type extends Value { ref Field[1]#type field; }
        """;
    assertThat(init(classes, ROOT_RULE)).contains("ignore: [Type.field]").doesNotContain("invalid");
  }

  @Test
  void aMandatoryPartAndTheMostSpecificContainerOutlastOtherMandatoryContainers()
      throws IOException {
    String classes =
        """
        class Root { val Named[*]#root all; }
        abstract class Named { ref Root[1]#all root; }
        class Field extends Named { val Type[1]#field type; }
        class Method extends Named { val Type[1] result; val Parameter[*]#method parameters; }
        class Parameter extends Named { ref Method[1]#parameters method; }
        class Type { ref Field[1]#type field; }
        """;
    assertThat(init(classes, "rule N { from n : In!Named to r : Out!Row }"))
        .contains("ignore: [Named.root, Type.field]");
  }

  @Test
  void everyClassThatIsReadCanOccurInEachInputAndTheOthersAreRare() throws IOException {
    metamodel("Types", "class Catalogue { val Type[*] types; } class Type {}");
    String classes =
        """
        class Model { val Item[*] items; val Note[*] notes; }
        class Item { val Link[*] links; ref Link[1]#items link; val Item[1] twin; attr String unread; }
        class Link { val Item[*]#link items; }
        class Note {}
        """;
    String said =
        initFrom(
            "A : In, B : Types",
            classes,
            """
            rule I { from i : In!Item to r : Out!Row }
            rule L { from l : In!Link to r : Out!Row }
            rule T { from t : Types!Type to r : Out!Row }
            """);
    assertThat(said)
        .contains(
            "roots: {Model: 1, Catalogue: 1}", "shares: {Item: 1, Link: 1, Type: 1, \"*\": 0.1}")
        .containsPattern("ignore: \\[(Item.link, Item.twin|Item.twin, Item.link)]")
        .doesNotContain("unread");
    assertThat(
            Outcome.of("run", folder.toString(), "--size=30", "--out=" + folder.resolve("out"))
                .out())
        .contains("3 of 3 rules fired");
  }
}
