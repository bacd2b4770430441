package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class InitDraftsTest {
  private static final String MODULE =
      """
      module M; create OUT : B from IN : A;
      rule Yard { from y : A!Yard
        to h : B!Home (pets <- y.animals, door <- d, tags <- y.animals->collect(a | thisModule.Tag(a))),
          d : B!Tag (text <- 'door') }
      lazy rule Tag { from a : A!Animal to t : B!Tag (text <- a.name) }
      abstract rule Animal { from a : A!Animal to p : B!Pet (name <- a.name, friend <- a.friend) }
      rule Other extends Animal { from a : A!Animal to p : B!Feline (age <- a.age) do { p.age <- 7; } }
      rule Old extends Animal { from a : A!Dog (a.age > 1) to p : B!Canine (age <- a.age) }
      """;

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = new Project(folder);
    project.write(".git/HEAD", "");
    project.write(
        "A.emf",
        """
        @namespace(uri="a", prefix="a") package a;
        class Yard { val Animal[+] animals; }
        class Animal { attr String[1] name; attr int age; ref Animal friend; }
        class Dog extends Animal { }
        """);
    project.write(
        "B.emf",
        """
        @namespace(uri="b", prefix="b") package b;
        class Home { val Pet[*] pets; val Tag door; val Tag[*] tags; }
        class Tag { attr String text; }
        abstract class Pet { attr String name; attr int age; ref Pet friend; }
        class Canine extends Pet { }
        class Feline extends Pet { }
        """);
  }

  private String init(String module) throws IOException {
    return Outcome.of("init", "--out=" + folder, project.write("M.atl", module).toString()).out();
  }

  private Outcome run() {
    String out = "--out=" + folder.resolve("out");
    return Outcome.of("run", folder.toString(), "--size=20", "--seed=5", "--shrink-budget=0", out);
  }

  @Test
  void draftsHoldOfTheModuleAndCatchALostInheritedBindingOrLink() throws IOException {
    assertThat(init(MODULE)).doesNotContain("inter-model-references");
    String drafts = Files.readString(folder.resolve("contract.ocl"));
    project.write(
        "contract.ocl", drafts.substring(drafts.indexOf("-- -- From")).replaceAll("(?m)^-- ", ""));

    assertThat(drafts)
        .contains(
            "not (s.oclIsKindOf(src::Dog) and (s.oclAsType(src::Dog).age > 1)) implies",
            "t.door->exists(u | u.text = 'door')",
            "t.tags->exists(u | u.text = y.name)",
            "t.pets->selectByKind(trg::Canine)->exists(u | u.age = y.age and u.name = y.name)",
            "t.pets->selectByKind(trg::Feline)->exists(u | u.name = y.name)");
    assertThat(run().status()).isZero();
    project.write("M.atl", MODULE.replace("name <- a.name, friend", "friend"));
    assertThat(run().out()).contains("Other_p", "Animal (M.atl:6) never binds name");
    project.write("M.atl", MODULE.replace(", friend <- a.friend", ""));
    assertThat(run().out()).contains("Other_p_friend");
  }

  @Test
  void aTraceOutputGetsInterModelReferencesWhichItsWarningsName() throws IOException {
    project.write(
        "T.emf",
        "@namespace(uri=\"t\", prefix=\"t\") package t; class Link { ref EObject[*] ends; }");
    String module =
        """
        module M; create OUT : B, TRACE : T from IN : A;
        rule Yard { from y : A!Yard to h : B!Home, l : T!Link (ends <- h) }
        """;

    assertThat(init(module)).contains("  inter-model-references: true");
    assertThat(run().err()).doesNotContain("another model");
    String tract = Files.readString(folder.resolve("tract.yaml"));
    project.write("tract.yaml", tract.replace("references: true", "references: false"));
    assertThat(run().err()).contains("is in another model", "turn on inter-model-references");
  }
}
