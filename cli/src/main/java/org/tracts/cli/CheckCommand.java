package org.tracts.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.tracts.input.BadInputException;
import org.tracts.pipeline.FolderCheck;
import org.tracts.pipeline.ModelCheck;
import org.tracts.pipeline.Pipeline;
import org.tracts.reports.TextReport;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Classify and check a model, or a folder of them.")
final class CheckCommand extends TractCommand {
  @Option(
      names = "--source",
      paramLabel = "PATH",
      required = true,
      description = "The source model, or a folder of them.")
  private Path source;

  @Option(
      names = "--target",
      paramLabel = "PATH",
      description =
          "The result to check, or a folder of them. Without it, the transformation makes one.")
  private Path target;

  @Option(names = "--against", paramLabel = "OTHER", description = RegressionOptions.AGAINST)
  private Path against;

  @Option(
      names = "--invalid",
      description = "The source breaks an invariant, and the transformation is to reject it.")
  private boolean invalid;

  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    Tract compared = against == null ? tract : TractReader.against(tract, against);
    if (invalid && target != null) {
      throw new BadInputException("--invalid runs the transformation; drop it, or --target");
    }
    if (Files.isDirectory(source)) {
      FolderCheck all =
          FolderCheck.of(pipeline, compared, source, Optional.ofNullable(target), invalid);
      all.checks().values().stream()
          .flatMap(one -> one.warnings().stream())
          .distinct()
          .forEach(terminal::warn);
      terminal.print(TextReport.check(compared, all, invalid));
      return all.verdict();
    }
    ModelCheck check =
        invalid
            ? ModelCheck.ofInvalid(pipeline, tract, source)
            : ModelCheck.of(pipeline, compared, source, Optional.ofNullable(target));
    check.warnings().forEach(terminal::warn);
    terminal.print(TextReport.check(compared, check, invalid));
    return check.verdict();
  }
}
