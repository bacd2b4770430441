package org.tracts.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.tracts.input.Position;
import org.tracts.pipeline.Pipeline;
import org.tracts.results.Verdict;
import org.tracts.store.OutputFolder;
import org.tracts.tract.Tract;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** A command that does one thing to each tract at a path, and ends with the worst verdict. */
abstract class TractCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Mixin private TractPath path;

  @Mixin private SharedOptions options;

  private final Set<Path> finished = new HashSet<>();

  /** Turns down options that do not fit, before work on the first tract. */
  void check(List<Tract> tracts) {}

  /** The steps as this command's own options change them. */
  Pipeline adjust(Pipeline pipeline) {
    return pipeline;
  }

  abstract Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal);

  @Override
  public final Integer call() {
    Terminal terminal = main.terminal();
    Pipeline pipeline = adjust(options.pipeline(terminal).on(main.host()));
    List<Tract> tracts = Pipeline.read(path.files(), options.overrides());
    for (Path file : path.passedOver()) {
      String why = "only tract.yaml and *.tract.yaml are taken from a folder";
      terminal.warn(Position.of(file) + ": warning: passed over, since " + why);
    }
    check(tracts);
    Pipeline together = pipeline.over(tracts);
    Verdict verdict = Verdict.PASS;
    for (Tract tract : tracts) {
      if (terminal.isStopped()) {
        terminal.warn("Not run, after the interrupt: " + tract.name());
        verdict = verdict.worse(Verdict.INCONCLUSIVE);
        continue;
      }
      if (tract != tracts.get(0)) {
        terminal.print(List.of(""));
      }
      verdict = verdict.worse(apply(tract, together, terminal));
      finished.add(pipeline.folder(tract));
    }
    return ExitStatus.of(verdict);
  }

  /** The folders with earlier results of these tracts, which may be unreadable or gone. */
  public List<Path> unfinished() {
    List<String> names = path.names();
    return StaleReports.in(options.out())
        .filter(folder -> !finished.contains(folder))
        .filter(
            folder -> {
              Optional<Path> origin = OutputFolder.originOf(folder);
              return origin.filter(path::covers).isPresent()
                  || origin.filter(Files::exists).isEmpty()
                      && names.contains(folder.getFileName().toString());
            })
        .toList();
  }
}
