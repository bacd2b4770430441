package org.tracts.machines;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.flat.Flattener;
import org.tracts.machines.report.MachineResults;
import org.tracts.machines.search.SearchLimits;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.uml.UmlReader;

/** A folder in which a test generates from a model. */
public record MachineFolder(Path folder) {
  public static final SearchLimits LIMITS = new SearchLimits(30, 2_000, 10_000, 64, 6, 500_000);

  public Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestGenerator.Output generate(
      Path file, String coverage, SearchLimits limits, String... templates) {
    return TestGenerator.run(
            new GenerationOptions(
                file,
                Optional.empty(),
                List.of(coverage.split(",")),
                List.of(templates),
                Optional.empty(),
                false,
                limits,
                folder.resolve("out")))
        .outputs()
        .get(0);
  }

  public TestGenerator.Output generate(String model, String... templates) {
    return generate(write("model.uml", model), "states,transitions", LIMITS, templates);
  }

  public MachineResults results(String model, String coverage, SearchLimits limits) {
    return generate(write("model.uml", model), coverage, limits).results();
  }

  public FlatMachine flatten(String model, Findings findings) {
    try (SmtSolver solver = new SmtSolver(LIMITS.solverBudget(), LIMITS.bound(), LIMITS.length())) {
      return Flattener.flatten(
          UmlReader.machines(write("model.uml", model), Optional.empty())
              .get(0)
              .read(LIMITS.elements(), findings),
          solver,
          findings);
    }
  }
}
