package org.tracts.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.concurrent.TimeLimit;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.model.Model;
import org.tracts.population.DrawGroup;
import org.tracts.population.Population;
import org.tracts.population.Seeds;
import org.tracts.population.StratumSampler;
import org.tracts.population.TermGrid;
import org.tracts.sampling.SamplingContext;
import org.tracts.suite.Status;
import org.tracts.tract.TermValue;
import org.tracts.tract.TestCode;

/**
 * Splits each stratum of another population by the terms that are Java code. Those cannot steer a
 * draw, so their strata are drawn by rejection sampling, and none is ever proved empty.
 */
final class JavaTermPopulation implements Population {
  private static final int PROBES = 1_000;

  /** A stratum that fewer of the probes fall into would take too long to draw from. */
  private static final int ENOUGH = 10;

  /** After enough probes, so many rejections in a row are not bad luck. */
  private static final int MAX_REJECTIONS = 50_000;

  private final Population inner;
  private final TestCode code;
  private final List<List<TermValue>> combinations;

  private JavaTermPopulation(Population inner, TermGrid grid) {
    this.inner = inner;
    code = inner.context().tract().code();
    combinations = grid.javaCombinations();
  }

  static Population around(Population inner, TermGrid grid) {
    return inner.context().tract().code().terms().isEmpty()
        ? inner
        : new JavaTermPopulation(inner, grid);
  }

  @Override
  public SamplingContext context() {
    return inner.context();
  }

  @Override
  public Survey survey(TermGrid grid) {
    Survey survey = inner.survey(grid);
    List<StratumSampler> parts = new ArrayList<>();
    for (StratumSampler stratum : survey.strata()) {
      Pilot pilot = new Pilot(stratum);
      combinations.forEach(own -> parts.add(new Part(pilot, own)));
      Limit.STRATA.check(parts.size(), Position.of(context().tract().file()));
    }
    return new Survey(parts, survey.complete(), survey.undefinedListed());
  }

  @Override
  public StratumSampler whole(String id) {
    return inner.whole(id);
  }

  @Override
  public Optional<List<String>> conflict(List<TermValue> stratum) {
    return inner.conflict(stratum.subList(0, context().tract().terms().size()));
  }

  @Override
  public List<String> notes() {
    return inner.notes();
  }

  /** Finds which parts of a stratum can be drawn. It decides no weight, and gives no draw. */
  private final class Pilot {
    private final StratumSampler whole;
    private final Map<List<TermValue>, Integer> hits = new HashMap<>();
    private Status status;
    private int probes;

    Pilot(StratumSampler whole) {
      this.whole = whole;
    }

    synchronized Status decide(List<TermValue> own) {
      if (status == null) {
        whole.probe();
        status = whole.decide();
      }
      if (status != Status.FEASIBLE) {
        return status;
      }
      while (hits(own) < ENOUGH && probes < PROBES && !context().limit().isOver()) {
        long key = Seeds.of(0, whole.id(), Seeds.Purpose.WITNESS, probes++).nextLong();
        hits.merge(code.classify(whole.drawAnother(key).xmi()), 1, Integer::sum);
      }
      return hits(own) < ENOUGH ? Status.UNKNOWN : Status.FEASIBLE;
    }

    private int hits(List<TermValue> own) {
      return hits.getOrDefault(own, 0);
    }

    synchronized String whyUndecided(List<TermValue> own) {
      if (status != Status.FEASIBLE) {
        return whole.whyUndecided();
      }
      return probes < PROBES
          ? StratumSampler.OUT_OF_TIME
          : String.format(
              Locale.ROOT,
              "%d of %,d draws had these values of the Java terms, and it takes %d. If such models are rare, write the term in OCL, which steers the draws. If there are none, make one term of those that exclude each other.",
              hits(own),
              PROBES,
              ENOUGH);
    }
  }

  /** The models of a stratum on which the Java terms have their {@code own} values. */
  private final class Part implements StratumSampler {
    private final Pilot pilot;
    private final List<TermValue> own;

    Part(Pilot pilot, List<TermValue> own) {
      this.pilot = pilot;
      this.own = own;
    }

    @Override
    public String id() {
      return TermGrid.id(values());
    }

    @Override
    public List<TermValue> values() {
      return Lists.concat(pilot.whole.values(), own);
    }

    @Override
    public Status decide() {
      return pilot.decide(own);
    }

    @Override
    public String whyUndecided() {
      return pilot.whyUndecided(own);
    }

    @Override
    public List<DrawGroup> schedule(int draws, int threads) {
      return Lists.tabulate(draws, index -> new Single(this, index));
    }

    @Override
    public Draw drawAnother(long key) {
      return firstWithin(Seeds.of(key, id(), Seeds.Purpose.REDRAW));
    }

    private Draw firstWithin(SplittableRandom keys) {
      for (int i = 0; i < MAX_REJECTIONS; i++) {
        TimeLimit.checkInterrupt();
        Draw draw = pilot.whole.drawAnother(keys.nextLong());
        if (code.classify(draw.xmi()).equals(own)) {
          return draw;
        }
      }
      throw new BadInputException(
          Position.of(context().tract().file()),
          "no draw falls into stratum %s any more; a term must depend on the model alone"
              .formatted(id()));
    }

    DrawGroup.Outcome draw(int index, Consumer<List<DrawGroup.Judged>> sink) {
      Draw draw = firstWithin(Seeds.of(0, id(), Seeds.Purpose.GENERATION, index));
      Model judged = context().validator().read(draw.xmi());
      sink.accept(List.of(new DrawGroup.Judged(index, draw.xmi(), judged)));
      return new DrawGroup.Outcome(Map.of(), draw.repaired() ? 1 : 0);
    }
  }

  private record Single(Part part, int index) implements DrawGroup {
    @Override
    public List<Integer> draws() {
      return List.of(index);
    }

    @Override
    public Outcome draw(Set<Integer> wanted, Consumer<List<Judged>> sink) {
      return part.draw(index, sink);
    }

    @Override
    public void drawUnjudged(Consumer<List<EObject>> sink) {
      throw new UnsupportedOperationException("a Java term reads a model only once it is judged");
    }
  }
}
