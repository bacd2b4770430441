package org.tracts.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.regression.BaselineFile;
import org.tracts.reports.BaselineText;
import org.tracts.results.Verdict;
import org.tracts.tract.TractFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "baseline", description = "Accept the last run's failures, for run --fail-on-new.")
final class BaselineCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Mixin private TractPath path;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "The --out of the run to accept. Default: ${DEFAULT-VALUE}.")
  private Path out = OutOption.DEFAULT;

  @Option(
      names = "--to",
      paramLabel = "PATH",
      description = "A .json file, or a folder for NAME.json. Default: baselines beside the tract.")
  private Path to;

  @Option(names = "--add", description = "Keep the failures that the baseline has already.")
  private boolean add;

  @Override
  public Integer call() {
    List<BaselineFile> files =
        Lists.map(
            path.files(),
            tract -> new BaselineFile(tract, TractFiles.name(tract), Optional.ofNullable(to)));
    if (files.stream().map(BaselineFile::target).distinct().count() < files.size()) {
      throw new BadInputException(
          "these tracts would share a baseline; give --to a folder, and each tract its own 'name'");
    }
    for (BaselineFile file : files) {
      main.terminal().print(BaselineText.written(file.write(out.resolve(file.name()), add)));
    }
    return ExitStatus.of(Verdict.PASS);
  }
}
