package org.tracts.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tracts.input.Shard;
import org.tracts.population.DrawGroup;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.population.TermGrid;
import org.tracts.progress.Progress;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Status;
import org.tracts.suite.Suite;
import org.tracts.suite.SuitePart;
import org.tracts.testing.Sketch;
import org.tracts.tract.TermValue;

/** A population that the planner and the sampler know only by its interface. */
final class PopulationTest {
  private static final Sketch SWITCH =
      new Sketch(
          "class Switch { attr boolean on; }",
          "",
          "terms:\n  lit: Switch.allInstances()->exists(on)");

  /** Its one model is a switch that is on. */
  private record Lit(SamplingContext context) implements Population {
    @Override
    public Survey survey(TermGrid grid) {
      return new Survey(
          grid.strata().stream()
              .<StratumSampler>map(values -> new Half(context, TermGrid.id(values), values))
              .toList(),
          true,
          true);
    }

    @Override
    public StratumSampler whole(String id) {
      return new Half(context, id, List.of());
    }

    @Override
    public Optional<List<String>> conflict(List<TermValue> stratum) {
      return Optional.of(List.of("all switches are on"));
    }

    @Override
    public List<String> notes() {
      return List.of("It is always lit.");
    }
  }

  private record Half(SamplingContext context, String id, List<TermValue> values)
      implements StratumSampler {
    List<EObject> model() {
      EObject object = EcoreUtil.create(context.tract().scope().classes().get(0));
      object.eSet(object.eClass().getEStructuralFeature("on"), true);
      return List.of(object);
    }

    @Override
    public Status decide() {
      return context.validator().validate(model(), values).objections().isEmpty()
          ? Status.FEASIBLE
          : Status.INFEASIBLE;
    }

    @Override
    public Draw drawAnother(long key) {
      return new Draw(context.validator().validate(model(), values).xmi(), false);
    }

    @Override
    public String whyUndecided() {
      return "it never is.";
    }

    @Override
    public List<DrawGroup> schedule(int draws, int threads) {
      return List.of(new All(this, IntStream.range(0, draws).boxed().toList()));
    }
  }

  private record All(Half stratum, List<Integer> draws) implements DrawGroup {
    @Override
    public Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink) {
      byte[] xmi = stratum.context().validator().validate(stratum.model(), List.of()).xmi();
      wanted.forEach(
          draw ->
              sink.accept(List.of(new Judged(draw, xmi, stratum.context().validator().read(xmi)))));
      return new Outcome(Map.of(), 0);
    }

    @Override
    public void drawUnjudged(Consumer<List<EObject>> sink) {
      draws.forEach(draw -> sink.accept(stratum.model()));
    }
  }

  @Test
  void isPlannedDrawnAndSharded(@TempDir Path folder) {
    Plan plan =
        Plan.of(
            SamplingContext.of(
                SWITCH.read(folder), SamplingOptions.of(SampleSize.of(6), 0), Progress.SILENT),
            Lit::new);
    Map<String, byte[]> files = new ConcurrentHashMap<>();
    Suite suite =
        SuitePart.join(
            List.of(
                Sampler.draw(plan, new Shard(1, 2), files::put),
                Sampler.draw(plan, new Shard(2, 2), files::put)));

    assertThat(suite.notes()).containsExactly("It is always lit.");
    assertThat(suite.stratum("true").weight()).isEqualTo(1);
    assertThat(suite.stratum("true").draws())
        .hasSize(6)
        .containsExactlyInAnyOrderElementsOf(files.keySet());
    assertThat(suite.stratum("false").conflict()).containsExactly("all switches are on");
    assertThat(suite.isFair()).isTrue();
  }
}
