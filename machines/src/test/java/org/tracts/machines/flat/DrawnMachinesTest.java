package org.tracts.machines.flat;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.io.ModelFiles;
import org.tracts.machines.MachineFolder;
import org.tracts.machines.chart.Findings;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

final class DrawnMachinesTest {
  private static final int MACHINES = Integer.getInteger("machines", 64);

  /**
   * About a quarter of the machines have a join. To draw more and pick those is quicker than to
   * solve for them.
   */
  private static final int DRAWS_EACH = 12;

  private static final int SEQUENCES = 30;
  private static final int EVENTS = 15;

  @Test
  void theFlatMachineAgreesWithADirectInterpreter(@TempDir Path folder) {
    Tract tract =
        TractReader.read(Path.of("src/test/resources/org/tracts/machines/flat/tract.yaml"));
    Map<String, byte[]> models = new ConcurrentSkipListMap<>();
    Sampler.draw(
        Plan.of(tract, SamplingOptions.of(SampleSize.of(DRAWS_EACH * MACHINES), 1)), models::put);
    Set<String> exercised = new TreeSet<>();
    Random random = new Random(1);
    Map<Boolean, Integer> taken = new HashMap<>();
    models.forEach(
        (name, xmi) -> {
          Drawn drawn =
              new Drawn(
                  ModelFiles.read(tract.source().metamodel(), Path.of(name), xmi).roots().get(0));
          if (taken.merge(drawn.hasJoin(), 1, Integer::sum)
                  <= (drawn.hasJoin() ? MACHINES / 4 : MACHINES * 3 / 4)
              && new Interpreter(drawn).start() == Interpreter.Outcome.DONE) {
            FlatMachine flat =
                new MachineFolder(folder).flatten(DrawnUml.of(drawn), new Findings());
            for (int i = 0; i < SEQUENCES; i++) {
              exercised.addAll(compare(name, new Interpreter(drawn), new FlatRun(flat), random));
            }
          }
        });

    assertThat(exercised)
        .contains(
            "plain",
            "local",
            "internal",
            "choice",
            "junction",
            "shallow",
            "deep",
            "entryPoint",
            "exitPoint",
            "fork",
            "join",
            "finalState",
            "terminate",
            "priority",
            "together",
            "conflict",
            "completion",
            "composite completion");
  }

  private static Set<String> compare(String name, Interpreter direct, FlatRun flat, Random random) {
    direct.start();
    String trace = name;
    for (int i = 0; i < EVENTS; i++) {
      assertThat(flat.state()).as(trace).containsExactlyInAnyOrderElementsOf(direct.state());
      assertThat(flat.value("total")).as(trace).isEqualTo(String.valueOf(direct.total()));
      String event = List.of("a", "b", "c").get(random.nextInt(3));
      boolean named = random.nextInt(4) > 0;
      trace += " " + event + "/" + named;
      Interpreter.Outcome outcome = direct.send(event, named);
      boolean taken = flat.send(event, named);
      if (outcome != Interpreter.Outcome.DONE) {
        assertThat(taken && outcome == Interpreter.Outcome.CONFLICT).as(trace).isFalse();
        break;
      }
    }
    return direct.exercised;
  }
}
