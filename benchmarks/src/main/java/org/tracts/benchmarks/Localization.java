package org.tracts.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.pipeline.Pipeline;
import org.tracts.progress.Deadline;
import org.tracts.progress.Progress;
import org.tracts.regression.Regression;
import org.tracts.results.Failure;
import org.tracts.results.Run;
import org.tracts.suite.Method;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/**
 * Ranks the changed rules among the suspects of mutants that others made. The folder is laid out as
 * for {@link ForeignMutants}, and each tract has a contract.
 */
final class Localization {
  private static final int DRAWS = 60;
  private static final int TOP = 3;

  /** The rank of a rule that is no suspect. */
  static final int UNRANKED = Integer.MAX_VALUE;

  private final Tract original;
  private final AtlTransformation atl;
  private final Pipeline pipeline;
  private final Path suite;

  Localization(Tract original, Path out, int draws) {
    this.original = original;
    atl = (AtlTransformation) DeclaredTransformation.of(original);
    pipeline =
        new Pipeline(
                Benchmarks.sampling(Method.RANDOM, draws, 0),
                out.resolve("mutant"),
                Progress.SILENT)
            .on(WorkerHost.THREAD);
    Pipeline drawing = new Pipeline(pipeline.sampling(), out.resolve("suite"), Progress.SILENT);
    drawing.sample(original);
    suite = drawing.folder(original);
  }

  static void run(Path folder) {
    for (Path each : ForeignMutants.list(folder)) {
      if (Files.isDirectory(each.resolve("mutants"))) {
        Tract tract = TractReader.read(each.resolve("tract.yaml"));
        Localization subject = new Localization(tract, Benchmarks.OUT.resolve("suspects"), DRAWS);
        List<Path> mutants = ForeignMutants.list(each.resolve("mutants"));
        subject.measure(mutants, false);
        subject.measure(mutants, true);
      }
    }
  }

  private void measure(List<Path> mutants, boolean againstOriginal) {
    List<List<Integer>> caught = new ArrayList<>();
    for (Path mutant : mutants) {
      try {
        List<Integer> ranks = ranks(mutant, againstOriginal);
        if (!ranks.isEmpty()) {
          caught.add(ranks);
        }
        if (ranks.stream().anyMatch(rank -> rank > TOP)) {
          Benchmarks.print(
              "  %s: ranks %s",
              mutant.getFileName(), Lists.map(ranks, rank -> rank == UNRANKED ? "-" : rank));
        }
      } catch (BadInputException | InvalidAtlException e) {
        Benchmarks.print("  %s is refused: %s", mutant.getFileName(), e.getMessage());
      }
    }
    Benchmarks.print(
        "%s, by %s: mutants %s; failures %s",
        original.name(),
        againstOriginal ? "the reference" : "the contract",
        shares(Lists.map(caught, ranks -> ranks.get(0))),
        shares(caught.stream().flatMap(List::stream).toList()));
  }

  private static String shares(List<Integer> ranks) {
    return "%d, first %d, top three %d"
        .formatted(
            ranks.size(),
            ranks.stream().filter(rank -> rank == 1).count(),
            ranks.stream().filter(rank -> rank <= TOP).count());
  }

  /**
   * For each failure that the original does not have, in the order of the results: the place of the
   * first changed rule or helper among those that the suspects name.
   */
  List<Integer> ranks(Path mutant, boolean againstOriginal) {
    Set<String> changed = changed(mutant);
    Run run = run(mutant, againstOriginal);
    List<Integer> ranks = new ArrayList<>();
    try (TestExecutor sound = pipeline.executor(original)) {
      for (Failure failure : run.results().failures()) {
        if (!isShared(sound, failure, run.examples().get(failure.id()).source())) {
          List<String> named =
              failure.suspects().stream().map(CodeLocation::rule).distinct().toList();
          ranks.add(
              named.stream()
                  .filter(changed::contains)
                  .findFirst()
                  .map(rule -> named.indexOf(rule) + 1)
                  .orElse(UNRANKED));
        }
      }
    }
    return ranks;
  }

  Run run(Path mutant, boolean againstOriginal) {
    String yaml =
        "extends: '%s'\ntransformation: {atl: '%s', libraries: %s}\n"
            .formatted(
                original.file().toAbsolutePath(),
                mutant.toAbsolutePath(),
                Lists.map(atl.libraries(), library -> "'" + library.toAbsolutePath() + "'"));
    if (againstOriginal) {
      yaml += "source-target: null\ntarget: {skip: null}\n";
    }
    Regression stored =
        new Regression(
            Optional.of(atl.module()).filter(module -> againstOriginal),
            Optional.of(suite),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            false,
            false,
            Deadline.NONE);
    return pipeline.run(TractReader.read(Commands.write(yaml)), stored, Map.of());
  }

  /** Whether the original fails on the model in the same way, or gives no target. */
  private boolean isShared(TestExecutor sound, Failure failure, byte[] source) {
    List<Finding> findings =
        sound.execute(Validity.VALID, TestExecutor.request(original, source, false)).findings();
    return findings.stream()
        .anyMatch(
            finding ->
                finding.kind().leavesNoTarget()
                    || finding.kind() == failure.kind() && finding.place().equals(failure.place()));
  }

  /** The rules and helpers of a mutant whose text is not the original's. */
  Set<String> changed(Path mutant) {
    Map<String, String> before = routines(atl.module());
    Set<String> changed = new TreeSet<>();
    routines(mutant)
        .forEach(
            (name, text) -> {
              if (!text.equals(before.get(name))) {
                changed.add(name);
              }
            });
    return changed;
  }

  private Map<String, String> routines(Path file) {
    Unit unit =
        AtlParser.parse(
            file.toString(), new String(TextFile.bytes(file, Limit.TEXT_BYTES), atl.encoding()));
    Map<String, String> texts = new HashMap<>();
    unit.rules()
        .forEach(it -> texts.merge(it.name().text(), code(unit, it.span()), String::concat));
    unit.helpers()
        .forEach(it -> texts.merge(it.name().text(), code(unit, it.span()), String::concat));
    return texts;
  }

  /** Without comments, and without white space outside strings. */
  private static String code(Unit unit, Span span) {
    return unit.text()
        .substring(span.start(), span.end())
        .replaceAll("('(?:[^'\\\\]|\\\\.)*+')|--.*|\\s", "$1");
  }
}
