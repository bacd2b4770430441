package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --recursive}, which the Maven plugin always gives. */
final class RecursiveTest {
  @Test
  void aTractInASubfolderIsRunAndGetsABaseline(@TempDir Path folder) throws IOException {
    Project project = Project.ofNumbers(folder);
    project.module("a/b/Wrong.atl", "0");
    project.write("a/b/tract.yaml", "extends: ../../tract.yaml\ntransformation: {atl: Wrong.atl}");
    project.write("a/misnamed.yaml", "extends: ../tract.yaml");
    project.write(".hidden/tract.yaml", "not: a tract");
    String run = "run @ --size 2 --out @out";

    project.expect(0, run);
    project.write("out/copy/tract.yaml", "not: a tract");
    project.expect(1, run + " --recursive", "misnamed.yaml: warning: passed over");
    project.expect(0, "baseline @ --recursive --out @out");
    assertThat(project.path("a/b/baselines/b.json")).exists();
  }
}
