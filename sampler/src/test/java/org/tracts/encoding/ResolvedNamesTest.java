package org.tracts.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.strata.FixedCountProblem;
import org.tracts.testing.Sketch;
import org.tracts.tract.Tract;
import org.tracts.universe.ModelDecoder;

/** The solver knows opposites, static helpers and tuples exactly as the judge does. */
class ResolvedNamesTest {
  private static final String METAMODEL =
      """
      class Box {
        val Item[*] items;
      }
      class Item {
        attr int[1] n;
        ref Item next;
        @"http://schema.omg.org/spec/MOF/2.0/emof.xml#Property.oppositeRoleName"(body="owner")
        ref Item twin;
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "self.Item->size() = n",
        "Box.items->exists(Item->isEmpty())",
        "owner <> null implies owner.n > n",
        "not owner.oclIsInvalid()",
        "n = 1 or Item::over(n)",
        "Tuple{status = n > 0, message = oclContents()->size().toString()}"
      })
  void theCircuitAgreesWithTheJudge(String claim, @TempDir Path folder) {
    String ocl =
        "context Item static def: over(k : Integer) : Boolean = Item.allInstances()->exists(n > k) inv claim: ";
    String scope = "scope: {objects: {Box: 1, Item: 2}, values: {Item.n: [0, 1]}}";

    Tract bound = new Sketch(METAMODEL, ocl + claim, scope).read(folder);
    Judge judge = new Judge(bound);
    List<Boolean> all = verdicts(bound.holding(List.of()), judge);
    assertThat(all).contains(true, false);
    assertThat(verdicts(bound, judge)).containsOnly(true).hasSize(Collections.frequency(all, true));
  }

  /** What the judge says of each model that the tract's circuit accepts. */
  private static List<Boolean> verdicts(Tract tract, Judge judge) {
    FixedCountProblem problem =
        new FixedCountProblem(tract, new EncodingCache(), new int[] {1, 2}, List.of());
    List<Boolean> verdicts = new ArrayList<>();
    Assignments.forEach(
        problem,
        values -> {
          if (Assignments.accepted(problem, values, problem.netlist().evaluate(values))) {
            XmiResource resource =
                ModelFiles.newResource(tract.source().metamodel(), Path.of("m.xmi"));
            resource
                .getContents()
                .addAll(ModelDecoder.assemble(problem.layout(), values, new SplittableRandom(0)));
            verdicts.add(judge.source(new Model(resource.getContents())).holds());
          }
        });
    return verdicts;
  }
}
