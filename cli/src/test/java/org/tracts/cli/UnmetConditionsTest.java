package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.results.StratumResult;

/** Which constraints count as tested by the numbers from 1 to 10. */
final class UnmetConditionsTest {
  @Test
  void aConstraintIsUnmetIfNoModelGetsPastItsConditions(@TempDir Path folder) throws IOException {
    Project project = Project.ofNumbers(folder);
    project.write(
        "same.ocl",
        """
        context trg::N
        inv plain: value > 0
        inv metImplies: value = 3 implies value > 0
        inv unmetImplies: value = 11 implies false
        inv unmetNested: value > 2 implies (value < 2 implies false)
        inv metLoop: trg::N.allInstances()->forAll(a, b | a = b implies a.value = b.value)
        inv unmetLoop: trg::N.allInstances()->select(value > 10)->forAll(false)
        inv unmetInLoop: trg::N.allInstances()->forAll(a, b | a.value > b.value + 10 implies false)
        inv metLet: let twice = 2 * value in twice = 4 implies true
        inv unmetLet: let twice = 2 * value in twice = 5 implies false
        inv metIf: if value > 5 then true else value < 6 endif
        inv unmetIf: if value > 10 then false else true endif
        inv metOr: value > 0 or false
        inv unmetOr: not (value > 10) or false
        inv metAnd: (value > 10 implies false) and value > 0
        inv unmetAnd: (value > 10 implies false) and (value < 0 implies false)
        inv broken: Set{1}->forAll(n | n / 0 > 1 implies false)
        """);
    project.expect(1, "run @ --size 60 --shrink-budget 0 --out @out");

    assertThat(project.results("out/copy").caveats().unmet())
        .containsExactly(
            "unmetImplies",
            "unmetNested",
            "unmetLoop",
            "unmetInLoop",
            "unmetLet",
            "unmetIf",
            "unmetOr",
            "unmetAnd");
  }

  @Test
  void theObjectsThatMetAConditionAreCountedInAWholeRunAndInMergedShards(@TempDir Path folder)
      throws IOException {
    Project project = Project.ofNumbers(folder);
    project.replace(
        "tract.yaml",
        "scope: {",
        "terms: {big: '(N.allInstances()->size() > 9) or (1 > 2) -- never'}\nscope: {objects: {N: 3}, roots: {N: 3}, ");
    project.write(
        "same.ocl",
        """
        context trg::N
        inv all: value > 0
        inv one: self = trg::N.allInstances()->any(true) implies value > 0
        inv none: value > 10 implies false
        context Tract
        inv model: trg::N.allInstances()->notEmpty()
        inv pairs: trg::N.allInstances()->forAll(a, b | a <> b implies a.value > 0)
        inv both: trg::N.allInstances()->forAll(value > 0) and src::N.allInstances()->forAll(value > 0)
        """);
    project.expect(0, "run @ --size 5 --out @whole");
    project.expect(0, "run @ --size 5 --shard 1/2 --out @a");
    project.expect(0, "run @ --size 5 --shard 2/2 --out @b");
    project.expect(0, "merge @a @b --out @merged");

    for (String run : List.of("whole/copy", "merged/copy")) {
      assertThat(project.results(run).strata())
          .filteredOn(stratum -> stratum.runs() > 0)
          .extracting(StratumResult::tested)
          .containsExactly(
              Map.of("all", 15L, "one", 5L, "none", 0L, "model", 5L, "pairs", 15L, "both", 30L));
      assertThat(project.path(run + "/report.html"))
          .content()
          .contains("<code>(N.allInstances()-&gt;size() &gt; 9) or (1 &gt; 2)</code>");
    }
  }
}
