package org.tracts.engine.java.coverage;

import java.io.File;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.engine.ProjectAgent;
import org.tracts.engine.SourceFile;
import org.tracts.engine.java.coverage.ClassFiles.ClassFile;

/**
 * The points of a transformation in Java, and the class files that measure them.
 *
 * @param sources those of the measured classes that were found
 * @param unmeasurable the classes that were to be measured, and cannot be
 */
public record JavaCoverage(
    Instrumentation instrumentation,
    List<Probe> probes,
    List<SourceFile> sources,
    List<String> unmeasurable,
    List<String> warnings) {
  /**
   * A transformation's code.
   *
   * @param compiled the classes of its own {@code sources}, by binary name
   * @param shared tells the classes that the user's loader leaves to another
   */
  public record Code(
      String className,
      Map<String, byte[]> compiled,
      List<File> classpath,
      List<SourceFile> sources,
      Charset encoding,
      Predicate<String> shared) {}

  /** It runs none of the code. A class that cannot be instrumented is left as it is. */
  public static JavaCoverage of(Code code, CoverageSettings settings, ProjectAgent.Filter agent) {
    try (ClassFiles files = new ClassFiles(code.compiled(), code.classpath())) {
      MeasuredClasses selection =
          new MeasuredClasses(files, code.className(), settings, code.shared());
      List<ClassFile> wanted = selection.all();
      List<String> warnings = new ArrayList<>();
      for (String pattern : selection.unmatched(wanted)) {
        warnings.add("warning: coverage.include: no class that can be measured fits " + pattern);
      }
      SortedSet<String> failed = new TreeSet<>(files.unreadable());
      failed.removeIf(selection::excludes);
      List<ClassFile> measured = wanted;
      Optional<Instrumented> done = Optional.empty();
      // The classes name each other by number, so one that drops out changes the rest.
      while (done.isEmpty()) {
        measured = Lists.filter(measured, file -> !failed.contains(file.name()));
        done = instrument(files, measured, failed);
      }
      List<String> unmeasurable = failed.stream().map(name -> name.replace('/', '.')).toList();
      if (!failed.isEmpty()) {
        warnings.add(
            "warning: these classes cannot be instrumented, and run without coverage: "
                + String.join(", ", unmeasurable));
      }
      SourceLocator locator =
          new SourceLocator(files, code.sources(), settings.sources(), code.encoding());
      Map<String, SourceFile> sources = new TreeMap<>();
      for (int i = 0; i < measured.size(); i++) {
        ClassFile file = measured.get(i);
        sources.computeIfAbsent(
            done.get().flows().get(i).sourcePath(), path -> locator.find(file, path).orElse(null));
      }
      PointTable points = new PointTable(done.get().flows());
      List<Probe> probes = points.probes(sources);
      boolean complete = failed.isEmpty() && !probes.isEmpty() && !selection.delegate(measured);
      return new JavaCoverage(
          done.get().with(points, complete, agent),
          probes,
          Lists.union(code.sources(), sources.values()),
          unmeasurable,
          warnings);
    }
  }

  private record Instrumented(
      List<ProbedClass> classes, List<ClassFlow> flows, List<WatchedSite> sites) {
    Instrumentation with(PointTable points, boolean complete, ProjectAgent.Filter agent) {
      Map<String, int[]> thrown = new HashMap<>();
      flows.forEach(flow -> thrown.putAll(points.byThrowingLine(flow)));
      List<Instrumentation.Measured> measured =
          Lists.tabulate(
              classes.size(),
              i ->
                  new Instrumentation.Measured(
                      classes.get(i), points.byProbe(flows.get(i), classes.get(i).probes())));
      return new Instrumentation(measured, sites, thrown, complete, agent);
    }
  }

  /** Empty if it had to add to {@code failed}. */
  private static Optional<Instrumented> instrument(
      ClassFiles files, List<ClassFile> measured, Set<String> failed) {
    Map<String, Integer> numbers = new HashMap<>();
    measured.forEach(file -> numbers.put(file.name(), numbers.size()));
    Instrumented all = new Instrumented(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    ClassHooks hooks = new ClassHooks(files, numbers, all.sites());
    int known = failed.size();
    for (ClassFile file : measured) {
      try {
        all.classes().add(hooks.addTo(ProbedClass.of(file.bytes(), numbers.get(file.name()))));
        all.flows().add(ClassFlow.of(file.bytes()));
      } catch (AnalyzerException | RuntimeException e) {
        failed.add(file.name());
      }
    }
    return failed.size() == known ? Optional.of(all) : Optional.empty();
  }
}
