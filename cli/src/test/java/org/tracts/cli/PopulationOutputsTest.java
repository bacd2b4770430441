package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.results.Results;

/**
 * What the commands say of a population whose valid models are so rare that most need the solver.
 */
final class PopulationOutputsTest {
  private static final String RUN = "run @. --size 12 ";

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void prepare() throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("n.emf", "value; }", "value; attr int[1] a; attr int[1] b; }");
    project.write("high.ocl", "context N inv high: value + a + b > 135");
    project.replace("tract.yaml", "source: {", "source: {invariants: high.ocl, ");
    project.replace("tract.yaml", "1..10", "1..50, N.a: 1..50, N.b: 1..50");
  }

  @Test
  void everyOutputCountsTheRepairedAndTheDifferentAndKeepsTheGuarantee() throws IOException {
    project.expect(0, RUN + "--max-failure-rate 0.3 --out @out");
    Results results = project.results("out/copy");
    int repaired = results.draws().repaired();
    String counts = repaired + " repaired, " + results.draws().distinct() + " different models";

    assertThat(repaired).isBetween(1, 12);
    assertThat(results.draws().population()).isEqualTo("generative");
    assertThat(results.estimate().guaranteed()).isTrue();
    for (String output :
        List.of(
            project.said(),
            project.files("out/copy").get("report.html"),
            project.files("out/copy").get("junit.xml"))) {
      assertThat(output)
          .contains("Population: generative", counts)
          .doesNotContain("not guaranteed");
    }
    project.expect(0, "sample @. --size 12 --out @suite", "12 draws: " + repaired + " repaired");
    assertThat(project.path("suite/copy/suite.json"))
        .content()
        .contains("\"fairness\": \"repaired\"", "\"repaired\": " + repaired);
    project.expect(0, "run @. --suite @suite --max-failure-rate 0.3 --out @again", counts);
  }

  @Test
  void shardsRepairTheSameDrawsAndCountTheirOwn() throws IOException {
    project.expect(0, RUN + "--out @whole");
    int repaired = project.results("whole/copy").draws().repaired();
    for (int i = 1; i <= 2; i++) {
      project.expect(0, RUN + "--shard " + i + "/2 --out @s" + i, "Population: generative");
      repaired -=
          Integer.parseInt(
              Pattern.compile("6 draws: (\\d) repaired")
                  .matcher(project.said())
                  .results()
                  .findFirst()
                  .orElseThrow()
                  .group(1));
    }
    project.expect(0, "merge @s1 @s2 --out @merged");

    assertThat(repaired).isZero();
    assertThat(project.files("merged/copy/models")).isEqualTo(project.files("whole/copy/models"));
    assertThat(project.results("merged/copy")).isEqualTo(project.results("whole/copy"));
  }

  @Test
  void uniformRefusesWhatOnlyGenerativeCanDraw() throws IOException {
    project.write(
        "n.emf",
        "@namespace(uri=\"urn:n\", prefix=\"n\") package n; class Box { val N[*] all; } class N { attr int[1] value; }");
    project.write("high.ocl", "context Box inv different: all->isUnique(value)");
    project.write(
        "tract.yaml",
        """
        source: {metamodel: n.emf, invariants: high.ocl}
        scope: {objects: {N: 22}, values: {N.value: 1..22}}
        """);

    project.expect(
        2, "sample @. --size 4 --population uniform --out @out", "population: generative");
    assertThat(project.path("out")).doesNotExist();
    project.expect(0, "sample @. --size 4 --out @out", "4 draws: 0 repaired, 4 different files");
  }

  /** Each edge is one node's {@code into} and another's {@code outs}, so no node can have two. */
  @ParameterizedTest
  @ValueSource(strings = {"generative", "uniform"})
  void planningEndsWhenItsTimeIsUp(String population) throws IOException {
    project.write(
        "n.emf",
        """
        @namespace(uri="urn:n", prefix="n") package n;
        class Graph { val Node[*] nodes; val Edge[*] edges; }
        class Node { ref Edge[+]#from outs; ref Edge#to into; }
        class Edge { ref Node[1]#outs from; ref Node[1]#into to; }
        """);
    project.write(
        "tract.yaml",
        """
        source: {metamodel: n.emf}
        terms:
          fork: Node.allInstances()->exists(outs->size() = 2)
        """);

    project.expect(
        3,
        "plan @. --planning-budget 1 --out @out --population " + population,
        "Stratum true is undecided",
        "planning ran out of time. Raise --planning-budget");
  }
}
