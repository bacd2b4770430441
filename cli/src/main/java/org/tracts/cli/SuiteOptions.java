package org.tracts.cli;

import org.tracts.input.BadInputException;
import org.tracts.pipeline.Pipeline;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose the kind of suite. */
final class SuiteOptions {
  @Option(
      names = "--exhaustive",
      description = "Take one model of every isomorphism class, in place of a sample.")
  private boolean exhaustive;

  @Option(
      names = "--invalid",
      description = "Take models that break exactly one invariant each, which are to be rejected.")
  private boolean invalid;

  @Mixin private ListingOptions listing;

  Pipeline applyTo(Pipeline pipeline) {
    SamplingOptions sampling = pipeline.sampling();
    if (exhaustive && sampling.method() == Method.ENUMERATE) {
      throw new BadInputException("--exhaustive and --method enumerate are two methods; drop one");
    }
    Method method = exhaustive ? Method.EXHAUSTIVE : sampling.method();
    if (listing.isGiven() && !method.listsClasses()) {
      throw new BadInputException(
          "--limit and --orders need --exhaustive; --size sets the size of a sample");
    }
    return pipeline.with(sampling.with(method, invalid, listing.enumerating()));
  }
}
