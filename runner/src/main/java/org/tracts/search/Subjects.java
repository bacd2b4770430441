package org.tracts.search;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.tracts.atl.ast.Span;
import org.tracts.builtin.BuiltIn;
import org.tracts.engine.SourceFile;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.engine.atl.TrackedAtl;
import org.tracts.feedback.OclSites;
import org.tracts.harness.TestExecutor;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.tract.Term;
import org.tracts.tract.Tract;

/** Chooses how a tract's transformation is run in a search. */
public final class Subjects {
  /** How much more effort goes to a line that the other version lacks. */
  private static final double CHANGED = 6;

  private Subjects() {}

  public static Subject of(TestExecutor executor) {
    Tract tract = executor.tract();
    List<SourceFile> own = executor.workers().compiled().sources();
    List<SourceFile> other =
        executor.workers().reference().map(pool -> pool.compiled().sources()).orElse(own);
    Optional<TrackedAtl.Instrumented> module = instrumented(tract, changes(own, other));
    Optional<TrackedAtl.Instrumented> reference =
        tract.ofReference().flatMap(second -> instrumented(second, changes(other, own)));
    return module.isPresent()
            && reference.isPresent() == tract.reference().isPresent()
            && !executor.needsWorker()
        ? new InProcessSubject(tract, module.get(), reference)
        : new WorkerSubject(executor, reference.stream().toList(), changes(own, other));
  }

  private static Optional<TrackedAtl.Instrumented> instrumented(
      Tract tract, ToDoubleFunction<Span> urgency) {
    return tract
        .transformation()
        .filter(AtlTransformation.class::isInstance)
        .map(declared -> new MeteredAtl(tract))
        .map(
            atl ->
                TrackedAtl.Instrumented.of(
                    atl, atl.program().metered(atl.program().units()), urgency));
  }

  /**
   * A place is urgent if one of its lines is not in the other version, or not after the same line.
   */
  public static ToDoubleFunction<Span> changes(List<SourceFile> own, List<SourceFile> other) {
    Set<List<String>> known = new HashSet<>();
    other.forEach(file -> known.addAll(linesInContext(file).values()));
    Map<String, BitSet> changed = new HashMap<>();
    for (SourceFile file : own) {
      BitSet lines = changed.computeIfAbsent(file.file(), name -> new BitSet());
      linesInContext(file).forEach((number, line) -> lines.set(number, !known.contains(line)));
    }
    return span ->
        changed
                .getOrDefault(span.file(), new BitSet())
                .get(span.line(), span.endLine() + 1)
                .isEmpty()
            ? 1
            : CHANGED;
  }

  /** By its number, each line that is not blank, after the one before it. */
  private static Map<Integer, List<String>> linesInContext(SourceFile file) {
    Map<Integer, List<String>> lines = new HashMap<>();
    List<String> texts = file.content().lines().map(StringUtils::deleteWhitespace).toList();
    String before = "";
    for (int i = 0; i < texts.size(); i++) {
      if (!texts.get(i).isEmpty()) {
        lines.put(i + 1, List.of(before, texts.get(i)));
        before = texts.get(i);
      }
    }
    return lines;
  }

  /** The sites of the tract's checks, and perhaps of its terms. */
  static OclSites contract(Tract tract, boolean withTerms) {
    Stream<Expression> checks =
        tract.checks().stream()
            .map(Invariant::body)
            .filter(body -> !BuiltIn.owns(body.position().file()));
    Stream<Expression> terms =
        withTerms ? tract.terms().stream().map(Term::expression) : Stream.empty();
    return new OclSites(Stream.concat(checks, terms).toList(), tract.definitions());
  }
}
