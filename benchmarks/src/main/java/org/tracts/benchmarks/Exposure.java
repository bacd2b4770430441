package org.tracts.benchmarks;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tracts.mutation.Mutator;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Progress;
import org.tracts.results.Mutation;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Counts the mutants of the ATL examples that a suite exposes: those that fail the tract or change
 * the output, so that the strength of the contract plays no part.
 */
final class Exposure {
  private static final int SEEDS = 3;

  private Exposure() {}

  static void mutants() {
    for (String example : List.of("bibtex2docbook", "families2persons", "class2relational")) {
      Tract tract =
          TractReader.read(Benchmarks.HOME.resolve("examples/" + example + "/tract.yaml"));
      for (int size : new int[] {8, 76, 1_071}) {
        List<Mutation> fair =
            IntStream.range(0, SEEDS)
                .mapToObj(seed -> mutate(tract, Method.RANDOM, size, seed))
                .toList();
        Mutation enumerated = mutate(tract, Method.ENUMERATE, size, 0);
        Benchmarks.print(
            "%s, %d mutants, --size %d: fair exposes %s with %d models, enumerate %d with %d",
            example,
            enumerated.mutants().size(),
            size,
            fair.stream().map(Exposure::exposed).toList(),
            fair.get(0).models(),
            exposed(enumerated),
            enumerated.models());
      }
    }
  }

  private static int exposed(Mutation mutation) {
    return mutation.with(Mutation.Fate.KILLED).size()
        + mutation.with(Mutation.Fate.UNNOTICED).size();
  }

  private static Mutation mutate(Tract tract, Method method, int size, int seed) {
    Pipeline pipeline =
        new Pipeline(
            Benchmarks.sampling(method, size, seed),
            Benchmarks.OUT,
            Progress.SILENT,
            Duration.ZERO);
    return new Mutator(
            pipeline, tract, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty())
        .whole(Map.of())
        .mutation();
  }
}
