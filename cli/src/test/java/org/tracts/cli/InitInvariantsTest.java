package org.tracts.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.ocl.Invariant;
import org.tracts.tract.TractReader;

final class InitInvariantsTest {
  @Test
  void whatAllExamplesKeepIsDraftedAndReadsOnceItIsUncommented(@TempDir Path folder)
      throws IOException {
    Path metamodel =
        Files.writeString(
            folder.resolve("m.emf"),
            """
            @namespace(uri="m", prefix="m") package m;
            class Plan { val Task[*] tasks; }
            class Task { attr String name; attr String owner; attr String fallback; ref Task[*] after; ref Task peer; }
            """);
    Files.writeString(
        folder.resolve("real.xmi"),
        """
        <m:Plan xmlns:m="m">
          <tasks name="a" owner="x" fallback="c" peer="//@tasks.1"/>
          <tasks name="b" owner="x" fallback="c" after="//@tasks.0" peer="//@tasks.0"/>
          <tasks name="c" after="//@tasks.1"/>
        </m:Plan>
        """);

    Outcome.of("init", "--source", metamodel.toString(), "--out", folder.toString());

    Path tract = folder.resolve("tract.yaml");
    assertThat(TractReader.read(tract).source().constraints()).isEmpty();
    Path drafts = folder.resolve("assumed.ocl");
    Files.writeString(drafts, Files.readString(drafts).replaceAll("(?m)^-- (?=context|inv)", ""));
    assertThat(TractReader.read(tract).source().constraints())
        .extracting(Invariant::name)
        .containsExactly(
            "presentTaskName",
            "uniquePlanTasks",
            "uniqueTaskName",
            "acyclicTaskAfter",
            "knownTaskFallback");
  }
}
