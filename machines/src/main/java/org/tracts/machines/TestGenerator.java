package org.tracts.machines;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.machines.chart.Findings;
import org.tracts.machines.chart.Statechart;
import org.tracts.machines.chart.Transition;
import org.tracts.machines.emit.CodeTemplate;
import org.tracts.machines.emit.SuiteName;
import org.tracts.machines.flat.FlatMachine;
import org.tracts.machines.flat.Flattener;
import org.tracts.machines.report.MachineReport;
import org.tracts.machines.report.MachineResults;
import org.tracts.machines.search.Criterion;
import org.tracts.machines.search.SearchLimits;
import org.tracts.machines.search.TestStep;
import org.tracts.machines.search.TestSuite;
import org.tracts.machines.solver.SmtSolver;
import org.tracts.machines.uml.UmlReader;
import org.tracts.store.JsonFile;
import org.tracts.store.OutputFolder;

/** Goes from a UML file to a folder of tests for each machine, with their report. */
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

  /** The machines of a file that have tests, and why each of the others has none. */
  public record Batch(List<Output> outputs, List<String> refusals) {
    public boolean conclusive() {
      return refusals.isEmpty()
          && outputs.stream().allMatch(output -> output.results().conclusive());
    }

    public String summary() {
      return "Machines with tests: "
          + outputs.size()
          + " of "
          + (outputs.size() + refusals.size())
          + ".";
    }
  }

  private TestGenerator() {}

  /** Refuses the file only if none of its machines gives tests. */
  public static Batch run(GenerationOptions options) {
    Set<Criterion> criteria =
        new TreeSet<>(options.coverage().stream().map(Criterion::of).toList());
    List<CodeTemplate> templates =
        options.templates().stream().distinct().map(CodeTemplate::new).toList();
    if (templates.stream().map(CodeTemplate::name).distinct().count() < templates.size()) {
      throw new BadInputException("two templates would write to one folder; rename one of them");
    }
    List<UmlReader.Source> sources = UmlReader.machines(options.file(), options.machine());
    List<SuiteName> names =
        SuiteName.of(Lists.map(sources, UmlReader.Source::names), options.javaPackage());
    List<Output> outputs = new ArrayList<>();
    List<BadInputException> refusals = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      try {
        outputs.add(generate(sources.get(i), names.get(i), criteria, templates, options));
      } catch (BadInputException e) {
        refusals.add(e);
      }
    }
    List<String> messages = Lists.map(refusals, BadInputException::getMessage);
    if (outputs.isEmpty()) {
      throw refusals.size() == 1
          ? refusals.get(0)
          : new BadInputException(String.join("\n", new LinkedHashSet<>(messages)));
    }
    return new Batch(outputs, messages);
  }

  private static Output generate(
      UmlReader.Source source,
      SuiteName name,
      Set<Criterion> criteria,
      List<CodeTemplate> templates,
      GenerationOptions options) {
    Findings findings = new Findings();
    Statechart chart = source.read(options.limits().elements(), findings);
    List<String> warnings = new ArrayList<>();
    Path folder = options.out().resolve(name.className());
    List<String> indexes = List.of(MachineResults.FILE, MachineReport.FILE);
    SearchLimits limits = options.limits();
    try (OutputFolder output =
            OutputFolder.open(folder, Optional.of(options.file()), indexes, warnings::add);
        SmtSolver solver = new SmtSolver(limits.solverBudget(), limits.bound(), limits.length())) {
      if (!output.previous().isEmpty() && !output.previous().contains(MachineResults.FILE)) {
        throw new BadInputException(
            Position.of(folder), "this holds the results of a tract; choose another --out");
      }
      FlatMachine machine = Flattener.flatten(chart, solver, findings);
      TestSuite suite = TestSuite.generate(machine, solver, criteria, limits);
      suite.tests().forEach(test -> test.forEach(step -> nameUnchecked(step, chart, findings)));
      List<String> doubts = Lists.concat(findings.readings(), findings.leftOut());
      if (options.strict() && !doubts.isEmpty()) {
        throw new BadInputException(
            chart.root().position(),
            chart.root() + " is refused by --strict\n  " + String.join("\n  ", doubts));
      }

      UnreachableElements.report(machine, suite, findings);
      MachineResults results = MachineResults.of(machine, suite, criteria, limits, findings);
      for (CodeTemplate template : templates) {
        template
            .render(name, machine, suite, findings.caveats())
            .forEach((path, text) -> write(output, Path.of(template.name(), path), text));
      }
      write(output, Path.of(MachineReport.FILE), MachineReport.html(results));
      JsonFile.write(output.staging().resolve(MachineResults.FILE), results);
      output.commit(file -> false);
      return new Output(results, folder, warnings);
    }
  }

  private static void nameUnchecked(TestStep step, Statechart chart, Findings findings) {
    Position where =
        step.edge().fired().stream()
            .map(Transition::position)
            .findFirst()
            .orElse(chart.root().position());
    for (String text : step.unchecked()) {
      findings.leaveOut(
          where,
          "the check of [%s] on %s is left out: it speaks of a value that is left open, and is gone when the step ends"
              .formatted(text, step.edge().event().name()));
    }
  }

  private static void write(OutputFolder output, Path file, String text) {
    output.write(file, text.getBytes(StandardCharsets.UTF_8));
  }
}
