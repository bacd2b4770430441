package org.tracts.cli;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.tracts.collect.Lists;
import org.tracts.init.Initializer;
import org.tracts.init.ProjectInitializer;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.io.MetamodelNames;
import org.tracts.pages.ControlCharacters;
import org.tracts.reports.Shell;
import org.tracts.results.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "init", description = "Write a first tract, from an ATL module or from metamodels.")
final class InitCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "PATH",
      arity = "0..1",
      description =
          "The transformation: an .atl file, or with --source an .egl, .egx, .etl or .java one. Or a folder of ATL modules.")
  private Path program;

  @Option(
      names = "--source",
      paramLabel = "FILE",
      description = "The source's metamodel. May be repeated.")
  private List<String> source = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "FILE",
      description = "The target's metamodel. May be repeated.")
  private List<String> target = new ArrayList<>();

  @Option(
      names = "--metamodel",
      paramLabel = "NAME=FILE",
      description = "A metamodel of the module's header.")
  private Map<String, String> metamodels = new LinkedHashMap<>();

  @Option(names = "--library", paramLabel = "FILE", description = "A library that the module uses.")
  private List<Path> libraries = new ArrayList<>();

  @Option(
      names = "--examples",
      paramLabel = "PATH",
      description =
          "A real source model, or a folder of them. May be repeated. Default: those nearby.")
  private List<Path> examples = new ArrayList<>();

  @Option(names = "--no-examples", description = "Look for no real source models.")
  private boolean noExamples;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of the transformation's files. Default: UTF-8.")
  private Charset encoding = StandardCharsets.UTF_8;

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "The folder for tract.yaml, or a NAME.tract.yaml. Default: the current folder.")
  private Path out = Path.of("");

  @Override
  public Integer call() {
    if (noExamples && !examples.isEmpty()) {
      throw new BadInputException("give --examples or --no-examples, not both");
    }
    Map<String, Path> chosen = new LinkedHashMap<>();
    metamodels.forEach((name, given) -> chosen.put(name, MetamodelNames.ofOption(given)));
    Terminal terminal = main.terminal();
    if (program != null && Files.isDirectory(program)) {
      return setUpProject(chosen, terminal);
    }
    Initializer.Written written =
        new Initializer(
                out,
                Optional.ofNullable(program),
                Lists.map(source, MetamodelNames::ofOption),
                Lists.map(target, MetamodelNames::ofOption),
                chosen,
                libraries,
                Optional.of(examples).filter(named -> noExamples || !named.isEmpty()),
                encoding)
            .write(terminal);
    terminal.print(written.text().lines().toList());
    List<String> shown = Lists.map(written.files(), Position::shown);
    int last = shown.size() - 1;
    String files =
        (last == 0 ? "" : String.join(", ", shown.subList(0, last)) + " and ") + shown.get(last);
    String next = (program == null ? "sample " : "run ") + Shell.path(written.files().get(0));
    terminal.print(Lists.concat(List.of(""), written.notes()));
    terminal.print(List.of("Wrote " + files + ".", "Next: tracts " + next));
    return ExitStatus.of(Verdict.PASS);
  }

  private int setUpProject(Map<String, Path> chosen, Terminal terminal) {
    if (!source.isEmpty() || !target.isEmpty() || !libraries.isEmpty() || !examples.isEmpty()) {
      throw new BadInputException(
          "--source, --target, --library and --examples are for one module; name it, or drop them");
    }
    ProjectInitializer.Outcome done =
        new ProjectInitializer(program, out, chosen, !noExamples, encoding).write(terminal);
    terminal.print(done.notes());
    terminal.print(
        Lists.map(done.tracts(), file -> "Wrote " + ControlCharacters.line(Position.shown(file))));
    terminal.print(List.of("Next: tracts run " + Shell.path(done.tracts().get(0).getParent())));
    return ExitStatus.of(Verdict.PASS);
  }
}
