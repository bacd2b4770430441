package org.tracts.machines;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.emit.CodeTemplate;
import org.tracts.machines.emit.TemplateModel;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.flat.Flattener;
import org.tracts.machines.report.MachineReport;
import org.tracts.machines.report.MachineResults;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.SearchLimits;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.uml.UmlReader;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/** Goes from a UML file to a folder of tests, with their report. */
public final class TestGenerator {
  /** What was written, and where. */
  public record Output(MachineResults results, Path folder, List<String> warnings) {
    public List<String> summary() {
      List<String> lines = new ArrayList<>(MachineReport.lines(results));
      lines.addAll(warnings);
      lines.add("Tests and report: " + Position.shown(folder));
      return lines;
    }
  }

  private TestGenerator() {}

  public static Output run(GenerationOptions options) {
    Set<Criterion> criteria =
        new TreeSet<>(options.coverage().stream().map(Criterion::of).toList());
    List<CodeTemplate> templates =
        options.templates().stream().distinct().map(CodeTemplate::new).toList();
    if (templates.stream().map(CodeTemplate::name).distinct().count() < templates.size()) {
      throw new BadInputException("two templates would write to one folder; rename one of them");
    }
    Findings findings = new Findings();
    Statechart chart = UmlReader.read(options.file(), options.machine(), findings);
    List<String> warnings = new ArrayList<>();
    Path folder = options.out().resolve(TemplateModel.className(chart.root().name()));
    List<String> indexes = List.of(MachineResults.FILE, MachineReport.FILE);
    SearchLimits limits = options.limits();
    try (OutputFolder output =
            OutputFolder.open(folder, Optional.of(options.file()), indexes, warnings::add);
        SmtSolver solver = new SmtSolver(limits.solverBudget(), limits.bound())) {
      if (!output.previous().isEmpty() && !output.previous().contains(MachineResults.FILE)) {
        throw new BadInputException(
            Position.of(folder), "this holds the results of a tract; choose another --out");
      }
      FlatMachine machine = Flattener.flatten(chart, solver, findings);
      TestSuite suite = TestSuite.generate(machine, solver, criteria, limits);
      UnreachableElements.report(machine, suite, findings);
      MachineResults results =
          MachineResults.of(machine, suite, criteria, limits, findings.messages());
      for (CodeTemplate template : templates) {
        template
            .render(machine, suite)
            .forEach((path, text) -> write(output, Path.of(template.name(), path), text));
      }
      write(output, Path.of(MachineReport.FILE), MachineReport.html(results));
      JsonFile.write(output.staging().resolve(MachineResults.FILE), results);
      output.commit(file -> false);
      return new Output(results, folder, warnings);
    }
  }

  private static void write(OutputFolder output, Path file, String text) {
    output.write(file, text.getBytes(StandardCharsets.UTF_8));
  }
}
