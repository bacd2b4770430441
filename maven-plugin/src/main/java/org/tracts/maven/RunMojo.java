package org.tracts.maven;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Runs all of the project's tracts, and then fails the build unless each has passed. */
@Mojo(
    name = "run",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class RunMojo extends TractsMojo {
  /** How many models to draw. By default about 1,070. */
  @Parameter(property = "tracts.size")
  String size;

  /** One seed gives one suite. By default 0. */
  @Parameter(property = "tracts.seed")
  String seed;

  /** generative or uniform, in place of the tract's. */
  @Parameter(property = "tracts.population")
  String population;

  /** The most runs of the search after the sample, in place of the tract's; 0 for none. */
  @Parameter(property = "tracts.search")
  String search;

  /** End in about this time, such as 90s or 10m, for all tracts together. */
  @Parameter(property = "tracts.timeBudget")
  String timeBudget;

  /** Be inconclusive if less than this share of the code's points is reached. */
  @Parameter(property = "tracts.minCoverage")
  String minCoverage;

  /** Pass if the upper end of the failure rate's interval is at most this. */
  @Parameter(property = "tracts.maxFailureRate")
  String maxFailureRate;

  /** Changes the time taken, never the results. By default one for each core. */
  @Parameter(property = "tracts.threads")
  String threads;

  /** Fail only on causes that the baseline lacks. The goal baseline writes one. */
  @Parameter(property = "tracts.failOnNew")
  boolean failOnNew;

  /** Any other options of 'tracts run', such as --exhaustive. */
  @Parameter(property = "tracts.arguments")
  List<String> arguments = List.of();

  /** Let the build go on after a failed or inconclusive run. Bad input still ends it. */
  @Parameter(property = "maven.test.failure.ignore")
  boolean testFailureIgnore;

  /** Run no tracts. */
  @Parameter(property = "tracts.skip")
  boolean skip;

  /** Run no tracts, as no other tests are run. */
  @Parameter(property = "skipTests")
  boolean skipTests;

  @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
  boolean testsAreNotCompiled;

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    if (skip || skipTests || testsAreNotCompiled) {
      getLog().info("Tracts are skipped.");
      return;
    }
    int status = tracts("run", options());
    switch (status) {
      case 0 -> {}
      case 1 -> fail(failOnNew ? "A tract has new failures." : "A tract is violated.");
      case 3 -> fail("A tract is inconclusive: it is not shown to be violated, nor to hold.");
      default -> throw error(status);
    }
  }

  /** The command checks their values. */
  private List<String> options() {
    List<String> options = new ArrayList<>();
    add(options, "--size", size);
    add(options, "--seed", seed);
    add(options, "--population", population);
    add(options, "--search", search);
    add(options, "--time-budget", timeBudget);
    add(options, "--min-coverage", minCoverage);
    add(options, "--max-failure-rate", maxFailureRate);
    add(options, "--threads", threads);
    add(options, "--baseline", baselinePath);
    if (failOnNew) {
      options.add("--fail-on-new");
    }
    options.addAll(arguments);
    return options;
  }

  /** A build may pass a property on empty, where it has no value for it. */
  private static void add(List<String> options, String name, Object value) {
    if (value != null && !value.toString().isEmpty()) {
      options.add(name + "=" + value);
    }
  }

  private void fail(String verdict) throws MojoFailureException {
    String message = verdict + " See the lines above, and the reports in " + out + ".";
    if (!testFailureIgnore) {
      throw new MojoFailureException(message);
    }
    getLog().error(message);
  }
}
