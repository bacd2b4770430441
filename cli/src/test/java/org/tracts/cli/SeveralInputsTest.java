package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.collect.Lists;
import org.tracts.io.ModelFiles;
import org.tracts.io.SubmodelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.precondition.Templates;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Drawn inputs and separate outputs, on a copy of the example of a merge. */
final class SeveralInputsTest {
  private static final String RUN = "run @tract.yaml --size 20 --out @out";
  private static final String CHECK = "check @tract.yaml --source @both.xmi";
  private static final String HEAD = "<people login='a' role='head'/>";

  private Project project;

  @BeforeEach
  void copyExample(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.copy(Path.of("../examples/merge"), "");
    project.replace("tract.yaml", "scope:", "name: m\nscope:");
  }

  private static String staff(String people) {
    return "<s:Staff xmlns:s='urn:tracts:staff'>" + people + "</s:Staff>";
  }

  private void both(String models, String ours, String theirs) throws IOException {
    project.write(
        "both.xmi",
        models
            + "<xmi:XMI xmlns:xmi='http://www.omg.org/XMI'>"
            + staff(ours)
            + staff(theirs)
            + "</xmi:XMI>");
  }

  private void both(String ours, String theirs) throws IOException {
    both("<?tracts-models OURS THEIRS?>", ours, theirs);
  }

  private void dropTerm() throws IOException {
    project.replace("tract.yaml", "terms:\n  overlap:", "#");
  }

  private Collection<String> sample(String options) throws IOException {
    project.expect(0, "sample @tract.yaml --out @out " + options);
    return project.files("out/m/models").values();
  }

  /**
   * The two inputs of each draw, of which each must be valid for a tract that knows of no other.
   */
  private List<List<String>> validInputs(Collection<String> draws, String source)
      throws IOException {
    Tract tract = TractReader.read(project.path("tract.yaml"));
    Tract single = TractReader.read(project.write("one.tract.yaml", "source: " + source));
    Path place = project.path("source.xmi");
    List<List<String>> pairs = new ArrayList<>();
    for (String draw : draws) {
      Collection<byte[]> inputs =
          SubmodelFiles.split(
                  tract.source().metamodel(), place, draw.getBytes(StandardCharsets.UTF_8))
              .values();
      for (byte[] input : inputs) {
        Model model = ModelFiles.read(single.source().metamodel(), place, input);
        assertThat(model.roots()).as(draw).hasSize(1);
        assertThat(new Judge(single).source(model).violations()).as(draw).isEmpty();
      }
      pairs.add(Lists.map(inputs, input -> new String(input, StandardCharsets.UTF_8)));
    }
    return pairs;
  }

  @Test
  void aFaultThatNeedsOverlapIsShrunkAndStoredAsAFileForEachInput() throws IOException {
    project.expect(1, "run @tract.yaml --size 40 --out @out", "newcomersKeepTheirMentors");
    assertThat(project.results("out/m").failures()).hasSize(1);
    Failure failure = project.results("out/m").failures().get(0);
    assertThat(failure.suspects().get(0).place()).startsWith("Merge.atl:2");
    Path source = project.path("out/m/" + failure.minimal());
    assertThat(source.resolveSibling("inputs/OURS.xmi")).content().containsOnlyOnce("<people");
    assertThat(source.resolveSibling("inputs/THEIRS.xmi")).content().containsOnlyOnce("mentor=");
    project.expect(1, "check @tract.yaml --source " + source, "newcomersKeepTheirMentors");
  }

  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void invariantsIdsLinksAndBoundsHoldOfEachInputAlone(String population) throws IOException {
    project.replace(
        "tract.yaml",
        "total: 2..16",
        "objects: {THEIRS::Person: 1..2, Person: 0..3}, values: {Person.login: [a, b, c]}");
    List<List<String>> pairs =
        validInputs(
            sample("--size 60 --population " + population),
            "{metamodel: Staff.emf, invariants: staff.ocl}");
    assertThat(pairs).anyMatch(pair -> pair.stream().allMatch(input -> input.contains("head")));
    assertThat(pairs)
        .anyMatch(pair -> pair.stream().allMatch(input -> input.contains("login=\"a\"")));
    assertThat(Lists.map(pairs, pair -> StringUtils.countMatches(pair.get(0), "<people")))
        .contains(3);
    assertThat(Lists.map(pairs, pair -> StringUtils.countMatches(pair.get(1), "<people")))
        .containsOnly(1, 2);
  }

  @Test
  void inputsAreSometimesEqualOftenAlikeAndSometimesUnrelated() throws IOException {
    dropTerm();
    project.replace("tract.yaml", "2..16", "10..16");
    List<List<String>> pairs = validInputs(sample("--size 100"), "{metamodel: Staff.emf}");
    List<Long> shared =
        Lists.map(
            pairs,
            pair ->
                pair.get(0)
                    .lines()
                    .filter(line -> line.contains("login") && pair.get(1).contains(line))
                    .count());
    assertThat(pairs).anyMatch(pair -> pair.get(0).equals(pair.get(1)));
    assertThat(shared).filteredOn(count -> count >= 2).hasSizeGreaterThan(30);
    assertThat(shared).filteredOn(count -> count == 0).hasSizeGreaterThan(10);
  }

  @Test
  void twoEcoreModelsAreEachValid() throws IOException {
    project.write(
        "Diff.atl",
        "module Diff; create OUT : Staff from OLD : Ecore, NEW : Ecore;\n"
            + "rule Added { from c : Ecore!EClass in NEW (not Ecore!EClass.allInstancesFrom('OLD')->exists(o | o.name = c.name))\n"
            + "to p : Staff!Person (login <- c.nope) }");
    project.write(
        "tract.yaml",
        "name: m\nsource: {metamodel: ecore}\ntarget: {metamodel: Staff.emf}\n"
            + "transformation: {atl: Diff.atl, inputs: {OLD: drawn, NEW: drawn}}\nscope: {total: 6..16}");
    project.expect(1, "run @tract.yaml --size 4 --out @ran --shrink-budget 0", "Crash in Added");
    assertThat(validInputs(sample("--size 12"), "{metamodel: ecore}")).hasSize(12);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "context Person inv lone: role = Role::head implies Person.allInstances()->one(role = Role::head)",
        "inv lone: Person.allInstances()->select(role = Role::head)->size() < 2",
        "context a, b : Person inv lone: a.role = Role::head and b.role = Role::head implies a = b",
        "context Person def: heads : Set(Person) = Person.allInstances()->select(role = Role::head) inv lone: heads->size() < 2",
        "context Person inv lone: Person.allInstances()->closure(mentor)->union(self->closure(mentor))->select(role = Role::head)->size() < 2",
        "context Person inv lone: Person.allInstances()->iterate(p; all = Set{self} | all->including(p.oclAsType(Person)))->select(role = Role::head)->size() < 2",
        "context Staff inv lone: people->select(oclIsTypeOf(Person) and oclType() = Person and role = Role::head)->size() < 2"
      })
  void allInstancesReadsTheInputOfSelf(String ocl) throws IOException {
    project.write("staff.ocl", ocl);
    project.replace(
        "tract.yaml",
        "target: {metamodel: Staff.emf",
        "target: {metamodel: Staff.emf, invariants: staff.ocl");
    both(HEAD, HEAD);
    project.expect(0, CHECK);
    both(HEAD, HEAD.replace("'a'", "'b'"));
    project.expect(1, CHECK, "lone");
    both("", HEAD + HEAD.replace("'a'", "'b'"));
    project.expect(1, CHECK, "not a valid source", "lone");
  }

  @Test
  void aClassNamedWithItsSideIsThatOfAllInputs() throws IOException {
    project.write("staff.ocl", "context Person inv lone: src::Person.allInstances()->size() = 1");
    both(HEAD, HEAD);
    project.expect(1, CHECK, "not a valid source", "lone");
    project.write(
        "staff.ocl",
        "context Person static def: all : Integer = Person.allInstances()->size() inv few: Person::all < 3");
    project.expect(2, CHECK, "staff.ocl:1", "write OURS::Person for one, or src::Person for all");
  }

  @Test
  void aMessageReadsTheInputOfSelf() throws IOException {
    project.write(
        "staff.ocl",
        "context Person inv no('one of ' + Person.allInstances()->size().toString()): false");
    both(HEAD, HEAD);
    project.expect(1, CHECK, "one of 1");
  }

  @Test
  void aTypeIsNotComparedWithTheClassOfAnInput() throws IOException {
    project.write("staff.ocl", "context Person inv ours: oclType() = OURS::Person");
    project.expect(2, CHECK, "staff.ocl:1", "write oclIsTypeOf");
  }

  @Test
  void aPreconditionMaySpeakOfOneInput() throws IOException {
    both(HEAD, HEAD + "<people login='b' mentor='/1/@people.0'/>");
    Tract tract = TractReader.read(project.path("tract.yaml"));
    Model model = ModelFiles.read(tract.source().metamodel(), project.path("both.xmi"));
    assertThat(new Templates(tract.scope(), List.of()).about(model))
        .extracting(one -> one.invariant().declaration("i", tract.source().metamodel()))
        .anyMatch(text -> text.matches("(?s)context THEIRS::Person.*self.mentor = null\\s*"))
        .noneMatch(text -> text.contains("mentor.oclIsKindOf"));
  }

  @Test
  void aLinkLeavesItsInputOnlyIfTheTractLetsIt() throws IOException {
    both(HEAD, "<people login='b' mentor='/0/@people.0'/>");
    project.expect(
        1,
        CHECK,
        "points from THEIRS into OURS",
        "Person.mentor under source.inter-model-references");
    project.replace(
        "tract.yaml", "staff.ocl}", "staff.ocl, inter-model-references: THEIRS::Person.mentor}");
    project.expect(0, CHECK);
    both("<people login='b' mentor='/1/@people.0'/>", HEAD);
    project.expect(1, CHECK, "points from OURS into THEIRS");
    project.write(
        "staff.ocl",
        "context THEIRS::Person inv guided: mentor.oclIsKindOf(OURS::Person) and mentor <> null");
    Tract tract = TractReader.read(project.path("tract.yaml"));
    assertThat(
            sample("--size 8").stream()
                .map(
                    draw ->
                        SubmodelFiles.split(
                                tract.source().metamodel(),
                                project.path("source.xmi"),
                                draw.getBytes(StandardCharsets.UTF_8))
                            .get("THEIRS")))
        .anyMatch(
            theirs -> new String(theirs, StandardCharsets.UTF_8).contains("href=\"OURS.xmi#"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | does not say whether its Staff is in OURS or THEIRS",
        "<?tracts-models OURS?> | more roots than",
        "<?tracts-models OURS THEIRS OURS?> | fewer roots than",
        "<?tracts-models OURS THEIR?> | there is no model 'THEIR'"
      })
  void aFileMustSayWhichInputEachRootIsIn(String models, String message) throws IOException {
    both(models, "", "");
    project.expect(2, CHECK, "both.xmi", message);
  }

  @Test
  void anIdMayNotRepeatWithinAnInput() throws IOException {
    both("", "<people login='a'/><people login='a'/>");
    project.expect(1, CHECK, "the ID 'a' of an earlier object of THEIRS");
  }

  @Test
  void examplesArePairedByTheirNamesAndMayLinkToEachOther() throws IOException {
    project.write(
        "real/a-theirs.xmi", staff("<people login='b'><mentor href='z-ours.xmi#a'/></people>"));
    project.write("real/z-ours.xmi", staff(HEAD));
    project.replace(
        "tract.yaml",
        "staff.ocl}",
        "staff.ocl, inter-model-references: Person.mentor}\nexamples: real");
    project.tracts("run @tract.yaml --size 4 --out @out --shrink-budget 0");
    assertThat(project.results("out/m").examples())
        .containsExactly(
            new ExampleResult("real/z-ours.xmi + real/a-theirs.xmi", List.of(), "", ""));
  }

  @Test
  void eachInputContainsTheGivenPart() throws IOException {
    dropTerm();
    project.write("boss.xmi", staff(HEAD.replace("'a'", "'boss'")));
    project.replace("tract.yaml", "total: 2..16", "total: 4..9, given: boss.xmi");
    assertThat(validInputs(sample("--size 12"), "{metamodel: Staff.emf, invariants: staff.ocl}"))
        .allMatch(pair -> pair.stream().allMatch(input -> input.contains("login=\"boss\"")));
  }

  @Test
  void theSearchMakesInputsAgreeWhereTheModuleComparesThem() throws IOException {
    dropTerm();
    project.replace(
        "Merge.atl",
        "mentor <- p.mentor)\n}\n\n--",
        "mentor <- p.mentor)\n}\n"
            + "rule Rare { from p : Staff!Person in THEIRS (p.login = 'zq-81' and not p.twin.oclIsUndefined()) to q : Staff!Person (login <- p.nope) }\n--");
    project.replace("tract.yaml", "source-target: merge.ocl", "");
    project.expect(
        1, "run @tract.yaml --size 4 --out @out --shrink-budget 0 --search 300", "Crash in Rare");
  }

  @Test
  void separateOutputsAreJudgedApartAndCanBeMergedBack() throws IOException {
    project.write(
        "Copy.atl",
        """
        module Copy; create OURS : Staff, THEIRS : Staff from IN : Staff;
        rule Whole { from s : Staff!Staff
          to a : Staff!Staff in OURS (people <- s.people), b : Staff!Staff in THEIRS (people <- s.people->collect(p | thisModule.resolveTemp(p, 'b'))) }
        rule Each { from p : Staff!Person
          to a : Staff!Person in OURS (login <- p.login, role <- p.role), b : Staff!Person in THEIRS (login <- p.login) }
        """);
    project.write(
        "split.ocl",
        "context THEIRS::Person inv plain: role = Role::member\ncontext OURS::Person inv alsoPlain: role = Role::member");
    project.write(
        "tract.yaml",
        """
        name: m
        source: {metamodel: Staff.emf, invariants: staff.ocl}
        target: {metamodel: Staff.emf, invariants: staff.ocl, constraints: split.ocl}
        transformation: {atl: Copy.atl, outputs: separate}
        inverse: {atl: Merge.atl, inputs: {OURS: drawn, THEIRS: drawn}, ignore: Person.mentor}
        scope: {total: 1..5}
        """);
    project.expect(1, RUN + " --shrink-budget 0");
    assertThat(project.results("out/m").failures())
        .as(project.said())
        .extracting(Failure::place)
        .containsExactly("alsoPlain");
  }

  @Test
  void aReferenceMustHaveTheSameInputs() throws IOException {
    project.write("Old.atl", Files.readString(project.path("Merge.atl")));
    project.replace("tract.yaml", "source-target: merge.ocl", "");
    project.expect(0, RUN + " --against @Old.atl");
    project.write("Other.atl", "module O; create OUT : Staff from A : Staff, B : Staff;");
    project.replace(
        "tract.yaml",
        "name: m",
        "name: m\nreference: {atl: Other.atl, inputs: {A: drawn, B: drawn}}");
    project.expect(2, RUN, "the source has the models OURS, THEIRS");
  }

  @Test
  void initGivesEachInputAModelOfItsOwn() throws IOException {
    project.expect(0, "init @Merge.atl --out @new");
    assertThat(project.path("new/tract.yaml"))
        .content()
        .contains("inputs: {OURS: drawn, THEIRS: drawn}");
    project.expect(0, "plan @new/tract.yaml");
  }
}
