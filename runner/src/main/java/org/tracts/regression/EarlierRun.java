package org.tracts.regression;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tracts.engine.CodeLocation;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.results.Changes;
import org.tracts.results.Estimate;
import org.tracts.results.ExampleResult;
import org.tracts.results.Results;
import org.tracts.results.StratumResult;
import org.tracts.store.Added;
import org.tracts.store.JsonFile;

/**
 * What a comparison needs of an earlier {@code results.json}, so that those of all releases do. A
 * {@link BaselineFile} holds just this.
 *
 * @param tract its name, which only a baseline file has
 * @param sample empty if the file does not say how its models were drawn
 * @param baseline how it stood to its own, which a baseline file leaves out
 */
public record EarlierRun(
    int format,
    @Added String tract,
    @Added List<Group> causes,
    List<Known> failures,
    @Added List<ExampleResult> examples,
    List<Pin> pinned,
    @Added Optional<Estimate> estimate,
    @Added Optional<Results.Sample> sample,
    @Added List<Counts> strata,
    @Added @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Changes> baseline) {

  /** What a baseline that is missing stands for. */
  static final EarlierRun NONE =
      new EarlierRun(
          Results.FORMAT,
          "",
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          Optional.empty());

  /** A cause, with the ids of its failures. */
  public record Group(String id, @Added String title, List<String> failures) {}

  /** A failure. One of a pinned model has no {@code minimal} model and no {@code shrinking}. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Known(
      String id,
      @Added String place,
      @Added String minimal,
      @Added Map<String, String> shrinking,
      @Added String message,
      @Added List<CodeLocation> suspects) {}

  public record Pin(
      @Added String name,
      List<Known> failures,
      @Added @JsonInclude(JsonInclude.Include.NON_EMPTY) String obstacle) {}

  /** The draws of a stratum, and how many of them showed each failure. */
  public record Counts(String id, int runs, int distinct, Map<String, Integer> failures) {
    boolean matches(StratumResult now) {
      return id.equals(now.id()) && runs == now.runs() && distinct == now.distinct();
    }
  }

  @JsonIgnore
  public boolean isBaseline() {
    return !tract.isEmpty();
  }

  public static EarlierRun read(Path file) {
    EarlierRun run = JsonFile.read(file, EarlierRun.class, Results.FORMAT);
    if (!(isWhole(run.failures(), Known::id)
        && isWhole(run.pinned(), Pin::failures)
        && run.pinned().stream().allMatch(pin -> isWhole(pin.failures(), Known::id))
        && run.all().stream().allMatch(known -> isWhole(known.suspects(), CodeLocation::rule))
        && isWhole(run.causes(), Group::id)
        && run.baseline().flatMap(Changes::gate).stream()
            .allMatch(
                gate ->
                    isWhole(gate.causes(), id -> id) && isWhole(gate.regressed(), label -> label))
        && run.causes().stream().allMatch(cause -> isWhole(cause.failures(), id -> id))
        && isWhole(run.examples(), ExampleResult::name)
        && isWhole(run.examples(), ExampleResult::failures)
        && isWhole(run.examples(), ExampleResult::invalid)
        && isWhole(run.examples(), ExampleResult::obstacle)
        && isWhole(run.strata(), Counts::id)
        && isWhole(run.strata(), Counts::failures)
        && run.strata().stream().noneMatch(counts -> counts.failures().containsValue(null)))) {
      throw new BadInputException(Position.of(file), "this file is damaged: a value in it is null");
    }
    return run;
  }

  private static <T, U> boolean isWhole(List<T> items, Function<T, U> part) {
    return items != null
        && items.stream().allMatch(item -> item != null && part.apply(item) != null);
  }

  /** The failures of draws and of pinned models, each once. */
  public List<Known> all() {
    Set<String> ids = new HashSet<>();
    return Stream.concat(failures.stream(), pinned.stream().flatMap(pin -> pin.failures().stream()))
        .filter(known -> ids.add(known.id()))
        .toList();
  }
}
