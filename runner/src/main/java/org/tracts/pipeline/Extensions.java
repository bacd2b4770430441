package org.tracts.pipeline;

import java.util.List;
import org.tracts.oracle.Oracle;
import org.tracts.oracle.acceptance.AcceptanceOracle;
import org.tracts.oracle.assertion.AssertionOracle;
import org.tracts.oracle.conformance.ConformanceOracle;
import org.tracts.oracle.contract.ContractOracle;
import org.tracts.oracle.expected.ExpectedOracle;
import org.tracts.oracle.intermediate.IntermediateOracle;
import org.tracts.oracle.property.PropertyOracle;
import org.tracts.oracle.reference.ReferenceOracle;
import org.tracts.oracle.rejection.RejectionOracle;
import org.tracts.oracle.roundtrip.RoundTripOracle;
import org.tracts.source.SuiteSource;
import org.tracts.source.exhaustive.ExhaustiveSource;
import org.tracts.source.sampled.SampledSource;
import org.tracts.source.stored.StoredSource;
import org.tracts.tract.Property;

/**
 * The suite sources and oracles of a pipeline.
 *
 * @param sources the first that serves a request gives the suite
 * @param oracles a model's findings are listed in their order
 */
public record Extensions(List<SuiteSource> sources, List<Oracle> oracles) {
  public static final Extensions BUILT_IN =
      new Extensions(
          List.of(new StoredSource(), new ExhaustiveSource(), new SampledSource()),
          List.of(
              new IntermediateOracle(),
              new ConformanceOracle(),
              new ContractOracle(),
              new AssertionOracle(),
              new AcceptanceOracle(),
              new ReferenceOracle(),
              new RoundTripOracle(),
              new PropertyOracle(Property.DETERMINISTIC),
              new PropertyOracle(Property.ORDER_INDEPENDENT),
              new PropertyOracle(Property.IDEMPOTENT),
              // After the others, so that a missing file hides no other obstacle.
              new ExpectedOracle(),
              new RejectionOracle()));
}
