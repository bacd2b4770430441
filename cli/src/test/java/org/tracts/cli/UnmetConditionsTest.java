package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
