package org.tracts.engine.chain;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.collect.Lists;
import org.tracts.edit.Hint;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.engine.IntermediateModel;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.XmiExchange;
import org.tracts.feedback.Feedback;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;

/**
 * Runs the steps in turn. Each reads its source from XMI, as it would from a file, so it sees its
 * own classes and nothing that a file would not hold.
 */
final class LoadedChain implements LoadedTransformation {
  record Step(LoadedTransformation transformation, Metamodels declared, List<Integer> points) {
    Metamodels metamodels() {
      return declared.usedBy(transformation);
    }
  }

  private interface Call {
    Result on(LoadedTransformation step, Resource source, Resource target);
  }

  private final List<Step> steps;
  private volatile int running;

  LoadedChain(List<Step> steps) {
    this.steps = List.copyOf(steps);
  }

  @Override
  public Result transform(Resource source, Resource target, boolean trace, Consumer<String> log) {
    return run(source, target, (step, from, to) -> step.transform(from, to, trace, log));
  }

  @Override
  public Result transformWithFeedback(Resource source, Resource target, Consumer<String> log) {
    return run(source, target, (step, from, to) -> step.transformWithFeedback(from, to, log));
  }

  @Override
  public List<CodeLocation> locate(StackTraceElement[] frames) {
    return steps.get(running).transformation().locate(frames);
  }

  private Result run(Resource source, Resource target, Call call) {
    List<Result> results = new ArrayList<>();
    List<IntermediateModel> made = new ArrayList<>();
    List<Resource> read = new ArrayList<>();
    Path home = Path.of(source.getURI().toFileString());
    for (Step step : steps) {
      running = results.size();
      int number = running + 1;
      Resource from;
      try {
        from =
            made.isEmpty()
                ? first(source, home)
                : step.metamodels()
                    .readToRun(file(home, made.size()), made.get(made.size() - 1).saved().bytes());
      } catch (BadInputException e) {
        return joined(results, made, Optional.of(inStep(XmiExchange.unreadable(e), number - 1)));
      }
      // A model may refer to the objects of those before it.
      read.forEach(from.getResourceSet().getResources()::add);
      read.add(from);
      boolean last = number == steps.size();
      if (last) {
        step.metamodels().registerIn((XmiResource) target);
      }
      Resource to = last ? target : step.metamodels().newTarget(file(home, number));
      Result result = call.on(step.transformation(), from, to);
      results.add(result);
      if (last || result.crash().isPresent()) {
        return joined(results, made, result.crash().map(crash -> inStep(crash, number)));
      }
      SavedTarget saved = SavedTarget.of((XmiResource) to);
      if (saved.bytes().length == 0) {
        return joined(results, made, Optional.of(inStep(saved.findings().get(0), number)));
      }
      made.add(new IntermediateModel(saved, result.trace()));
    }
    throw new IllegalStateException("a chain has a last step");
  }

  /** The host has read the source with dynamic classes, and the first step may have its own. */
  private Resource first(Resource source, Path home) {
    Metamodels own = steps.get(0).metamodels();
    return own.generated().isEmpty()
        ? source
        : own.readToRun(home, ModelFiles.rewrite((XmiResource) source));
  }

  private static Path file(Path source, int step) {
    return source.resolveSibling(IntermediateModel.fileName(step));
  }

  /** A place that is no line, such as an exit status, could be that of any step. */
  private static Finding inStep(Finding ending, int number) {
    String step = "step " + number;
    boolean nonconforming = ending.kind() == Finding.Kind.CONFORMANCE;
    return ending.within(
        nonconforming ? Finding.Kind.INTERMEDIATE : ending.kind(),
        ending.stack().isEmpty() && ending.kind() != Finding.Kind.TIMEOUT
            ? step + ": " + ending.place()
            : ending.place(),
        ending.message() + " (" + step + ")");
  }

  private Result joined(List<Result> results, List<IntermediateModel> made, Optional<Finding> end) {
    BitSet coverage = new BitSet();
    for (int i = 0; i < results.size(); i++) {
      results.get(i).coverage().stream().map(steps.get(i).points()::get).forEach(coverage::set);
    }
    return new Result(
        end,
        coverage,
        results.get(results.size() - 1).trace(),
        results.stream().flatMap(result -> result.warnings().stream()).toList(),
        feedback(Lists.map(results, Result::feedback)),
        List.copyOf(made));
  }

  /** The steps take turns in numbering their goals. */
  private Feedback.Report feedback(List<Feedback.Report> reports) {
    List<Feedback.Goal> goals = new ArrayList<>();
    for (int i = 0; i < reports.size(); i++) {
      for (Feedback.Goal goal : reports.get(i).goals()) {
        List<Hint> hints = i == 0 ? goal.hints() : forSource(goal.hints());
        goals.add(
            new Feedback.Goal(goal.id() * steps.size() + i, goal.distance(), goal.weight(), hints));
      }
    }
    List<Hint> escapes = reports.get(reports.size() - 1).escapes();
    return new Feedback.Report(
        goals, reports.get(0).reads(), reports.size() == 1 ? escapes : forSource(escapes));
  }

  /** A later step's objects are not the source's, but its values mostly come from there. */
  private static List<Hint> forSource(List<Hint> hints) {
    return hints.stream()
        .filter(Hint.Replace.class::isInstance)
        .map(Hint.Replace.class::cast)
        .<Hint>map(hint -> new Hint.Replace(Hint.Slot.UNKNOWN, hint.seen(), hint.wanted()))
        .toList();
  }
}
