package org.tracts.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.results.Explanation;
import org.tracts.results.GeneratedFile;

final class FailureTextTest {
  private static CodeLocation at(String rule, int line) {
    return new CodeLocation(rule, "M.atl", line);
  }

  private static List<String> crash(List<CodeLocation> stack, CodeLocation... suspects) {
    return FailureText.explained(
        new Finding(Finding.Kind.CRASH, "M.atl:1", "trouble", stack),
        new Explanation(
            List.of(),
            Lists.map(List.of(suspects), site -> new Explanation.Suspect(site, "code", "did it")),
            List.of()));
  }

  @Test
  void aCrashDoesNotRepeatItsFramesAsSuspects() {
    assertThat(crash(List.of(at("Child", 3)), at("Parent", 3)))
        .containsExactly("  trouble", "    at Child (M.atl:3)");
  }

  @Test
  void aRefusalKeepsItsLinesAndShowsTheFileAroundTheFault() {
    String text = String.join("\r\n", Lists.tabulate(40, i -> "\tline " + (i + 1)));
    List<GeneratedFile> files = List.of(new GeneratedFile("a/B.c", text, false, true, 20));

    assertThat(
            FailureText.explained(
                new Finding(Finding.Kind.REFUSED, "cc: no", "cc ended:\na/B.c:20: no"),
                new Explanation(List.of(), List.of(), List.of(), files)))
        .startsWith("  cc ended:", "  a/B.c:20: no", "  a/B.c:", "    15 |     line 15")
        .endsWith("    26 |     line 26", "       | ...");
  }

  @Test
  void aLongStackSaysThatItIsCutAndStillNamesTheRuleThatAsked() {
    List<CodeLocation> stack = Lists.tabulate(7, i -> at(i < 6 ? "helper" : "Asker", i + 1));

    assertThat(crash(stack, at("helper", 1), at("Asker", 7)))
        .endsWith(
            "    at helper (M.atl:5)",
            "    ... and 2 calls more",
            "  further suspects:",
            "    Asker (M.atl:7) did it",
            "      code");
  }
}
