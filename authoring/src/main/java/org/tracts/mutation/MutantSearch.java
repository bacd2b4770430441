package org.tracts.mutation;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.collect.Lists;
import org.tracts.compare.ModelComparison;
import org.tracts.engine.SourceFile;
import org.tracts.engine.atl.MeteredAtl;
import org.tracts.engine.atl.TrackedAtl;
import org.tracts.feedback.Feedback;
import org.tracts.harness.TestExecutor;
import org.tracts.model.Model;
import org.tracts.search.EditLoop;
import org.tracts.search.SearchSpace;
import org.tracts.search.Subject;
import org.tracts.search.Subjects;
import org.tracts.search.Trial;

/**
 * Searches for a valid model on which a mutant and its original differ. The distances of both guide
 * it, and most effort goes to the lines that differ. It serves one search, on one thread.
 */
public final class MutantSearch {
  /** The effort for a changed line, for the rest of its rule or helper, and for all else. */
  private static final double CHANGED = 10;

  private static final double NEARBY = 2;
  private static final double ELSEWHERE = 0.3;

  /** Away from the change, the mutant's goals only repeat the original's. */
  private static final double REPEATED = 0.01;

  private static final long LEAST_STEPS = 200_000;
  private static final long STEPS_PER_OBJECT = 10_000;

  /** Where models are larger than this on average, it makes fewer runs. */
  private static final long OBJECTS_PER_RUN = 100;

  /** After so many differences that do not count, it is the original that fails there. */
  private static final int MAX_FALSE_ALARMS = 20;

  private final SearchSpace space;
  private final TrackedAtl.Instrumented original;
  private final TrackedAtl.Instrumented mutant;
  private final List<byte[]> found = new ArrayList<>();
  private long objects;
  private int suspected;
  private int falseAlarms;
  private int runs;

  /** Both programs are metered variants of the module of {@code atl}. */
  public MutantSearch(SearchSpace space, MeteredAtl atl, AtlProgram original, AtlProgram mutant) {
    this.space = space;
    this.original =
        TrackedAtl.Instrumented.of(atl, original, urgency(original, mutant, NEARBY, ELSEWHERE));
    this.mutant =
        TrackedAtl.Instrumented.of(atl, mutant, urgency(mutant, original, REPEATED, REPEATED));
  }

  private static ToDoubleFunction<Span> urgency(
      AtlProgram own, AtlProgram other, double nearby, double elsewhere) {
    ToDoubleFunction<Span> changes = Subjects.changes(sources(own), sources(other));
    Predicate<Span> isChanged = span -> changes.applyAsDouble(span) > 1;
    List<Span> routines =
        own.units().stream()
            .flatMap(
                unit ->
                    Stream.concat(
                        unit.rules().stream().map(Rule::span),
                        unit.helpers().stream().map(Helper::span)))
            .filter(isChanged)
            .toList();
    return span ->
        isChanged.test(span)
            ? CHANGED
            : routines.stream().anyMatch(routine -> holds(routine, span)) ? nearby : elsewhere;
  }

  private static boolean holds(Span whole, Span part) {
    return whole.file().equals(part.file())
        && whole.start() <= part.start()
        && part.end() <= whole.end();
  }

  private static List<SourceFile> sources(AtlProgram program) {
    return Lists.map(program.units(), unit -> new SourceFile(unit.file(), unit.text()));
  }

  /**
   * The first model that {@code exposes} accepts, of those on which the two seem to differ.
   *
   * @param seeds valid models to start from
   * @param budget the most runs
   * @param late whether to give up before that
   */
  public Optional<byte[]> find(
      List<Model> seeds, long seed, int budget, BooleanSupplier late, Predicate<byte[]> exposes) {
    EditLoop.Confirmer confirmer =
        (source, trial) -> {
          if (found.isEmpty() && exposes.test(source)) {
            found.add(source);
          } else {
            falseAlarms++;
          }
          return !found.isEmpty();
        };
    try (EditLoop loop = new EditLoop(space, new Versions(), confirmer, seed, 0, 1)) {
      loop.seed(seeds);
      while (found.isEmpty()
          && falseAlarms < MAX_FALSE_ALARMS
          && loop.runs() < budget
          && objects < OBJECTS_PER_RUN * budget
          && !late.getAsBoolean()) {
        loop.step(budget - loop.runs());
      }
      runs = loop.runs();
    }
    return found.stream().findFirst();
  }

  /** How many models it has tried. */
  public int runs() {
    return runs;
  }

  private final class Versions implements Subject {
    @Override
    public BitSet coverageGoals() {
      return new BitSet();
    }

    @Override
    public boolean takesInvalid() {
      return true;
    }

    @Override
    public Runner runner(Feedback feedback) {
      File file = TestExecutor.request(space.tract(), new byte[0], false).file();
      TrackedAtl before = new TrackedAtl(original, space.tract(), file, feedback, 0);
      TrackedAtl after = new TrackedAtl(mutant, space.tract(), file, feedback, original.goals());
      return (models, sink) -> {
        for (int i = 0; i < models.size(); i++) {
          feedback.clear();
          sink.accept(compare(before, after, models.get(i)), i);
        }
      };
    }
  }

  private Trial compare(TrackedAtl before, TrackedAtl after, Model source) {
    int size = source.objects().size();
    objects += size;
    long steps = LEAST_STEPS + STEPS_PER_OBJECT * size;
    Optional<Model> expected = before.run(source, steps).target();
    boolean differs =
        expected.isPresent()
            && after
                .run(source, steps)
                .target()
                .filter(target -> isSame(target, expected.get()))
                .isEmpty();
    // Each has a key of its own, since a model that the original fails says nothing of the next.
    List<String> suspicions = differs ? List.of("difference " + suspected++) : List.of();
    return new Trial(
        Trial.Health.of(expected.isEmpty(), suspicions),
        suspicions,
        Optional.empty(),
        Set::of,
        before.tracker()::reads,
        expected.isEmpty() ? before.tracker()::escapes : List::of,
        size);
  }

  private static boolean isSame(Model one, Model other) {
    return EcoreUtil.equals(one.roots(), other.roots()) || ModelComparison.of(one, other).isEmpty();
  }
}
