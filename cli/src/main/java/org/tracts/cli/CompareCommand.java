package org.tracts.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.tracts.history.RunComparison;
import org.tracts.reports.ComparisonText;
import org.tracts.results.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "compare", description = "Compare the causes, rates and coverage of two runs.")
final class CompareCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = "A results.json, its folder, or the --out of a run.")
  private Path older;

  @Parameters(index = "1", paramLabel = "NEW", description = "The same of the later run.")
  private Path newer;

  @Override
  public Integer call() {
    main.terminal().print(ComparisonText.of(RunComparison.between(older, newer)));
    return ExitStatus.of(Verdict.PASS);
  }
}
