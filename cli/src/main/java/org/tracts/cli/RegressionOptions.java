package org.tracts.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tracts.progress.Deadline;
import org.tracts.regression.Regression;
import org.tracts.results.Results;
import org.tracts.tract.Tract;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options that tie a run to earlier ones. */
final class RegressionOptions {
  static final String AGAINST =
      "Compare with this .atl, .egl, .egx, .etl or .java file, or this tract file's transformation.";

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
      paramLabel = "PATH",
      description = "List the failures that are new and fixed since this baseline or results.json.")
  private Path baseline;

  @Option(
      names = "--fail-on-new",
      description = "Fail only on causes that the baseline lacks. 'tracts baseline' writes one.")
  private boolean failOnNew;

  @Option(
      names = "--time-budget",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "End in about this time, such as 90s or 10m, with bounds for what was not run.")
  private Duration timeBudget;

  private final long start = System.nanoTime();
  private List<Tract> all = List.of();

  /** A number of seconds, minutes or hours. */
  static final class TimeConverter implements ITypeConverter<Duration> {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?)(ms|s|m|h)?");
    private static final Map<String, Integer> MILLIS =
        Map.of("ms", 1, "s", 1_000, "m", 60_000, "h", 3_600_000);

    @Override
    public Duration convert(String text) {
      Matcher time = TIME.matcher(text);
      long millis =
          time.matches()
              ? Math.round(
                  Double.parseDouble(time.group(1))
                      * MILLIS.get(Objects.requireNonNullElse(time.group(2), "s")))
              : 0;
      if (millis == 0) {
        throw new TypeConversionException("expected a time above 0, such as 90s, 10m or 1.5h");
      }
      return Duration.ofMillis(millis);
    }
  }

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
    all = tracts;
    if (tracts.size() > 1
        && baseline != null
        && (Files.isRegularFile(baseline) || Files.exists(baseline.resolve(Results.FILE)))) {
      throw new ParameterException(
          command.commandLine(),
          "for several tracts, --baseline is an earlier --out with a folder for each, or a folder of baselines");
    }
  }

  boolean pin() {
    return pin;
  }

  boolean pinKept() {
    return pinKept;
  }

  /** Each tract gets an equal share of the time that those before it have left. */
  Regression regression(Tract tract) {
    Deadline deadline =
        timeBudget == null
            ? Deadline.NONE
            : Deadline.after(timeBudget.minusNanos(System.nanoTime() - start), System::nanoTime)
                .share(1.0 / (all.size() - all.indexOf(tract)));
    return new Regression(
        Optional.ofNullable(against),
        stored.suite(),
        Optional.ofNullable(baseline),
        Optional.ofNullable(maxFailureRate),
        Optional.ofNullable(minCoverage),
        failFast,
        failOnNew,
        deadline);
  }
}
