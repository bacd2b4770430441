package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.results.Changes;
import org.tracts.results.Failure;

/** A crash keeps its id while its code stays, wherever that stands. */
final class CrashIdsTest {
  private static final String RUN = "run @ --size 20 --shrink-budget 0 --out @out";
  private static final String HEADER = "module M; create O : N from I : N;\n";
  private static final String LOW =
      """
      rule Low { from n : N!N (n.value < 3) to m : N!N (
        value <- if n.value = 1 then
          n.value.div(0)
        else
          n.value.div(0)
        endif) }
      """;
  private static final String HIGH =
      """
      rule High { from n : N!N (n.value > 2) to m : N!N (value <-
          n.value.div(0)
      ) }
      """;

  private Project project;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.replace("tract.yaml", "1..10", "1..3");
  }

  private List<Failure> crashes(String file, String text) throws IOException {
    project.write(file, text);
    project.expect(1, RUN);
    return Lists.filter(
        project.results("out/copy").failures(), one -> one.kind() == Finding.Kind.CRASH);
  }

  private void assertSameIdsElsewhere(String file, String before, String after, int count)
      throws IOException {
    List<Failure> first = crashes(file, before);
    List<Failure> second = crashes(file, after);
    assertThat(first).hasSize(count);
    assertThat(second)
        .map(one -> one.id() + " " + one.count())
        .containsExactlyInAnyOrderElementsOf(Lists.map(first, one -> one.id() + " " + one.count()));
    assertThat(second).map(Failure::place).isNotEqualTo(Lists.map(first, Failure::place));
  }

  @Test
  void equalLinesOfAtlStayApartThroughCommentsAndAnotherOrder() throws IOException {
    String commented = LOW.replace("div(0)", "div( 0 ) -- why?\n");
    assertSameIdsElsewhere("M.atl", HEADER + LOW + HIGH, HEADER + "\n" + HIGH + commented, 3);
  }

  @Test
  void aConflictGoesByItsTwoRules() throws IOException {
    String first = "rule A { from n : N!N to m : N!N }\n";
    String second = "rule B { from n : N!N to m : N!N }\n";
    assertSameIdsElsewhere("M.atl", HEADER + first + second, HEADER + "\n" + second + first, 1);
  }

  @Test
  void soDoTheLinesOfEtl() throws IOException {
    project.replace("tract.yaml", "atl: M.atl", "etl: M.etl");
    String rule =
        "rule %s transform n : Source!N to m : Target!N {\n guard: %s\n m.value = n.lost;\n}\n";
    String low = rule.formatted("Low", "n.value < 3");
    String high = rule.formatted("High", "n.value > 2");
    assertSameIdsElsewhere(
        "M.etl", low + high, high + low.replace(" m.value", " m.value = 1;\n m.value"), 2);
  }

  @Test
  void andThoseOfJavaAndItsLambdas() throws IOException {
    project.replace("tract.yaml", "atl: M.atl", "java: M.java");
    String java =
        """
        import org.eclipse.emf.ecore.resource.Resource;
        public class M {
          public void transform(Resource source, Resource target) { %s
            var n = source.getContents().get(0);
            int value = (int) n.eGet(n.eClass().getEStructuralFeature("value"));
            if (value == 1)
              throw new IllegalStateException();
            if (value == 2)
              throw new IllegalStateException();
            source.getContents().forEach(one -> {
              throw new IllegalStateException();
            });
          }
        }
        """;
    String more = "\nint size = 0;\nsource.getContents().forEach(one -> one.eClass());\n";
    assertSameIdsElsewhere("M.java", java.formatted(""), java.formatted(more), 3);
  }

  @Test
  void aBaselineWhoseIdsHoldTheLineMatchesThereAndAfterAMove() throws IOException {
    Failure crash = crashes("M.atl", HEADER + HIGH).get(0);
    String old = Failure.idOf(Finding.crash(crash.place(), ""));
    project.write(
        "old.json",
        """
        {"format": 1, "pinned": [], "failures": [{"id": "%s", "place": "M.atl:3", "message": "%s",
          "suspects": [{"rule": "High", "file": "M.atl", "line": 3}]}]}
        """
            .formatted(old, crash.message()));

    assertThat(since(HEADER + HIGH).kept()).containsExactly(crash.id());
    assertThat(since(HEADER + HIGH.replace("div(0)", "lost")).kept()).hasSize(1);
    // Another rule now crashes on that line, and with that message.
    Changes moved = since(HEADER + LOW.replaceFirst("\n", "") + HIGH);
    assertThat(moved.kept()).containsExactly(crash.id());
    assertThat(moved.added()).hasSize(2);
    assertThat(moved.unchecked()).isEmpty();
  }

  private Changes since(String module) throws IOException {
    project.write("M.atl", module);
    project.expect(1, RUN + " --baseline @old.json");
    return project.results("out/copy").baseline();
  }
}
