package org.tracts.cli;

import org.tracts.sampling.EnumerationOptions;
import picocli.CommandLine.Option;

/** The options of the commands that list isomorphism classes. */
final class ListingOptions {
  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stop after so many classes. Default: 100,000.")
  private Integer limit;

  @Option(
      names = "--orders",
      description =
          "Let the order in every ordered feature count, and not only where OCL reads it.")
  private boolean orders;

  boolean isGiven() {
    return limit != null || orders;
  }

  EnumerationOptions enumerating() {
    return new EnumerationOptions(
        limit != null ? limit : EnumerationOptions.DEFAULT.limit(), orders);
  }
}
