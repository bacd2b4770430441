package org.tracts.regression;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.UndrawnRun;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.progress.Progress;
import org.tracts.results.ExampleResult;
import org.tracts.results.Failure;
import org.tracts.results.ModelOrigin;
import org.tracts.scope.Examples;
import org.tracts.tract.Tract;

/**
 * The user's examples, with which every run starts. They may be out of scope. One that is no valid
 * source is not held against the transformation, and its result says why.
 *
 * @param runs of the valid ones
 */
public record ExampleModels(List<ExampleResult> results, List<UndrawnRun> runs) {
  public static final ExampleModels NONE = new ExampleModels(List.of(), List.of());

  public static ExampleModels run(TestExecutor executor, int threads, Progress progress) {
    Tract tract = executor.tract();
    Examples examples = tract.scope().examples();
    List<ExampleResult> judged =
        Parallel.map(threads, examples.all(), example -> judge(tract, example));
    Map<List<Path>, String> labels = new LinkedHashMap<>();
    for (int i = 0; i < judged.size(); i++) {
      if (judged.get(i).hasValidSource()) {
        labels.put(examples.all().get(i).files(), judged.get(i).label());
      }
    }
    List<UndrawnRun> runs = UndrawnRun.of(ModelOrigin.EXAMPLE, labels, executor, threads, progress);
    Iterator<UndrawnRun> next = runs.iterator();
    List<ExampleResult> results = new ArrayList<>();
    judged.forEach(one -> results.add(one.hasValidSource() ? ran(one.name(), next.next()) : one));
    for (BadInputException error : examples.unreadable()) {
      Path file = error.position().map(Position::file).orElse(tract.file());
      results.add(notRun(tract, file, name(tract, file), error.getMessage()));
    }
    return new ExampleModels(
        List.copyOf(results), Lists.filter(runs, run -> run.discarded().isEmpty()));
  }

  private static ExampleResult judge(Tract tract, Examples.Example example) {
    Optional<Violation> first =
        new Judge(tract).source(example.model()).violations().stream().findFirst();
    return notRun(
        tract,
        example.file(),
        example.name(file -> name(tract, file)),
        first.map(Violation::message).orElse(""));
  }

  private static String name(Tract tract, Path file) {
    return Position.path(file, tract.file().getParent());
  }

  /** A test that the user has stored, and that is not run, must not pass for one that was. */
  private static ExampleResult notRun(Tract tract, Path file, String name, String invalid) {
    boolean stored = !invalid.isEmpty() && tract.expectations().expected().isStoredFor(file);
    return new ExampleResult(
        name, List.of(), invalid, stored ? "its expected target was not compared" : "");
  }

  private static ExampleResult ran(String name, UndrawnRun run) {
    return new ExampleResult(
        name,
        Lists.map(run.failures(), one -> Failure.idOf(one.finding())),
        run.discarded().map(why -> "it " + why).orElse(""),
        run.obstacle());
  }
}
