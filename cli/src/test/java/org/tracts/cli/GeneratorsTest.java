package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a target of text. */
final class GeneratorsTest {
  private static final String RUN = "run @gen --size 2 --out @out";
  private static final String INIT = " --no-examples --source @n.emf --out @gen";

  private Project project;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    project = Project.ofNumbers(folder);
    project.write("n.egl", "<b>[%=n.value%]");
    project.write("main.egx", rule("n.txt"));
  }

  private static String rule(String target) {
    return "rule Each transform n : N { template: 'n.egl' target: '" + target + "' }";
  }

  @Test
  void initAndAgainstTakeAnEgxModule() throws IOException {
    project.expect(2, "init @main.egx --target @n.emf" + INIT, "drop --target");
    project.expect(0, "init @main.egx" + INIT, "text: true", "egl: ../main.egx");
    project.write("old.egx", rule("old.txt"));

    project.expect(1, RUN + " --against @old.egx", "old.txt");
  }

  @Test
  void initKnowsAJavaGeneratorByItsMethod() throws IOException {
    project.write(
        "Gen.java",
        "public class Gen { public static java.util.Map<String, String> generate(Object n) {} }");
    project.write("Check.java", "public class Check { public void transform() { generate(); } }");

    project.expect(0, "init @Gen.java" + INIT, "text: true");
    assertThat(project.path("gen/contract.ocl")).content().contains("trg::File");
    project.expect(0, "init @Check.java" + INIT + "/check");
    assertThat(project.said()).doesNotContain("text: true");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aStoredFileOfAnyNameGivesWayToTheNextRun() throws IOException {
    project.write("none.ocl", "context File inv none: false");
    project.write(
        "gen/tract.yaml",
        """
        source: {metamodel: ../n.emf}
        target: {text: true, constraints: ../none.ocl}
        transformation: {egl: ../main.egx}
        scope: {total: 1}
        """);
    for (String name : new String[] {"a::b", "a::b", "a/.b"}) {
      project.write("main.egx", rule(name));
      project.expect(1, RUN);
      assertThat(project.files("out/gen/failures/constraint-none/target")).containsOnlyKeys(name);
    }
    assertThat(project.path("out/gen/report.html")).content().contains("&lt;b&gt;");
  }
}
