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
import java.util.stream.Stream;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.eclipse.emf.ecore.EObject;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.results.Estimate;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/**
 * Plants faults of known rate in uniform draws of the BibTeX example, and counts how often the
 * interval holds it.
 */
final class Calibration {
  static final int SEEDS = 1_000;
  private static final int SIZE = 73;
  private static final String RAREST = "false,false,true";

  /** A fault strikes a share of the files with one editor in all, in the strata that it is in. */
  record Fault(String name, Predicate<Stratum> in, double share, Predicate<Model> strikes) {
    double rate(Stratum stratum) {
      return in.test(stratum)
          ? share * oneEditor(stratum.terms().get("twoRolePerson").asBoolean())
          : 0;
    }

    double rate(Suite suite) {
      return suite.strata().stream().mapToDouble(s -> s.weight() * rate(s)).sum();
    }
  }

  /** A suite with its models, by their paths. */
  record Sample(Suite suite, Map<String, Model> models) {
    static Sample draw(Tract tract, Method method, int size, int seed) {
      Map<String, Model> models = new ConcurrentHashMap<>();
      Sampler.Sink sink =
          (path, xmi) ->
              models.put(path, ModelFiles.read(tract.source().metamodel(), Path.of(path), xmi));
      return new Sample(
          Sampler.draw(Plan.of(tract, Benchmarks.sampling(method, size, seed)), sink), models);
    }

    Stream<Model> models(Stratum stratum) {
      return stratum.draws().stream().map(models::get);
    }

    Estimate estimate(Fault fault) {
      Predicate<Model> fails = model -> editors(model).size() == 1 && fault.strikes().test(model);
      return Estimate.of(
          suite, s -> fault.in().test(s) ? (int) models(s).filter(fails).count() : 0);
    }
  }

  record Coverage(String fault, double truth, double held, double enumerated) {
    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "Calibration, %s (true rate %.2f%%): held in %.1f%% of seeds; %.2f%% of enumerated models fail",
          fault,
          100 * truth,
          100 * held,
          100 * enumerated);
    }
  }

  static final List<Fault> FAULTS =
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
    Tract tract = Benchmarks.uniformBibtex("");
    Sample enumerated = Sample.draw(tract, Method.ENUMERATE, SIZE, 0);
    Map<Fault, Integer> held = new HashMap<>();
    for (int seed = 0; seed < seeds; seed++) {
      Sample sample = Sample.draw(tract, Method.RANDOM, SIZE, seed);
      for (Fault fault : FAULTS) {
        Estimate estimate = sample.estimate(fault);
        double truth = fault.rate(sample.suite());
        held.merge(
            fault, estimate.low() <= truth && truth <= estimate.high() ? 1 : 0, Integer::sum);
      }
    }
    return FAULTS.stream()
        .map(
            f ->
                new Coverage(
                    f.name(),
                    f.rate(enumerated.suite()),
                    held.get(f) / (double) seeds,
                    enumerated.estimate(f).rate()))
        .toList();
  }

  /** How the solver's first models, found with no regard to the terms, fall into the strata. */
  static List<String> unstratified() {
    Tract tract = Benchmarks.uniformBibtex("");
    Judge judge = new Judge(tract);
    Sample first = Sample.draw(Benchmarks.uniformBibtex("terms: null"), Method.ENUMERATE, 1_852, 0);
    List<String> strata =
        first
            .models(first.suite().strata().get(0))
            .map(
                model ->
                    judge.classify(model).stream()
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
