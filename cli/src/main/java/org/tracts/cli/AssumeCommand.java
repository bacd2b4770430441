package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.reports.AssumptionsText;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;
import org.tracts.tract.TractFiles;
import org.tracts.tract.TractReader;
import org.tracts.triage.Assumptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "assume",
    description = "Add the preconditions of the last run's causes to the tract.")
final class AssumeCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(
      index = "0",
      paramLabel = "PATH",
      arity = "0..1",
      defaultValue = ".",
      description = "A tract file, or its folder. Default: the current folder.")
  private Path path = Path.of(".");

  @Parameters(index = "1..*", paramLabel = "CAUSE", description = "The id of a cause.")
  private List<String> causes = List.of();

  @Option(names = "--all", description = "Every cause that has a precondition.")
  private boolean all;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "The --out of that run. Default: ${DEFAULT-VALUE}.")
  private Path out = OutOption.DEFAULT;

  @Override
  public Integer call() {
    if (all != causes.isEmpty()) {
      throw new BadInputException("give the tract and then the ids of causes, or else --all");
    }
    List<Path> files = TractFiles.find(path);
    if (files.size() > 1) {
      throw new BadInputException(Position.of(path), "this folder holds several tracts; name one");
    }
    Tract tract = TractReader.read(files.get(0));
    Assumptions done =
        Assumptions.accept(
            tract, out.resolve(tract.name()), Optional.of(causes).filter(ids -> !all));
    main.terminal().print(AssumptionsText.of(done, tract.file()));
    return ExitStatus.of(Verdict.PASS);
  }
}
