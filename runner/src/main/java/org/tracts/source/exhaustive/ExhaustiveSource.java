package org.tracts.source.exhaustive;

import java.util.Optional;
import org.tracts.exhaustive.Enumerator;
import org.tracts.exhaustive.ExhaustiveSuiteBuilder;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.plan.Sampler;
import org.tracts.source.SuiteSource;
import org.tracts.store.OutputFolder;
import org.tracts.suite.Method;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;

/** One model of each isomorphism class in scope. */
public final class ExhaustiveSource implements SuiteSource {
  @Override
  public Optional<Planned> plan(Request request) {
    return request.sampling().method() == Method.EXHAUSTIVE
        ? Optional.of(new Listing(request))
        : Optional.empty();
  }

  private record Listing(Request request) implements Planned {
    @Override
    public Suite outline() {
      throw new BadInputException(
          "an exhaustive suite has no plan; 'tracts enumerate' lists its models");
    }

    @Override
    public Method method() {
      return Method.EXHAUSTIVE;
    }

    @Override
    public SuitePart draw(Shard shard, OutputFolder output) {
      Enumerator.warning(request.tract()).ifPresent(request.progress()::warn);
      return ExhaustiveSuiteBuilder.of(
          request.tract(), request.sampling(), shard, Sampler.into(output, () -> {}));
    }
  }
}
