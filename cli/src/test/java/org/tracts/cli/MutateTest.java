package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.engine.Finding;
import org.tracts.results.Mutation;
import org.tracts.store.JsonFile;

final class MutateTest {
  @TempDir private Path folder;
  private Project project;

  /** The contract speaks of the value and not of the label, and no value is above 100. */
  @BeforeEach
  void prepare() throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("n.emf", "value;", "value; attr String label;");
    project.replace("same.ocl", "one(", "exists(");
    project.replace("tract.yaml", "name: copy", "name: m\nsearch: 0");
    project.replace("tract.yaml", "1..10}", "1..9}, objects: {N: 1..4}");
    project.write(
        "M.atl",
        """
        module M; create O : N from I : N;
        helper def: count(n : Integer) : Integer = if n <= 0 then 0 else thisModule.count(n - 1) + 1 endif;
        rule Copy { from n : N!N to m : N!N (
          value <- if n.value > 100 then 7 else thisModule.count(n.value) endif,
          label <- '</script>') }
        """);
  }

  private Outcome tracts(String out, String... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of("mutate", folder.toString(), "--size=30", "--out=" + folder.resolve(out)),
                Stream.of(options))
            .toArray(String[]::new));
  }

  private Mutation mutation() {
    return JsonFile.read(folder.resolve("out/m/mutation.json"), Mutation.class, 1);
  }

  private Mutation.Mutant mutant(int line, String original, String replacement) {
    return mutation().mutants().stream()
        .filter(
            one ->
                one.line() == line
                    && one.original().equals(original)
                    && one.replacement().equals(replacement))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theUsersOwnMutantsStandInForTheGeneratedOnes() throws IOException {
    Project project = new Project(folder);
    String module = Files.readString(project.path("M.atl"));
    project.write("own/a/Wrong.atl", module.replace("> 100", "> 5").replace("\n", "\r\n"));
    project.write("own/b/Label.atl", module.replace("</script>", "other"));
    project.write("own/c/Same.atl", module);
    project.write("own/d/Broken.atl", module.replace("endif,", ","));
    project.write("own/e/Foreign.atl", module.replace("from I", "from J"));
    project.write("own/notes.txt", "no mutant");
    String mutate = "mutate @ --size 10 --mutants @own --out @out";
    project.expect(
        1,
        mutate + " --min-score 0.6",
        "1 of 2 mutants killed",
        "M.atl:5 b/Label.atl: ",
        "Same.atl: it is the same as the original",
        "Broken.atl:4:",
        "Foreign.atl: it has neither");
    assertThat(mutation().discarded()).isEqualTo(3);
    assertThat(mutation().mutants())
        .map(one -> one.operator() + " " + one.line() + " " + one.fate())
        .containsExactly("a/Wrong.atl 4 KILLED", "b/Label.atl 5 UNNOTICED");

    project.expect(0, mutate + "1 --shard 1/2");
    project.write("own/b/Label.atl", module.replace("</script>", "third"));
    project.expect(0, mutate + "2 --shard 2/2");
    project.expect(2, "merge @out1 @out2 --out @merged", "--mutants");
    project.expect(2, mutate.replace("@own", "@own/c"), "holds no .atl file that is a mutant");
  }

  @Test
  void theFourFatesAreToldApart() {
    Outcome outcome = tracts("out");
    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(mutant(4, ">", "<=").killer().place()).isEqualTo("same");
    assertThat(mutant(2, "-", "+").killer().kind()).isIn(Finding.Kind.CRASH, Finding.Kind.TIMEOUT);
    assertThat(mutant(2, "-", "+").runs()).isEqualTo(1);
    assertThat(mutant(4, "100", "101").fate()).isEqualTo(Mutation.Fate.UNCHANGED);
    assertThat(mutant(4, "7", "8").fate()).isEqualTo(Mutation.Fate.UNREACHED);
    assertThat(mutant(4, "7", "8").runs()).isZero();
    Mutation.Witness witness = mutant(5, "'</script>'", "'mutant'").witness();
    assertThat(witness.objects()).isEqualTo(1);
    assertThat(witness.differences())
        .singleElement()
        .asString()
        .contains("is 'mutant', and in the original '</script>'");
    assertThat(folder.resolve("out/m").resolve(witness.model())).content().contains("value=\"1\"");
    assertThat(folder.resolve("out/m/report.html"))
        .content()
        .contains("Target of the mutant", "never reached")
        .doesNotContain("</script>");
  }

  /** No draw has the number that the rule looks for, and the original's search stops at it. */
  private void hideABranch() throws IOException {
    project.replace("tract.yaml", "search: 0", "search: 300");
    project.write(
        "tract.yaml",
        Files.readString(folder.resolve("tract.yaml"))
            .replaceFirst("scope:.*", "scope: {objects: {N: 1..4}}"));
    project.write(
        "M.atl",
        """
        module M; create O : N from I : N;
        rule Copy { from n : N!N to m : N!N (
          value <- if n.value - 700 = 4011 then 4711 else n.value endif,
          label <- if n.value - 900 = 8101 then 'rare' else '' endif) }
        """);
  }

  @Test
  void theSearchExposesWhatNoDrawDoesAndIsNamedForThoseAlone() throws IOException {
    hideABranch();
    tracts("out", "--search=0");
    assertThat(mutation().bySearch()).isEmpty();
    assertThat(mutant(3, "4711", "4712").fate()).isEqualTo(Mutation.Fate.UNREACHED);
    assertThat(mutant(3, "4011", "4012").fate()).isEqualTo(Mutation.Fate.UNCHANGED);
    List<Integer> hidden =
        mutation().mutants().stream()
            .filter(one -> one.exposedBy().isEmpty())
            .map(Mutation.Mutant::id)
            .toList();

    Outcome outcome = tracts("out");
    assertThat(mutation().bySearch()).extracting(Mutation.Mutant::id).isSubsetOf(hidden);
    assertThat(mutant(3, "4711", "4712").killer().model()).startsWith("search/");
    assertThat(mutant(4, "'rare'", "'mutant'").fate()).isEqualTo(Mutation.Fate.UNNOTICED);
    Mutation.Mutant shifted = mutant(3, "4011", "4012");
    assertThat(shifted.searched()).isBetween(1, 500);
    assertThat(folder.resolve("out/m").resolve(shifted.killer().model()))
        .content()
        .contains("4712");
    assertThat(mutation().with(Mutation.Fate.UNREACHED)).isEmpty();
    assertThat(outcome.out()).contains("Only the search exposed", "4011 → 4012 (killed)");
    assertThat(folder.resolve("out/m/report.html")).content().contains("Only the search exposed");
  }

  @Test
  void aFoundModelOnWhichTheOriginalDiffersFromItsReferenceKillsNothing() throws IOException {
    hideABranch();
    project.write("R.atl", Files.readString(folder.resolve("M.atl")).replace("'rare'", "'other'"));
    project.write(
        "tract.yaml", Files.readString(folder.resolve("tract.yaml")) + "reference: {atl: R.atl}");
    tracts("out", "--search=0", "--search-each=100");
    assertThat(mutant(3, "4711", "4712").fate()).isEqualTo(Mutation.Fate.KILLED);
    assertThat(mutant(4, "'rare'", "'mutant'").exposedBy()).isEmpty();
  }

  @Test
  void aStrongerContractOrAReferenceMeetsTheMinimumThatTheWeakOneMisses() throws IOException {
    tracts("out");
    String minimum = "--min-score=" + (mutation().score() + 0.01);
    assertThat(tracts("out", minimum).status()).isEqualTo(1);
    assertThat(folder.resolve("out/m/junit.xml"))
        .content()
        .containsPattern("<failure.*below the minimum");
    String weak = Files.readString(folder.resolve("tract.yaml"));
    project.write("tract.yaml", weak + "reference: {atl: M.atl}");
    assertThat(tracts("out", minimum).status()).isZero();
    project.write("tract.yaml", weak);
    project.write(
        "same.ocl",
        Files.readString(folder.resolve("same.ocl"))
            + " context trg::N inv labelled: label = '</script>'");
    assertThat(tracts("out", minimum).status()).isZero();
    assertThat(mutation().with(Mutation.Fate.UNNOTICED)).isEmpty();
  }

  @Test
  void aModelThatTheOriginalFailsKillsNothing() throws IOException {
    project.write("same.ocl", "context trg::N inv never: false");
    Outcome outcome = tracts("out");
    assertThat(outcome.out()).contains("The original passes on no model");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(mutation().with(Mutation.Fate.KILLED)).isEmpty();
  }

  @Test
  void mergedShardsAreTheWhole() throws IOException {
    hideABranch();
    tracts("out", "--min-score=0.99");
    assertThat(tracts("s1", "--min-score=0.99", "--shard=1/2").status()).isZero();
    tracts("s2", "--min-score=0.99", "--shard=2/2");
    assertThat(
            Outcome.of(
                    "merge",
                    folder.resolve("s2").toString(),
                    folder.resolve("s1").toString(),
                    "--out=" + folder.resolve("all"))
                .status())
        .isEqualTo(1);
    for (String file : List.of("mutation.json", "results.json", "report.html", ".tracts-files")) {
      assertThat(folder.resolve("all/m").resolve(file))
          .hasSameBinaryContentAs(folder.resolve("out/m").resolve(file));
    }
  }

  @Test
  void whatCannotBeMutatedIsRefused() throws IOException {
    assertThat(tracts("out", "--min-score=80").err()).contains("between 0 and 1");
    assertThat(tracts("out", "--search-each=-1").err()).contains("at least 0");
    project.write("tract.yaml", "source: {metamodel: n.emf}\ntransformation: {java: Some}");
    assertThat(tracts("out").err()).contains("tract.yaml:2", "only an ATL transformation");
  }
}
