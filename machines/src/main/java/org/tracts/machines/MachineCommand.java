package org.tracts.machines;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.tracts.collect.Lists;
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
  private static final int REFUSED = 2;
  private static final int INCONCLUSIVE = 3;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE.uml", description = "A Papyrus or Eclipse UML2 file.")
  private Path file;

  @Option(
      names = "--machine",
      paramLabel = "NAME",
      description = "Only this one, if there are several.")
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

  @Option(names = "--package", paramLabel = "NAME", description = "The Java package of the tests.")
  private String javaPackage;

  @Option(
      names = "--strict",
      description =
          "Refuse a machine that needs a reading, or of which something would be left out.")
  private boolean strict;

  @Option(names = "--depth", paramLabel = "N", description = "The most steps before a goal.")
  private int depth = 30;

  @Option(
      names = "--paths",
      paramLabel = "N",
      description = "The most returns of the search to a flat state.")
  private int paths = 2_000;

  @Option(names = "--bound", paramLabel = "N", description = "Inputs lie between -N and N.")
  private long bound = 10_000;

  @Option(names = "--length", paramLabel = "N", description = "The most characters of an input.")
  private int length = 64;

  @Option(
      names = "--elements",
      paramLabel = "N",
      description = "The most elements of a collection.")
  private int elements = 6;

  @Option(
      names = "--solver-budget",
      paramLabel = "N",
      description = "Z3's resource units for each question.")
  private int solverBudget = 500_000;

  @Option(names = "--out", paramLabel = "FOLDER", description = "The tests go to FOLDER/NAME.")
  private Path out = Path.of("tracts-out");

  @Override
  public Integer call() {
    SearchLimits limits = new SearchLimits(depth, paths, bound, length, elements, solverBudget);
    TestGenerator.Batch batch =
        TestGenerator.run(
            new GenerationOptions(
                file,
                Optional.ofNullable(machine),
                coverage,
                templates,
                Optional.ofNullable(javaPackage),
                strict,
                limits,
                out));
    Set<String> said = new HashSet<>();
    for (TestGenerator.Output output : batch.outputs()) {
      print(Lists.filter(output.results().findings(), said::add), spec.commandLine().getErr());
      print(output.summary(), spec.commandLine().getOut());
    }
    batch
        .refusals()
        .forEach(refusal -> print(refusal.lines().toList(), spec.commandLine().getErr()));
    if (batch.outputs().size() + batch.refusals().size() > 1) {
      print(List.of(batch.summary()), spec.commandLine().getOut());
    }
    if (strict && !batch.refusals().isEmpty()) {
      return REFUSED;
    }
    return batch.conclusive() ? 0 : INCONCLUSIVE;
  }

  private static void print(List<String> lines, PrintWriter stream) {
    lines.stream().map(ControlCharacters::line).forEach(stream::println);
  }
}
