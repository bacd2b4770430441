package org.tracts.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.eclipse.emf.ecore.EObject;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.results.Estimate;
import org.tracts.sampler.Plan;
import org.tracts.sampler.SampleSize;
import org.tracts.sampler.Sampler;
import org.tracts.sampler.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Plants faults of known rate in the BibTeX example, and counts how often the interval holds it.
 */
final class Calibration {
  static final int SEEDS = 1_000;
  private static final int SIZE = 73;
  private static final String RAREST = "false,false,true";

  /** A fault strikes a share of the files with one editor in all, in the strata that it is in. */
  private record Fault(
      String name, Predicate<Stratum> in, double share, Predicate<Model> strikes) {}

  record Coverage(String fault, double truth, double fair, Estimate enumerated) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "Calibration, %s (true rate %.2f%%): held in %.1f%% of seeds; enumerate says %.2f%% to %.2f%%",
          fault,
          100 * truth,
          100 * fair,
          100 * enumerated.low(),
          100 * enumerated.high());
    }
  }

  private static final List<Fault> FAULTS =
      List.of(
          new Fault("one editor in all", stratum -> true, 1, model -> true),
          new Fault("who is Hal", stratum -> true, 1 / 8.0, Calibration::halEdits),
          new Fault(
              "and the first book is Rules",
              stratum -> true,
              1 / 64.0,
              model ->
                  halEdits(model) && value(all(model, "Proc").get(0), "title").equals("Rules")),
          new Fault(
              "one editor, in the rarest stratum only",
              stratum -> stratum.id().equals(RAREST),
              1,
              model -> true));

  private Calibration() {}

  static List<Coverage> coverage(int seeds) {
    Tract tract = TractReader.read(Benchmarks.BIBTEX);
    Suite plan = Plan.of(tract, SamplingOptions.of(SampleSize.of(SIZE), 0)).suite();
    double[] truths =
        FAULTS.stream()
            .mapToDouble(
                f ->
                    plan.strata().stream()
                        .filter(f.in())
                        .mapToDouble(
                            s ->
                                s.weight()
                                    * f.share()
                                    * oneEditor(s.terms().get("twoRolePerson").asBoolean()))
                        .sum())
            .toArray();
    List<List<Estimate>> fair =
        IntStream.range(0, seeds).mapToObj(seed -> estimates(tract, Method.RANDOM, seed)).toList();
    List<Estimate> enumerated = estimates(tract, Method.ENUMERATE, 0);
    return IntStream.range(0, FAULTS.size())
        .mapToObj(
            i ->
                new Coverage(
                    FAULTS.get(i).name(),
                    truths[i],
                    fair.stream()
                            .map(all -> all.get(i))
                            .filter(e -> e.low() <= truths[i] && truths[i] <= e.high())
                            .count()
                        / (double) seeds,
                    enumerated.get(i)))
        .toList();
  }

  private static List<Estimate> estimates(Tract tract, Method method, int seed) {
    Map<String, Model> models = new ConcurrentHashMap<>();
    Suite suite = draw(tract, method, SIZE, seed, models);
    return FAULTS.stream()
        .map(
            fault ->
                Estimate.of(
                    suite,
                    stratum ->
                        (int)
                            stratum.draws().stream()
                                .map(models::get)
                                .filter(m -> fault.in().test(stratum) && editors(m).size() == 1)
                                .filter(fault.strikes())
                                .count()))
        .toList();
  }

  /** How the solver's first models, found with no regard to the terms, fall into the strata. */
  static List<String> unstratified() {
    Tract tract = TractReader.read(Benchmarks.BIBTEX);
    Judge judge = new Judge(tract);
    Map<String, Model> models = new ConcurrentHashMap<>();
    List<String> strata =
        draw(
                TractReader.read(
                    Commands.write("{extends: '" + Benchmarks.BIBTEX + "', terms: null}")),
                Method.ENUMERATE,
                1_852,
                0,
                models)
            .strata()
            .get(0)
            .draws()
            .stream()
            .map(
                path ->
                    judge.classify(models.get(path)).stream()
                        .map(TermValue::toString)
                        .collect(Collectors.joining(",")))
            .toList();
    List<String> ids =
        Plan.of(tract, SamplingOptions.of(SampleSize.DEFAULT, 0)).suite().strata().stream()
            .map(Stratum::id)
            .toList();
    return IntStream.of(76, 130, 207, 356, 389, 667, 1_071, 1_852)
        .mapToObj(
            size ->
                "Unstratified, the first "
                    + size
                    + " by stratum: "
                    + ids.stream()
                        .map(id -> Collections.frequency(strata.subList(0, size), id))
                        .toList())
        .toList();
  }

  private static Suite draw(
      Tract tract, Method method, int size, int seed, Map<String, Model> models) {
    return Sampler.draw(
        Plan.of(tract, Benchmarks.sampling(method, size, seed)),
        (path, xmi) ->
            models.put(path, ModelFiles.read(tract.source().metamodel(), Path.of(path), xmi)));
  }

  /** The exact share of a stratum's files that have one editor in all. */
  private static double oneEditor(boolean twoRoles) {
    Map<Integer, List<Double>> byTotal = new HashMap<>();
    for (int procs = 1; procs <= 3; procs++) {
      for (int papers = procs; papers <= 5; papers++) {
        for (int persons = twoRoles ? 1 : 2; persons <= 5; persons++) {
          double apart = 0;
          for (int editors = 1; editors < persons; editors++) {
            apart +=
                CombinatoricsUtils.binomialCoefficient(persons, editors)
                    * covers(editors, procs)
                    * covers(persons - editors, papers);
          }
          double share =
              twoRoles
                  ? covers(persons, papers) / (covers(persons, procs + papers) - apart)
                  : covers(persons - 1, papers) / apart;
          byTotal
              .computeIfAbsent(procs + papers + persons, total -> new ArrayList<>())
              .add(persons * share);
        }
      }
    }
    return byTotal.values().stream()
        .collect(
            Collectors.averagingDouble(
                shares -> shares.stream().collect(Collectors.averagingDouble(share -> share))));
  }

  /** The ways to give each person some entry and each entry some person. */
  private static double covers(int persons, int entries) {
    return IntStream.rangeClosed(0, entries)
        .mapToDouble(
            left ->
                Math.pow(-1, left)
                    * CombinatoricsUtils.binomialCoefficient(entries, left)
                    * Math.pow(Math.pow(2, entries - left) - 1, persons))
        .sum();
  }

  private static boolean halEdits(Model model) {
    return value(editors(model).get(0), "name").equals("Hal");
  }

  private static List<EObject> editors(Model model) {
    return all(model, "Person").stream()
        .filter(person -> !((List<?>) value(person, "proc")).isEmpty())
        .toList();
  }

  private static List<EObject> all(Model model, String type) {
    return model.objects().stream()
        .filter(object -> object.eClass().getName().equals(type))
        .toList();
  }

  private static Object value(EObject object, String feature) {
    return object.eGet(object.eClass().getEStructuralFeature(feature));
  }
}
