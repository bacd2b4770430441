package org.tracts.population.generative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tracts.testing.Drawn.all;
import static org.tracts.testing.Drawn.get;
import static org.tracts.testing.Drawn.linked;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.collect.Lists;
import org.tracts.testing.Drawn;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;

final class LearningTest {
  private static final String TREE =
      "class Doc { val Tag[*] tags; } class Tag { attr String[1] name; attr String text; val Tag[*] tags; }";
  private static final String FIRM =
      """
      class Firm { val Team[*] teams; }
      abstract class Named { attr String[1] name; }
      class Team extends Named { val Person[*] staff; }
      class Person extends Named { attr String town; ref Person buddy; }
      class Robot extends Person {}
      """;

  @TempDir private Path folder;

  private static String times(int count, IntFunction<String> item) {
    return String.join("", Lists.tabulate(count, item));
  }

  private void example(String file, String root, String content) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("real")).resolve(file),
        "<m:%1$s xmlns:m='urn:m'>%2$s</m:%1$s>".formatted(root, content));
  }

  /** Four teams of five. Each has a buddy in the team, and one in five lives in Graz. */
  private void firm() throws IOException {
    IntFunction<String> team =
        t ->
            times(
                5,
                p ->
                    "<staff name='%s %s' town='%s' buddy='//@teams.%d/@staff.%d'/>"
                        .formatted(
                            "Secret" + (char) ('a' + 5 * t + p),
                            "Hidden" + (char) ('a' + 5 * t + p),
                            p == 0 ? "Graz" : "Oslo",
                            t,
                            (p + 1) % 5));
    example(
        "firm.xmi",
        "Firm",
        times(4, t -> "<teams name='team" + t + "'>" + team.apply(t) + "</teams>"));
  }

  private Drawn draw(String classes, String scope) {
    return Drawn.of(new Sketch(classes, "", "examples: real\nscope: " + scope).read(folder), 100);
  }

  @Test
  void aDrawMostlyKeepsToTheStyleOfOneExample() throws IOException {
    for (String part : List.of("books", "tools")) {
      example(
          part + ".xmi",
          "Shop",
          times(5, s -> "<shelves>" + times(3, p -> "<" + part + "/>") + "</shelves>"));
    }
    Drawn drawn =
        draw(
            "class Shop { val Shelf[*] shelves; } class Shelf { val Book[*] books; val Tool[*] tools; }"
                + " class Book {} class Tool {}",
            "{}");
    assertThat(drawn.models())
        .filteredOn(model -> !all(model, "Book").isEmpty() && !all(model, "Tool").isEmpty())
        .hasSizeBetween(1, 30);
  }

  @Test
  void aClassMayStandWhereNoExampleHasIt() throws IOException {
    example("a.xmi", "Shop", "<books/><books/><books/>");
    Drawn drawn =
        draw(
            "class Shop { val Book[*] books; val Box box; } class Box { val Book[+] packed; } class Book {}",
            "{total: 20, objects: {Box: 1}}");
    assertThat(objects(drawn, "Box")).hasSize(100).noneMatch(box -> box.eContents().isEmpty());
  }

  private static List<EObject> objects(Drawn drawn, String type) {
    return drawn.models().stream().flatMap(model -> all(model, type).stream()).toList();
  }

  private static <T> double share(List<T> items, Predicate<T> test) {
    return (double) items.stream().filter(test).count() / items.size();
  }

  @ParameterizedTest
  @ValueSource(strings = {"String", "Name"})
  void theNameOfAParentDecidesItsChildrenAndTheirValues(String type) throws IOException {
    example(
        "doc.xmi",
        "Doc",
        times(4, i -> "<tags name='link'><tags name='href' text='/page" + i + "'/></tags>")
            + times(
                4,
                i ->
                    "<tags name='list'>"
                        + "<tags name='item' text='x'/>".repeat(i + 1)
                        + "</tags>"));
    String classes =
        TREE.replace("String[1]", type + "[1]") + " enum Name { link; href; list; item; }";
    List<EObject> tags = objects(draw(classes, "{}"), "Tag");
    List<EObject> links = Lists.filter(tags, tag -> get(tag, "name").toString().equals("link"));
    Predicate<EObject> usual =
        link ->
            linked(link, "tags").size() == 1
                && get(linked(link, "tags").get(0), "name").toString().equals("href")
                && String.valueOf(get(linked(link, "tags").get(0), "text")).startsWith("/page");
    assertThat(share(links, usual)).isStrictlyBetween(0.85, 1.0);
  }

  @Test
  void oneExampleGivesSizesValuesAndNearLinksAndRulesOutNothing() throws IOException {
    firm();
    Drawn drawn = draw(FIRM, "{total: 1..200}");
    assertThat(share(drawn.models(), model -> Math.abs(model.objects().size() - 25) <= 5))
        .isGreaterThan(0.9);
    List<EObject> people = objects(drawn, "Person");
    assertThat(share(people, one -> "Oslo".equals(get(one, "town")))).isBetween(0.7, 0.88);
    assertThat(
            share(
                people,
                one ->
                    get(one, "buddy") instanceof EObject buddy
                        && buddy.eContainer() == one.eContainer()))
        .isStrictlyBetween(0.85, 1.0);
    assertThat(drawn.suite().toString()).contains("container: Person.buddy 100%");
    assertThat(objects(drawn, "Robot")).isNotEmpty().hasSizeLessThan(people.size() / 10);

    Function<String, Double> matching =
        regex -> share(people, one -> get(one, "name").toString().matches(regex));
    assertThat(matching.apply("Secret(.) Hidden\\1")).as("reused").isGreaterThan(0.5);
    assertThat(matching.apply("Secret(.) Hidden(?!\\1).")).as("recombined").isGreaterThan(0.03);
    assertThat(share(objects(drawn, "Team"), LearningTest::hasDistinctStaff)).isGreaterThan(0.95);
  }

  @Test
  void aLinkMostlyEndsAtAnObjectThatTakesAfterItsOwnTarget() throws IOException {
    example("line.xmi", "Line", "<stops><signs/></stops>" + "<stops hub='//@stops.0'/>".repeat(40));
    Drawn drawn =
        draw(
            "class Line { val Stop[*] stops; } class Stop { ref Stop hub; val Sign[*] signs; } class Sign {}",
            "{}");
    List<EObject> hubs =
        drawn.models().stream()
            .filter(model -> !all(model, "Sign").isEmpty())
            .flatMap(model -> all(model, "Stop").stream())
            .flatMap(stop -> Stream.ofNullable((EObject) get(stop, "hub")))
            .toList();
    assertThat(share(hubs, hub -> !hub.eContents().isEmpty())).isGreaterThan(0.7);
  }

  @Test
  void oneRepeatedNameAmongManyIsNoLicenceToRepeat() throws IOException {
    example(
        "firm.xmi",
        "Firm",
        "<teams name='all'>" + times(60, p -> "<staff name='n" + p % 59 + "'/>") + "</teams>");
    List<EObject> teams = objects(draw(FIRM, "{total: 25..30}"), "Team");
    assertThat(share(teams, LearningTest::hasDistinctStaff)).isGreaterThan(0.7);
  }

  private static boolean hasDistinctStaff(EObject team) {
    List<EObject> staff = linked(team, "staff");
    return staff.stream().map(one -> get(one, "name")).distinct().count() == staff.size();
  }

  @Test
  void theScopeOverridesWhatWasLearnt() throws IOException {
    firm();
    Drawn drawn =
        draw(
            FIRM,
            "{total: 40..50, objects: {Firm: 1, Team: 1..30, Person: 0..50, '*': 0},"
                + " links: {Team.staff: 1..2}, values: {Person.town: [Bern, (examples)], Team.name: [t]}}");
    assertThat(drawn.models())
        .allSatisfy(model -> assertThat(model.objects()).hasSizeBetween(40, 50));
    assertThat(objects(drawn, "Robot")).isEmpty();
    assertThat(objects(drawn, "Team"))
        .allMatch(team -> linked(team, "staff").size() <= 2 && get(team, "name").equals("t"));
    assertThat(objects(drawn, "Person").stream().map(one -> get(one, "town")).distinct())
        .containsExactlyInAnyOrder("Bern", "Oslo", "Graz");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10})
  void eachValueListedBesideTheExamplesHasItsShare(int examples) throws IOException {
    for (int i = 0; i < examples; i++) {
      example(i + ".xmi", "Doc", "<head title='real'/>");
    }
    String classes = "class Doc { val Head[1] head; } class Head { attr String title; }";

    List<EObject> heads =
        objects(draw(classes, "{values: {Head.title: ['', (examples), null]}}"), "Head");

    assertThat(share(heads, head -> "".equals(get(head, "title")))).isBetween(0.08, 0.3);
    assertThat(share(heads, head -> get(head, "title") == null)).isBetween(0.08, 0.3);
    assertThat(share(heads, head -> "real".equals(get(head, "title")))).isBetween(0.5, 0.8);
  }

  @Test
  void aValueListedBesideTheExamplesIsInManyDrawsAndOnFewOfTheirObjects() throws IOException {
    firm();

    Drawn drawn = draw(FIRM, "{values: {Person.town: [Bern, (examples)]}}");

    Predicate<EObject> listed = one -> "Bern".equals(get(one, "town"));
    assertThat(share(drawn.models(), model -> all(model, "Person").stream().anyMatch(listed)))
        .isBetween(0.25, 0.65);
    assertThat(share(objects(drawn, "Person"), listed)).isLessThan(0.1);
  }

  @Test
  void aListedTagSeldomReplacesOneWhosePartsWereLearnt() throws IOException {
    example("doc.xmi", "Doc", "<tags name='link'><tags name='href'/></tags>".repeat(9));

    List<EObject> tags = objects(draw(TREE, "{values: {Tag.name: [image, (examples)]}}"), "Tag");

    assertThat(share(tags, tag -> get(tag, "name").equals("image"))).isStrictlyBetween(0.0, 0.1);
  }

  @Test
  void anObjectMayStandWhereNoExampleHasOneOfItsClass() throws IOException {
    example("doc.xmi", "Doc", "<notes/>".repeat(9));
    String classes =
        "class Doc { val Note[*] notes; val Box[*] boxes; } class Box { val Note[1] label; } class Note {}";
    Drawn drawn = draw(classes, "{total: 10..40, objects: {Box: 2..9}}");
    assertThat(objects(drawn, "Box"))
        .hasSizeGreaterThanOrEqualTo(200)
        .allMatch(box -> get(box, "label") != null);
  }

  private Tract firmWith(String yaml) {
    return new Sketch(FIRM, "", "examples: real\n" + yaml).read(folder);
  }

  @Test
  void lettingInTheExamplesValuesChangesTheInputs() throws IOException {
    firm();

    assertThat(firmWith("scope: {values: {Person.town: [Bern, (examples)]}}").inputsHash())
        .isNotEqualTo(firmWith("scope: {values: {Person.town: [Bern]}}").inputsHash());
  }

  @Test
  void theExamplesValuesStandOnlyInAListWithOthers() throws IOException {
    firm();

    assertThatThrownBy(() -> firmWith("scope: {values: {Person.town: {Bern: 1, (examples): 3}}}"))
        .hasMessageContaining("(examples) takes no share");
    assertThatThrownBy(() -> firmWith("scope: {values: {Person.town: [(examples)]}}"))
        .hasMessageContaining("list a value beside (examples)");
  }

  @Test
  void theWeightsSayHowManyExamplesTheyLeaveOut() throws IOException {
    firm();

    Drawn drawn =
        Drawn.of(
            firmWith("scope: {total: 1..3}\nterms: {big: Team.allInstances()->size() > 3}"), 1);

    assertThat(drawn.suite().notes()).anyMatch(note -> note.contains("They leave out 1 of the 1"));
  }

  @Test
  void aTermWithoutBinsSaysThatItKeepsDrawsBelowTheExamples() throws IOException {
    firm();

    Drawn drawn = Drawn.of(firmWith("terms: {firms: Firm.allInstances()->size()}"), 1);

    assertThat(drawn.suite().notes())
        .anyMatch(note -> note.contains("of Person, fewer than the examples"));
  }

  @Test
  void aShareScalesALearntOne() throws IOException {
    firm();
    Drawn drawn = draw(FIRM, "{shares: {Person: 0.2}}");
    assertThat(objects(drawn, "Person")).hasSizeLessThan(2 * objects(drawn, "Team").size());
  }

  @Test
  void valuesThatAreKeptOutAreInNoModelAndNoNoteNotEvenByWayOfASiblingClass() throws IOException {
    firm();
    example("invalid.xmi", "Firm", "<teams><staff name='Secret' buddy='Secret'/></teams>");
    example("nameless.xmi", "Firm", "<teams><staff name='Secret'/></teams>");
    example("unreadable.xmi", "Firm", "<teams name='a' Secret='b'/>");
    assertThat(text(draw(FIRM, "{}"))).contains("Secret");
    Drawn drawn = draw(FIRM, "{values: {Person.name: {any: 50}}}");
    assertThat(text(drawn))
        .doesNotContain("Secret", "Hidden")
        .contains(
            "Oslo", "real/invalid.xmi", "real/nameless.xmi", "Named.name", "real/unreadable.xmi");
  }

  private static String text(Drawn drawn) {
    return drawn.suite()
        + drawn.files().values().stream()
            .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
            .collect(Collectors.joining());
  }
}
