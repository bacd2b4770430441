package org.tracts.search;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.input.BadInputException;
import org.tracts.input.Shard;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;

/**
 * What the command line says of the search.
 *
 * @param runs replaces the tract's {@code search}
 * @param seeds more models to start from: files, or folders of models or of results
 * @param triage whether causes get their preconditions and their nearness to the examples
 */
public record SearchOptions(OptionalInt runs, List<Path> seeds, boolean triage) {
  public static final SearchOptions DEFAULT =
      new SearchOptions(OptionalInt.empty(), List.of(), false);
  public static final SearchOptions NONE = of(0);

  private static final int TRIAGE_SHARE = 25;
  private static final int MIN_TRIAGE_RUNS = 300;

  public SearchOptions {
    if (runs.orElse(0) < 0) {
      throw new BadInputException("--search must be at least 0");
    }
  }

  /** The runs that the command line or the tract asks for. */
  public OptionalInt asked(Tract tract) {
    return runs.isPresent() ? runs : tract.search();
  }

  public static SearchOptions of(int runs) {
    return new SearchOptions(OptionalInt.of(runs), List.of(), false);
  }

  public SearchOptions triaging(boolean wanted) {
    return new SearchOptions(runs, seeds, wanted);
  }

  /**
   * Of each search that tests a precondition. An engine that is too slow to search unasked has
   * none.
   */
  public SearchBudget triageBudget(Tract tract) {
    int whole = defaultRuns(tract) > 0 ? defaultRuns(tract) : asked(tract).orElse(0);
    return new SearchBudget(
        triage ? Math.min(whole, Math.max(MIN_TRIAGE_RUNS, whole / TRIAGE_SHARE)) : 0, true);
  }

  private static int defaultRuns(Tract tract) {
    if (!tract.acceptors().isEmpty()) {
      // Each run would start a process.
      return 0;
    }
    int most =
        tract.expectations().needRuns()
            ? DeclaredTransformation.SEARCH_IN_WORKERS
            : Integer.MAX_VALUE;
    return tract.programs().stream()
        .mapToInt(program -> Math.min(most, ((DeclaredTransformation) program).defaultSearch()))
        .min()
        .orElse(0);
  }

  /**
   * The budget of one shard. The shards share a number of runs that was asked for, and each has the
   * whole default. A suite of invalid models or of all classes has no search by default.
   */
  public SearchBudget budget(Tract tract, Suite suite, Shard shard) {
    OptionalInt asked = asked(tract);
    if (asked.isPresent()) {
      return new SearchBudget(
          (int) ((asked.getAsInt() + (long) shard.count() - shard.index()) / shard.count()), false);
    }

    return new SearchBudget(
        suite.hasCounterexamples() || suite.method().listsClasses() ? 0 : defaultRuns(tract), true);
  }
}
