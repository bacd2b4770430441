package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.print;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.eclipse.emf.ecore.EObject;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.scope.Examples;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Learns from some real {@code .ecore} files, and measures how far the draws are from other real
 * ones, by the Kolmogorov-Smirnov distance of each measure of a model.
 */
final class Realism {
  private static final int MODELS = 200;
  private static final int UNIFORM_TOTAL = 30;

  /** A distance is small if it is under this, or at most twice that between the real sets. */
  private static final double NEAR = 0.15;

  /** One measure's distances from the held-out files. */
  record Distance(String measure, double real, double drawn, double realMean, double drawnMean) {
    boolean isSmall() {
      return drawn < NEAR || drawn <= 2 * real;
    }
  }

  private Realism() {}

  static void run(Path folder) {
    Metamodel ecore = tract("").source().metamodel();
    double start = Benchmarks.cpuSeconds();
    Examples read = Examples.read(List.of(folder.toAbsolutePath()), ecore);
    print(
        "Realism: read %,d files in %.1f s; %,d more hold no Ecore model",
        read.all().size(), Benchmarks.cpuSeconds() - start, read.unreadable().size());
    List<Examples.Example> files = new ArrayList<>(read.all());
    Collections.shuffle(files, new Random(0));
    int each = Math.min(MODELS, files.size() / 2);
    if (each < 2) {
      throw new BadInputException(Position.of(folder), "realism needs four .ecore files or more");
    }
    List<Examples.Example> taught = files.subList(0, each);
    List<Model> others = Lists.map(files.subList(each, 2 * each), Examples.Example::model);
    String examples =
        taught.stream()
            .map(example -> "'" + example.file().toString().replace("'", "''") + "'")
            .collect(Collectors.joining(", ", "examples: [", "]"));
    Map<String, Supplier<List<Model>>> ways = new LinkedHashMap<>();
    ways.put("learnt", () -> draw(tract(examples), each));
    ways.put("no examples", () -> draw(tract(""), each));
    ways.put("uniform", () -> drawUniform(each));
    ways.forEach(
        (name, way) -> {
          double began = Benchmarks.cpuSeconds();
          List<Model> draws = way.get();
          print(
              "Realism, %s: %d draws in %.1f s",
              name, draws.size(), Benchmarks.cpuSeconds() - began);
          compare(Lists.map(taught, Examples.Example::model), draws, others).forEach(Realism::show);
        });
  }

  private static void show(Distance distance) {
    print(
        "  %-34s KS: real %.3f, drawn %.3f%-5s mean: real %.3f, drawn %.3f",
        distance.measure(),
        distance.real(),
        distance.drawn(),
        distance.isSmall() ? "" : " FAR",
        distance.realMean(),
        distance.drawnMean());
  }

  /** Of the largest of some sizes at which the population does not refuse. */
  private static List<Model> drawUniform(int size) {
    for (int total = UNIFORM_TOTAL; ; total = total * 2 / 3) {
      try {
        return draw(tract("population: uniform\nscope: {total: 2.." + total + "}"), size);
      } catch (BadInputException refusal) {
        if (total <= 2) {
          throw refusal;
        }
        print("Realism, uniform: refuses models of up to %d objects", total);
      }
    }
  }

  private static Tract tract(String keys) {
    return TractReader.read(Commands.write("source: {metamodel: ecore}\n" + keys));
  }

  private static List<Model> draw(Tract tract, int size) {
    return List.copyOf(Calibration.Sample.draw(tract, Method.RANDOM, size, 0).models().values());
  }

  /** How far the taught models, and the drawn ones, are from the others. */
  static List<Distance> compare(List<Model> taught, List<Model> drawn, List<Model> others) {
    Map<String, ToDoubleFunction<Model>> measures = new LinkedHashMap<>();
    measures.put("size", model -> model.objects().size());
    measures.put("greatest depth", model -> depths(model).max().orElse(0));
    measures.put("mean depth", model -> depths(model).average().orElse(0));
    measures.put("greatest out-degree", model -> outDegrees(model, true).max().orElse(0));
    measures.put("mean cross-links", model -> outDegrees(model, false).average().orElse(0));
    Stream.of(taught, drawn, others)
        .flatMap(List::stream)
        .flatMap(model -> model.objects().stream())
        .map(object -> object.eClass().getName())
        .distinct()
        .sorted()
        .forEach(type -> measures.put("share of " + type, model -> share(model, type)));
    return measures.entrySet().stream()
        .map(
            measure ->
                new Distance(
                    measure.getKey(),
                    distance(taught, others, measure.getValue()),
                    distance(drawn, others, measure.getValue()),
                    mean(others, measure.getValue()),
                    mean(drawn, measure.getValue())))
        .toList();
  }

  private static double distance(
      List<Model> some, List<Model> others, ToDoubleFunction<Model> measure) {
    return new KolmogorovSmirnovTest()
        .kolmogorovSmirnovStatistic(
            some.stream().mapToDouble(measure).toArray(),
            others.stream().mapToDouble(measure).toArray());
  }

  private static double mean(List<Model> models, ToDoubleFunction<Model> measure) {
    return models.stream().mapToDouble(measure).average().orElse(0);
  }

  private static double share(Model model, String type) {
    return model.objects().stream().filter(object -> object.eClass().getName().equals(type)).count()
        / (double) model.objects().size();
  }

  private static LongStream depths(Model model) {
    return model.objects().stream()
        .mapToLong(
            object ->
                Stream.iterate(object.eContainer(), Objects::nonNull, EObject::eContainer).count());
  }

  /** Each object's stored links, also those into other files. */
  private static LongStream outDegrees(Model model, boolean withParts) {
    return model.objects().stream()
        .mapToLong(
            object ->
                object.eClass().getEAllReferences().stream()
                    .filter(link -> !link.isContainer() && (withParts || !link.isContainment()))
                    .filter(link -> Features.isStored(object.eClass(), link))
                    .mapToLong(link -> Features.unresolvedValues(object, link).size())
                    .sum());
  }
}
