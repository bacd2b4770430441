package org.tracts.machines;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.machines.chart.Chart;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.emit.Template;
import org.tracts.machines.emit.View;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.flat.Flattener;
import org.tracts.machines.report.Page;
import org.tracts.machines.report.Results;
import org.tracts.machines.report.Summary;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.solver.Solver;
import org.tracts.machines.uml.UmlReader;
import org.tracts.reports.HtmlReport;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/** Goes from a UML file to a folder of tests, with their report. */
public final class Generator {
  /** What was written, and where. */
  public record Output(Results results, Path folder, List<String> warnings) {
    public List<String> summary() {
      return Stream.of(
              Summary.lines(results),
              warnings,
              List.of("Tests and report: " + Position.shown(folder)))
          .flatMap(List::stream)
          .toList();
    }
  }

  private Generator() {}

  public static Output run(Request request) {
    Set<Criterion> criteria =
        new TreeSet<>(request.coverage().stream().map(Criterion::of).toList());
    List<Template> templates = request.templates().stream().distinct().map(Template::new).toList();
    if (templates.stream().map(Template::name).distinct().count() < templates.size()) {
      throw new BadInputException("two templates would write to one folder; rename one of them");
    }
    Findings findings = new Findings();
    Chart chart = UmlReader.read(request.file(), request.machine(), findings);
    List<String> warnings = new ArrayList<>();
    Path folder = request.out().resolve(View.className(chart.root().name()));
    try (OutputFolder output =
            OutputFolder.open(
                folder,
                Optional.of(request.file()),
                List.of(Results.FILE, HtmlReport.FILE),
                warnings::add);
        Solver solver = new Solver(request.effort().solverBudget(), request.effort().bound())) {
      if (!output.previous().isEmpty() && !output.previous().contains(Results.FILE)) {
        throw new BadInputException(
            Position.of(folder), "this holds the results of a tract; choose another --out");
      }
      FlatMachine machine = Flattener.flatten(chart, solver, findings);
      TestSuite suite = TestSuite.generate(machine, solver, criteria, request.effort());
      Unreached.report(machine, suite, findings);
      Results results = Results.of(machine, suite, criteria, request.effort(), findings.messages());
      for (Template template : templates) {
        template
            .render(machine, suite)
            .forEach(
                (path, text) ->
                    output.write(
                        Path.of(template.name(), path), text.getBytes(StandardCharsets.UTF_8)));
      }
      output.write(Path.of(HtmlReport.FILE), Page.render(results).getBytes(StandardCharsets.UTF_8));
      JsonFile.write(output.staging().resolve(Results.FILE), results);
      output.commit(file -> false);
      return new Output(results, folder, warnings);
    }
  }
}
