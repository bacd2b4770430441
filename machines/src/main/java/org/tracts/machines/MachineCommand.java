package org.tracts.machines;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.tracts.machines.search.SearchLimits;
import org.tracts.pages.ControlCharacters;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code tracts machine} command, which the main jar finds by this name. */
@Command(
    name = "machine",
    description = "Generate tests from a UML state machine.",
    showDefaultValues = true)
final class MachineCommand implements Callable<Integer> {
  private static final int INCONCLUSIVE = 3;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE.uml", description = "A Papyrus or Eclipse UML2 file.")
  private Path file;

  @Option(
      names = "--machine",
      paramLabel = "NAME",
      description = "Which one, if there are several.")
  private String machine;

  @Option(
      names = "--coverage",
      paramLabel = "CRITERION",
      split = ",",
      defaultValue = "states,transitions",
      description = "Of states, transitions, pairs and round-trips.")
  private List<String> coverage;

  @Option(
      names = "--template",
      paramLabel = "NAME",
      split = ",",
      defaultValue = "junit,pytest,cpp",
      description = "One of ours, or the folder of your own.")
  private List<String> templates;

  @Option(names = "--depth", paramLabel = "N", description = "The most steps before a goal.")
  private int depth = 30;

  @Option(
      names = "--paths",
      paramLabel = "N",
      description = "The most returns of the search to a flat state.")
  private int paths = 2_000;

  @Option(names = "--bound", paramLabel = "N", description = "Inputs lie between -N and N.")
  private long bound = 10_000;

  @Option(
      names = "--solver-budget",
      paramLabel = "N",
      description = "Z3's resource units for each question.")
  private int solverBudget = 500_000;

  @Option(names = "--out", paramLabel = "FOLDER", description = "The tests go to FOLDER/NAME.")
  private Path out = Path.of("tracts-out");

  @Override
  public Integer call() {
    SearchLimits limits = new SearchLimits(depth, paths, bound, solverBudget);
    TestGenerator.Output output =
        TestGenerator.run(
            new GenerationOptions(
                file, Optional.ofNullable(machine), coverage, templates, limits, out));
    output.results().findings().stream()
        .map(ControlCharacters::line)
        .forEach(spec.commandLine().getErr()::println);
    output.summary().stream()
        .map(ControlCharacters::line)
        .forEach(spec.commandLine().getOut()::println);
    return output.results().conclusive() ? 0 : INCONCLUSIVE;
  }
}
