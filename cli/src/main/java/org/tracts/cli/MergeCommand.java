package org.tracts.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.tracts.input.BadInputException;
import org.tracts.mutation.Mutator;
import org.tracts.pipeline.EnumerationJob;
import org.tracts.pipeline.Merger;
import org.tracts.reports.TextReport;
import org.tracts.results.Verdict;
import org.tracts.shard.Shards;
import org.tracts.suite.Suite;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "merge", description = "Join the results of a command's shards.")
final class MergeCommand implements Callable<Integer>, StaleReports.Publisher {
  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "FOLDER",
      arity = "1..*",
      description = "Each shard's OUT/NAME, or its OUT for all the tracts in it.")
  private List<Path> folders = new ArrayList<>();

  @Mixin private OutOption out;

  private final Set<String> finished = new HashSet<>();

  @Override
  public Integer call() {
    Verdict verdict = Verdict.PASS;
    for (Shards shards : Shards.read(folders, main.terminal()::warn)) {
      verdict = verdict.worse(merge(shards, out.path().resolve(shards.tract()), main.terminal()));
      finished.add(shards.tract());
    }
    return ExitStatus.of(verdict);
  }

  /** Where no shard can be read, any of the tracts may have been meant. */
  @Override
  public List<Path> unfinished() {
    Set<String> names = Shards.names(folders);
    return StaleReports.in(out.path())
        .filter(folder -> names.isEmpty() || names.contains(folder.getFileName().toString()))
        .filter(folder -> !finished.contains(folder.getFileName().toString()))
        .toList();
  }

  private static Verdict merge(Shards shards, Path folder, Terminal terminal) {
    return switch (shards.command()) {
      case "sample" -> {
        Suite suite = Merger.sample(shards, folder);
        terminal.print(TextReport.sample(suite, suite.notes(), folder));
        yield Verdict.of(suite);
      }
      case "run" ->
          RunCommand.show(Merger.run(shards, folder, RunCommand.reports(folder)), folder, terminal);
      case "enumerate" ->
          EnumerateCommand.show(EnumerationJob.merge(shards, folder), folder, terminal);
      case "mutate" ->
          MutateCommand.show(
              Mutator.merge(shards, folder, MutateCommand.reports(folder)), folder, terminal);
      default ->
          throw new BadInputException(
              "this release of Tracts cannot merge shards of '" + shards.command() + "'");
    };
  }
}
