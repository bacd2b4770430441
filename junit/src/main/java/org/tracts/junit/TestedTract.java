package org.tracts.junit;

import com.fasterxml.jackson.databind.node.BooleanNode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EPackage;
import org.tracts.collect.Lists;
import org.tracts.engine.java.GeneratedPackages;
import org.tracts.engine.java.JavaCallback;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.input.Yaml;
import org.tracts.io.TextFiles;
import org.tracts.ocl.Invariant;
import org.tracts.testcode.JavaCheck;
import org.tracts.testcode.JavaTerms;
import org.tracts.testcode.TestModels;
import org.tracts.testcode.TestThread;
import org.tracts.tract.TestCode;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;
import org.tracts.tract.Transformation;
import org.tracts.tract.TransformationReader;

/** A tract with all the code that a test has added to it. */
record TestedTract(Tract tract, TestModels models) {
  /** The code is to run on {@code thread}. */
  static TestedTract of(JunitSettings settings, TestMethod test, TestThread thread) {
    Tract read =
        TractReader.read(
            settings.file.orElseGet(() -> write(settings, test)),
            new TractReader.Overrides(List.of(), settings.population, settings.examples));
    refuseMismatches(settings, read);
    Duration timeout = settings.timeout.orElse(read.timeout());
    TestThread.Limited limited = thread.within(timeout);
    // Of two packages with one namespace, the later is used.
    Supplier<List<EPackage>> generated =
        () ->
            Lists.concat(
                settings
                    .built
                    .map(built -> EmfPackages.requireReadable(among(built.packages(), read)))
                    .orElseGet(() -> GeneratedPackages.seenByTest(read)),
                settings.generated);
    TestModels models = new TestModels(read, generated);
    Optional<Transformation> own =
        settings
            .lambda
            .<Transformation>map(
                body -> new JavaCallback(Position.of(read.file()), limited, body, generated.get()))
            .or(() -> settings.program.map(type -> inWorker(type, timeout, read)));
    TestCode code =
        new TestCode(
            Lists.map(
                settings.terms,
                term -> JavaTerms.of(term.name(), term.values(), term.valueOn(), models, limited)),
            Lists.map(
                settings.checks,
                check -> new JavaCheck(check.getKey(), check.getValue(), models, limited)),
            own.isPresent());
    Tract whole = read.with(own.or(read::transformation), read.reference()).with(code);
    refuseNamesakes(whole.termNames(), "terms");
    refuseNamesakes(
        Lists.concat(Lists.map(whole.checks(), Invariant::name), code.checkNames()),
        "checks or constraints");
    return new TestedTract(whole, models);
  }

  /** A package that only names an operation's exception, say, is no part of a metamodel. */
  private static List<EPackage> among(List<EPackage> packages, Tract tract) {
    List<String> known =
        Stream.concat(Stream.of(tract.source()), tract.target().stream())
            .flatMap(side -> side.metamodel().packages().stream())
            .map(EPackage::getNsURI)
            .toList();
    return Lists.filter(packages, pack -> known.contains(pack.getNsURI()));
  }

  private static Path write(JunitSettings settings, TestMethod test) {
    CodeTract built = settings.built.orElseThrow();
    if (settings.makesText && built.target().isEmpty()) {
      built = built.with(List.of("target", "text"), BooleanNode.TRUE);
    }
    return CodeTract.write(built.files(test.tractName()), settings.tractFolder(test).orElseThrow());
  }

  /** As if the tract named it under {@code java}. */
  private static Transformation inWorker(Class<?> type, Duration timeout, Tract tract) {
    String keys =
        "{java: '%s', timeout: %s}"
            .formatted(type.getName(), BigDecimal.valueOf(timeout.toMillis(), 3).toPlainString());
    return TransformationReader.read(
        Yaml.read(new TextFile(tract.file(), keys)), StandardCharsets.UTF_8);
  }

  private static void refuseMismatches(JunitSettings settings, Tract tract) {
    boolean text = tract.target().filter(side -> TextFiles.isText(side.metamodel())).isPresent();
    if ((settings.makesText || settings.checksText) && !text) {
      throw new IllegalArgumentException(
          settings.file.isPresent()
              ? "generator and checkText need a tract with 'target: {text: true}'"
              : "checkText needs a generator, and a generator a tract without a target package");
    }
    if (!settings.terms.isEmpty() && !settings.method.drawsIndependently()) {
      throw new IllegalArgumentException(
          "only a random sample can have terms in Java; write them in OCL, or leave them out");
    }
    if (!settings.checks.isEmpty() && tract.target().isEmpty()) {
      throw new IllegalArgumentException(
          "a check needs a target: give the tract a target metamodel, or test a generator");
    }
  }

  private static void refuseNamesakes(List<String> names, String what) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (name.isBlank()) {
        throw new IllegalArgumentException("one of the " + what + " has a blank name");
      }
      if (!seen.add(name)) {
        throw new IllegalArgumentException("two " + what + " are called '" + name + "'");
      }
    }
  }
}
