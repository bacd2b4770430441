package org.tracts.engine.atl;

import java.io.File;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ExpressionObserver;
import org.tracts.atl.StepBudget;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.feedback.ExpressionTracker;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.Site;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;
import org.tracts.tract.Tract;

/** Runs a metered ATL program on models in memory, and fills in its feedback. For one thread. */
public final class TrackedAtl {
  /**
   * A metered program with its sites. Threads may share it.
   *
   * @param points for each of its probes the index in the plain program, or -1
   */
  public record Instrumented(
      MeteredAtl atl, AtlProgram program, List<Site> sites, List<Integer> points) {
    /** {@code urgency} multiplies the effort that the search spends on a place. */
    public static Instrumented of(
        MeteredAtl atl, AtlProgram metered, ToDoubleFunction<Span> urgency) {

      return new Instrumented(
          atl, metered, AtlSites.of(metered, urgency), plainPoints(atl.program(), metered));
    }

    public int goals() {
      return ExpressionTracker.goals(sites.size());
    }
  }

  /**
   * One run, with both models in the classes that the judge knows.
   *
   * @param findings why there is no target, or what keeps it from being saved
   * @param points the probes of the plain program that it reached
   */
  public record Ran(
      Model source, Optional<Model> target, List<Finding> findings, BitSet points, long steps) {
    public boolean crashed() {
      return findings.stream().anyMatch(finding -> finding.kind().leavesNoTarget());
    }
  }

  private final Instrumented code;
  private final Tract tract;
  private final ExpressionTracker tracker;
  private final WorkerRequest.Transform place;
  private final URI sourceUri;
  private final URI targetUri;

  /** Its expressions' goals are numbered from {@code firstGoal}. */
  public TrackedAtl(Instrumented code, Tract tract, File source, Feedback feedback, int firstGoal) {
    this.code = code;
    this.tract = tract;
    tracker = new ExpressionTracker(code.sites(), feedback, firstGoal);
    place = new WorkerRequest.Transform(source, new byte[0], false);
    sourceUri = XmiResource.uri(source.toPath());
    targetUri = XmiResource.uri(place.targetFile());
  }

  /** What it heard of the last run. */
  public ExpressionTracker tracker() {
    return tracker;
  }

  /** The source moves into a resource of this run, and a module may change it. */
  public Ran run(Model source, long steps) {
    MeteredAtl atl = code.atl();
    StepBudget budget = new StepBudget(steps);
    XmiResource input;
    XmiResource output;
    if (atl.hasTheJudgesClasses()) {
      input = new XmiResource(sourceUri);
      output = new XmiResource(targetUri);
      input.getContents().addAll(source.roots());
    } else {
      try {
        input = atl.metamodels().readToRun(place.file().toPath(), ModelFiles.write(source.roots()));
      } catch (InfrastructureException notLoaded) {
        return new Ran(source, Optional.empty(), List.of(), new BitSet(), 0);
      }
      output = atl.metamodels().newTarget(place.targetFile());
    }
    Model read = atl.hasTheJudgesClasses() ? source : new Model(input.getContents());
    LoadedTransformation.Result result =
        atl.run(code.program(), budget, input, output, observer(tracker, read));
    BitSet points = plain(result.coverage(), code.points());
    if (result.crash().isPresent() || tract.target().isEmpty()) {
      return new Ran(
          source, Optional.empty(), result.crash().stream().toList(), points, budget.steps());
    }
    if (atl.hasTheJudgesClasses()) {
      return new Ran(
          source, Optional.of(new Model(output.getContents())), List.of(), points, budget.steps());
    }
    SavedTarget saved = SavedTarget.of(output);
    return new Ran(source, reread(saved, source), saved.findings(), points, budget.steps());
  }

  private Optional<Model> reread(SavedTarget saved, Model source) {
    XmiResource target = Metamodels.of(tract).newTarget(place.targetFile());
    XmiResource beside = new XmiResource(sourceUri);
    beside.getContents().addAll(source.roots());
    target.getResourceSet().getResources().add(beside);
    try {
      target.read(saved.bytes());
      return Optional.of(new Model(target.getContents()));
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  /** For each probe of a metered program its index in the plain one, or -1. */
  static List<Integer> plainPoints(AtlProgram program, AtlProgram metered) {
    Map<Probe, Integer> plain = new HashMap<>();
    program.probes().forEach(probe -> plain.put(probe, plain.size()));
    return Lists.map(metered.probes(), probe -> plain.getOrDefault(probe, -1));
  }

  static BitSet plain(BitSet metered, List<Integer> plainPoints) {
    BitSet points = new BitSet();
    for (int probe = metered.nextSetBit(0); probe >= 0; probe = metered.nextSetBit(probe + 1)) {
      int point = plainPoints.get(probe);
      if (point >= 0) {
        points.set(point);
      }
    }
    return points;
  }

  static ExpressionObserver observer(ExpressionTracker tracker, Model source) {
    return new ExpressionObserver() {
      @Override
      public void begin(Map<EObject, EObject> originals) {
        tracker.begin(
            originals.isEmpty()
                ? source::indexOf
                : object -> source.indexOf(originals.getOrDefault(object, object)));
      }

      @Override
      public void evaluated(int probe, Object value) {
        tracker.evaluated(
            probe,
            value == Undefined.VALUE
                ? null
                : value instanceof EnumValue ? value.toString() : value);
      }
    };
  }
}
