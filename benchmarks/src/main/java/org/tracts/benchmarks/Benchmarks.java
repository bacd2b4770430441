package org.tracts.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.tracts.sampling.EnumerationOptions;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Runs the named benchmarks, or all, and prints each figure. A folder is one of metamodels to
 * sample.
 */
public final class Benchmarks {
  static final Path HOME = Path.of(System.getProperty("tracts.home", "..")).toAbsolutePath();
  static final Path BIBTEX = HOME.resolve("examples/bibtex2docbook/tract.yaml");

  static final Path OUT = HOME.resolve("benchmarks/target/out");

  private Benchmarks() {}

  public static void main(String[] arguments) {
    if (arguments.length == 2 && arguments[0].equals("realism")) {
      Realism.run(Path.of(arguments[1]));
      return;
    }
    if (arguments.length == 2 && arguments[0].equals("compare")) {
      Scaling.compare(Path.of(arguments[1]));
      return;
    }
    if (arguments.length == 2 && arguments[0].equals("reach")) {
      Reach.run(Path.of(arguments[1]));
      return;
    }
    if (arguments.length == 2 && arguments[0].equals("suspects")) {
      Localization.run(Path.of(arguments[1]));
      return;
    }
    if (arguments.length >= 2 && arguments[0].equals("mutants")) {
      ForeignMutants.run(
          Path.of(arguments[1]), arguments.length > 2 ? Double.parseDouble(arguments[2]) : 1);
      return;
    }
    Map<String, Runnable> all = new LinkedHashMap<>();
    all.put("speedup", Speedup::run);
    all.put("commands", Commands::bibtex);
    all.put("search", Commands::search);
    all.put("large", Scaling::objects);
    all.put("check", Checking::sizes);
    all.put("drawing", Engines::drawing);
    all.put("atl", Engines::atl);
    all.put(
        "calibration", () -> Calibration.coverage(Calibration.SEEDS).forEach(System.out::println));
    all.put("honesty", () -> Honesty.coverage(Calibration.SEEDS).forEach(System.out::println));
    all.put("unstratified", () -> Calibration.unstratified().forEach(System.out::println));
    all.put("mutation", Exposure::mutants);
    for (String name : arguments.length == 0 ? all.keySet() : List.of(arguments)) {
      if (all.containsKey(name)) {
        all.get(name).run();
      } else if (Files.isDirectory(Path.of(name))) {
        Scaling.metamodels(Path.of(name));
      } else {
        System.err.println("'" + name + "' is neither a folder nor one of " + all.keySet());
        System.exit(2);
      }
    }
  }

  /** The BibTeX example with the population whose rates can be counted, and this YAML more. */
  static Tract uniformBibtex(String yaml) {
    return TractReader.read(
        Commands.write("extends: '" + BIBTEX + "'\npopulation: uniform\n" + yaml));
  }

  static SamplingOptions sampling(Method method, int size, int seed) {
    return SamplingOptions.of(SampleSize.of(size), seed)
        .with(method, false, EnumerationOptions.DEFAULT);
  }

  static void print(String format, Object... values) {
    System.out.printf(Locale.ROOT, format + "%n", values);
  }

  /** What all threads of this JVM have used, with those that compile and collect garbage. */
  static double cpuSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
  }

  /** The median of some runs, in CPU seconds. The clock may tick only 100 times a second. */
  static double seconds(int runs, Runnable work) {
    return median(
        runs,
        () -> {
          double start = cpuSeconds();
          work.run();
          return cpuSeconds() - start;
        });
  }

  static double median(int runs, DoubleSupplier measure) {
    return new Median().evaluate(DoubleStream.generate(measure).limit(runs).toArray());
  }
}
