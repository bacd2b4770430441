package org.tracts.cli;

import org.tracts.pipeline.Pipeline;
import org.tracts.reports.TextReport;
import org.tracts.results.Verdict;
import org.tracts.tract.Tract;
import picocli.CommandLine.Command;

@Command(
    name = "plan",
    description = "Show the strata, their weights and sample sizes, and why any is empty.")
final class PlanCommand extends TractCommand {
  @Override
  Verdict apply(Tract tract, Pipeline pipeline, Terminal terminal) {
    Pipeline.Planned planned = pipeline.plan(tract);
    terminal.print(TextReport.plan(tract, planned, pipeline.folder(tract)));
    return Verdict.of(planned.suite());
  }
}
