package org.tracts.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.tracts.regression.Regression;
import org.tracts.tract.Tract;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that tie a run to earlier ones. */
final class RegressionOptions {
  static final String AGAINST =
      "Compare with this .atl, .etl or .java file, or this tract file's transformation.";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--against", paramLabel = "OTHER", description = AGAINST)
  private Path against;

  @Mixin private StoredOption stored;

  @Option(
      names = "--pin",
      description = "Keep each failure's shrunk model beside the tract, to run first from then on.")
  private boolean pin;

  @Option(names = "--pin-kept", description = "Pin the regression suite that the search keeps.")
  private boolean pinKept;

  @Option(
      names = "--baseline",
      paramLabel = "RESULTS",
      description = "List the failures that are new and fixed since this results.json.")
  private Path baseline;

  @Option(
      names = "--max-failure-rate",
      paramLabel = "P",
      description = "Pass if the upper end of the failure rate's interval is at most this.")
  private Double maxFailureRate;

  @Option(
      names = "--min-coverage",
      paramLabel = "P",
      description = "Be inconclusive if less than this share of the code's points is reached.")
  private Double minCoverage;

  @Option(names = "--fail-fast", description = "Stop at the first failure, and give no estimate.")
  private boolean failFast;

  void check(List<Tract> tracts) {
    if (pin && command.commandLine().getParseResult().hasMatchedOption("--invalid")) {
      throw new ParameterException(
          command.commandLine(), "only valid models can be pinned; drop --pin, or --invalid");
    }
    stored.check();
    if (tracts.size() > 1
        && baseline != null
        && !tracts.stream().allMatch(tract -> Files.isDirectory(baseline.resolve(tract.name())))) {
      throw new ParameterException(
          command.commandLine(),
          "for several tracts, --baseline is an earlier --out with a folder for each");
    }
  }

  boolean pin() {
    return pin;
  }

  boolean pinKept() {
    return pinKept;
  }

  Regression regression() {
    return new Regression(
        Optional.ofNullable(against),
        stored.suite(),
        Optional.ofNullable(baseline),
        Optional.ofNullable(maxFailureRate),
        Optional.ofNullable(minCoverage),
        failFast);
  }
}
