package org.tracts.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.tracts.engine.atl.AtlLaunch;
import org.tracts.input.BadInputException;
import org.tracts.io.MetamodelNames;
import org.tracts.results.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "atl", description = "Run an ATL module or query once, on the given files.")
final class AtlCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "FILE", description = "The module or query.")
  private Path module;

  @Option(
      names = "--metamodel",
      paramLabel = "NAME=FILE",
      description = "A metamodel of the header. Repeat a name to give it several files.")
  private List<String> metamodels = new ArrayList<>();

  @Option(names = "--in", paramLabel = "NAME=FILE", description = "An input model of the header.")
  private Map<String, Path> inputs = new LinkedHashMap<>();

  @Option(
      names = "--out",
      paramLabel = "NAME=FILE",
      description = "Where to write an output model.")
  private Map<String, Path> outputs = new LinkedHashMap<>();

  @Option(names = "--library", paramLabel = "FILE", description = "A library that it uses.")
  private List<Path> libraries = new ArrayList<>();

  @Option(
      names = "--superimpose",
      paramLabel = "FILE",
      description = "A module whose rules and helpers replace those of the same name.")
  private List<Path> superimposed = new ArrayList<>();

  @Option(
      names = "--text",
      paramLabel = "FOLDER",
      description = "Where to put the files of writeTo(). Without it, none is written.")
  private Path folder;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Fail after so many steps; 0: never. Default: grows with the inputs.")
  private Long steps;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of the ATL files. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--inter-model-references",
      description = "Let a binding refer to objects of another model.")
  private boolean interModelReferences;

  @Override
  public Integer call() {
    Terminal terminal = main.terminal();
    if (steps != null && steps < 0) {
      throw new BadInputException("--steps must be at least 0");
    }
    Optional<String> failure =
        new AtlLaunch(
                module,
                libraries,
                superimposed,
                encoding,
                metamodelFiles(),
                inputs,
                outputs,
                Optional.ofNullable(folder),
                interModelReferences,
                Optional.ofNullable(steps))
            .run(line -> terminal.print(List.of(line)), terminal::warn);
    failure.ifPresent(terminal::warn);
    return ExitStatus.of(failure.isPresent() ? Verdict.FAIL : Verdict.PASS);
  }

  private Map<String, List<Path>> metamodelFiles() {
    Map<String, List<Path>> files = new LinkedHashMap<>();
    for (String given : metamodels) {
      String[] parts = given.split("=", 2);
      if (parts.length < 2) {
        throw new BadInputException("--metamodel takes NAME=FILE, not '" + given + "'");
      }
      files
          .computeIfAbsent(parts[0], name -> new ArrayList<>())
          .add(MetamodelNames.ofOption(parts[1]));
    }
    return files;
  }
}
