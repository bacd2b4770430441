package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Shrinking;

/** The properties that need no contract. */
final class PropertiesTest {
  private static final String RUN = "run @tract.yaml --size 12 --out @out";

  private Project project;

  @BeforeEach
  void writeMetamodel(@TempDir Path folder) throws IOException {
    project = new Project(folder);
    project.write(
        "s.emf",
        """
        @namespace(uri="urn:s", prefix="s") package s;
        class S { attr String text; !ordered val E[*] all; ref E chosen; }
        class E { attr int[1] n; }
        """);
  }

  private void given(String properties, String bindings) throws IOException {
    project.write(
        "tract.yaml",
        """
        name: p
        source: {metamodel: s.emf}
        target: {metamodel: s.emf}
        transformation: {atl: M.atl, inter-model-references: true}
        scope: {total: 1..5}
        properties: [%s]
        """
            .formatted(properties));
    project.write(
        "M.atl",
        """
        module M; create O : S from I : S;
        rule E { from e : S!E to f : S!E (n <- e.n) }
        rule S { from s : S!S to t : S!S (all <- s.all,
          %s) }
        """
            .formatted(bindings));
  }

  private Failure onlyFailure(String place) {
    assertThat(project.results("out/p").failures())
        .extracting(Failure::place)
        .containsExactly(place);
    return project.results("out/p").failures().get(0);
  }

  @Test
  void aCopyHasThemAll() throws IOException {
    given("deterministic, order-independent, idempotent", "chosen <- s.chosen");
    project.expect(0, RUN);
    assertThat(project.said()).doesNotContain("only crashes");
    project.write("a.xmi", "<s:S xmlns:s='urn:s'/>");
    project.write("b.xmi", "<s:S xmlns:s='urn:s'><all n='1'/></s:S>");
    project.expect(0, "check @tract.yaml --source @a.xmi --target @b.xmi");
  }

  @Test
  void takingTheFirstOfAnUnorderedFeatureIsFoundShrunkAndRepeated() throws IOException {
    given("order-independent", "chosen <- s.all->first()");
    project.expect(1, RUN, "Not order-independent: S.chosen");
    Failure failure = onlyFailure("order-independent: S.chosen");
    assertThat(failure.shrinking().outcome()).isEqualTo(Shrinking.Outcome.FINISHED);
    assertThat(Files.readString(project.path("out/p/" + failure.minimal())).split("<all"))
        .hasSize(3);
    assertThat(failure.suspects().get(0).line()).isEqualTo(4);

    project.expect(1, RUN + " --threads 1");
    assertThat(onlyFailure(failure.place())).isEqualTo(failure);
  }

  @Test
  void anOrderThatNeverChangesShowsNothing() throws IOException {
    given("order-independent", "chosen <- s.all->first()");
    project.replace("tract.yaml", "1..5", "1..2");
    project.expect(3, RUN, "order-independent was never tried");
  }

  @Test
  void linksToAReorderedSourceAreNoDifference() throws IOException {
    given("order-independent", "text <- 'a'");
    project.write(
        "M.atl",
        "module M; create O : S from I : S; rule S { from s : S!S to t : S!S (chosen <- s.chosen) }");
    project.expect(0, RUN);
  }

  @Test
  void theSearchFindsWhatARunOnTheTargetChanges() throws IOException {
    given(
        "idempotent",
        "text <- if s.text = 'zq-1' then 'zq-2' else if s.text = 'zq-2' then '' else s.text endif endif");
    project.expect(1, RUN + " --search 200");
    assertThat(onlyFailure("idempotent: S.text").foundBy()).containsExactly(ModelOrigin.SEARCH);
  }

  @Test
  void theSearchTellsOfModelsThatCouldNotBeJudged() throws IOException {
    String slow =
        "Sequence{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'}->iterate(x; all : String = '' | %s)";
    given(
        "",
        "text <- if s.text = 'zq-1' then "
            + slow.formatted(slow.formatted(slow.formatted(slow.formatted("x"))))
            + " else s.text endif");
    Files.move(project.path("M.atl"), project.path("Slow.atl"));
    given("", "text <- s.text");
    project.replace("tract.yaml", "properties: []", "reference: {atl: Slow.atl, steps: 2000}");
    project.expect(0, RUN + " --search 200", "Nothing can be said of", "the reference: no result");
    assertThat(project.results("out/p").search().obstacles()).isNotEmpty();
  }

  @Test
  void aCounterIsNotDeterministic() throws IOException {
    given("deterministic", "");
    project.replace("tract.yaml", "atl: M.atl, inter-model-references: true", "java: Count.java");
    project.write(
        "Count.java",
        """
        import org.eclipse.emf.ecore.*;
        import org.eclipse.emf.ecore.resource.Resource;
        public class Count {
          static int runs;
          public static void transform(Resource source, Resource target) {
            EObject copy = org.eclipse.emf.ecore.util.EcoreUtil.create(source.getContents().get(0).eClass());
            copy.eSet(copy.eClass().getEStructuralFeature("text"), "run " + runs++);
            target.getContents().add(copy);
          }
        }
        """);
    project.expect(1, RUN);
    assertThat(onlyFailure("deterministic: S.text").count()).isEqualTo(12);
  }

  @Test
  void anInverseAPropertyAndAnExpectedTargetEachKillMutants() throws IOException {
    Project numbers = Project.ofNumbers(project.path("n"));
    numbers.module("Back.atl", "n.value");
    Files.createDirectory(numbers.path("mutants"));
    numbers.module("mutants/More.atl", "n.value + 1");
    String mutate =
        "mutate @tract.yaml --size 4 --search 0 --min-score 1 --mutants @mutants --out @out";
    numbers.replace("tract.yaml", "source-target: same.ocl", "properties: deterministic");
    numbers.expect(1, mutate);
    numbers.replace("tract.yaml", "deterministic", "idempotent");
    numbers.expect(0, mutate);
    numbers.replace("tract.yaml", "properties: idempotent", "inverse: {atl: Back.atl}");
    numbers.expect(0, mutate);
    numbers.write("a.xmi", Project.number(3));
    numbers.write("b.xmi", Project.number(3));
    numbers.replace("tract.yaml", "inverse: {atl: Back.atl}", "expected: {a.xmi: b.xmi}");
    numbers.expect(0, mutate);
  }
}
