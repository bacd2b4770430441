package org.tracts.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.execution.SharedSource;
import org.tracts.execution.Shortcut;
import org.tracts.execution.WorkerHost;
import org.tracts.execution.WorkerPool;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.tract.Tract;

final class AtlShortcutTest extends BoxesFixture {
  private static final String ATL = Boxes.SIDES + "transformation:\n  atl: M.atl";

  private Tract tract(String size, String more) throws IOException {
    boxes.write(
        "M.atl",
        """
        module M;
        create OUT : Out from IN : In;
        helper def : long(n : Integer) : String =
          if n = 0 then 'x' else let s : String = thisModule.long(n - 1) in s + s endif;
        rule R { from b : In!Box to g : Out!Sack (size <- %s) }
        """
            .formatted(size));
    return boxes.tract(ATL + more);
  }

  private WorkerRequest.Transform request() {
    return new WorkerRequest.Transform(
        folder.resolve("source.xmi").toFile(),
        Boxes.box(5).getBytes(StandardCharsets.UTF_8),
        false);
  }

  private static Shortcut shortcut(Tract tract) {
    return ((Shortcut.Provider) DeclaredTransformation.of(tract)).shortcut(tract);
  }

  @Test
  void itGivesWhatAWorkerDoes() throws IOException {
    String size = "if b.size > 3 then thisModule.long(2).size() else 0 endif";
    WorkerReply.Ran here = runHere(tract(size, "")).orElseThrow();

    Tract inWorkers = tract(size, "\n  steps: 5000");
    assertThat(shortcut(inWorkers)).isSameAs(Shortcut.NONE);
    try (WorkerPool workers = new WorkerPool(inWorkers, WorkerHost.THREAD)) {
      assertThat(here).usingRecursiveComparison().isEqualTo(workers.transform(request()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b.twin.size",
        "b.size.debug('seen')",
        "'abc'.length()",
        "if b.oclType().refSetValue('abstract', false) = b then 0 else 1 endif",
        "if b.oclType().refUnsetValue('abstract') = b then 0 else 1 endif",
        "thisModule.long(21).size()"
      })
  void whatCrashesPrintsReachesPastItsModelsOrTakesLongIsLeftToAWorker(String size)
      throws IOException {
    Tract tract = tract(size, "");

    assertThat(runHere(tract)).isEmpty();
    try (WorkerPool workers = new WorkerPool(tract, WorkerHost.THREAD)) {
      assertThat(workers.transform(request()).findings()).hasSize(size.contains("twin") ? 1 : 0);
    }
  }

  private Optional<WorkerReply.Ran> runHere(Tract tract) {
    return shortcut(tract).run(List.of(new SharedSource(Metamodels.of(tract), request()))).get(0);
  }
}
