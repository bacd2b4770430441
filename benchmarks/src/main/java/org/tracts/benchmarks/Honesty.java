package org.tracts.benchmarks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.benchmarks.Calibration.Sample;
import org.tracts.results.Estimate;
import org.tracts.scope.Range;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Counts how often the interval holds a rate that can be computed, in generative populations. */
final class Honesty {
  private static final String METAMODEL =
      """
      @namespace(uri="urn:honesty", prefix="honesty")
      package honesty;
      class Box { val Item[*] items; }
      class Item { attr int[1] x; attr int[1] y; attr int[1] mark; }
      """;

  private static final int MARKS = 10;

  /** The rates are those within a stratum. */
  private record Fault(
      String name, Predicate<List<EObject>> strikes, ToDoubleFunction<Stratum> rate) {}

  private record Case(String name, String invariant, String yaml, int size, List<Fault> faults) {
    Tract tract() {
      Commands.write("honesty.emf", METAMODEL);
      Commands.write("honesty.ocl", "context Item inv rule: " + invariant);
      return TractReader.read(
          Commands.write("source: {metamodel: honesty.emf, invariants: honesty.ocl}\n" + yaml));
    }
  }

  /**
   * @param mean of the estimates of all seeds
   * @param error the most that the standard error of that mean can be
   */
  record Coverage(
      String fault,
      Fairness fairness,
      double repaired,
      double truth,
      double held,
      double mean,
      double error) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "Honesty, %s (%s, %.0f%% repaired): true rate %.2f%%, mean estimate %.2f%%, held in %.1f%% of seeds",
          fault,
          fairness,
          100 * repaired,
          100 * truth,
          100 * mean,
          100 * held);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(
              "resampled",
              "x < y",
              """
              scope: {total: 2..21, values: {Item.x: 0..9, Item.y: 0..9, Item.mark: 1..10}}
              terms: {many: {ocl: Item.allInstances()->size() > 5, probability: 0.3}}
              """,
              73,
              List.of(
                  new Fault(
                      "some item has mark 1", Honesty::isMarked, stratum -> marked(items(stratum))),
                  new Fault(
                      "exactly 20 items",
                      items -> items.size() == 20,
                      stratum -> items(stratum).max() == 20 ? 1 / 15.0 : 0))),
          new Case(
              "an equation",
              "3 * x + y = 1201 and x - y > 100",
              "scope: {total: 2..3, values: {Item.x: 1..500, Item.y: 2..500, Item.mark: 1..10}}",
              24,
              List.of(
                  new Fault(
                      "some item has mark 1",
                      Honesty::isMarked,
                      stratum -> marked(new Range(1, 2))),
                  new Fault("two items", items -> items.size() == 2, stratum -> 0.5))));

  private Honesty() {}

  static List<Coverage> coverage(int seeds) {
    List<Coverage> all = new ArrayList<>();
    for (Case population : CASES) {
      Tract tract = population.tract();
      Map<Fault, List<Estimate>> estimates = new HashMap<>();
      List<Suite> suites = new ArrayList<>();
      for (int seed = 0; seed < seeds; seed++) {
        Sample sample = Sample.draw(tract, Method.RANDOM, population.size(), seed);
        suites.add(sample.suite());
        for (Fault fault : population.faults()) {
          estimates.computeIfAbsent(fault, key -> new ArrayList<>()).add(estimate(sample, fault));
        }
      }
      population
          .faults()
          .forEach(fault -> all.add(coverage(population, fault, suites, estimates.get(fault))));
    }
    return all;
  }

  private static Estimate estimate(Sample sample, Fault fault) {
    return Estimate.of(
        sample.suite(),
        stratum ->
            (int)
                sample
                    .models(stratum)
                    .map(model -> model.roots().get(0).eContents())
                    .filter(fault.strikes())
                    .count());
  }

  private static Coverage coverage(
      Case population, Fault fault, List<Suite> suites, List<Estimate> estimates) {
    List<Stratum> strata = suites.get(0).strata();
    double truth =
        strata.stream()
            .mapToDouble(stratum -> stratum.weight() * fault.rate().applyAsDouble(stratum))
            .sum();
    double draws = suites.stream().mapToInt(Suite::drawCount).sum();
    return new Coverage(
        population.name() + ", " + fault.name(),
        strata.get(0).fairness(),
        suites.stream().mapToInt(Suite::repairedCount).sum() / draws,
        truth,
        estimates.stream().filter(seen -> seen.low() <= truth && truth <= seen.high()).count()
            / (double) estimates.size(),
        estimates.stream().collect(Collectors.averagingDouble(Estimate::rate)),
        Math.sqrt(truth * (1 - truth) / draws));
  }

  private static Range items(Stratum stratum) {
    return stratum.terms().get("many").asBoolean() ? new Range(6, 20) : new Range(1, 5);
  }

  /** No constraint reads the marks, so they keep their even shares. */
  private static double marked(Range items) {
    return IntStream.rangeClosed(items.min(), items.max())
        .mapToDouble(count -> 1 - Math.pow(1 - 1.0 / MARKS, count))
        .average()
        .orElseThrow();
  }

  private static boolean isMarked(List<EObject> items) {
    return items.stream()
        .anyMatch(item -> item.eGet(item.eClass().getEStructuralFeature("mark")).equals(1));
  }
}
