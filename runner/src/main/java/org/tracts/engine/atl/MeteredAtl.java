package org.tracts.engine.atl;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ExpressionObserver;
import org.tracts.atl.StepBudget;
import org.tracts.engine.DeclaredTransformation;
import org.tracts.engine.Finding;
import org.tracts.engine.LoadedTransformation;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.XmiResource;
import org.tracts.model.Model;
import org.tracts.tract.Tract;

/**
 * Runs a tract's ATL module and its mutants in this JVM, where a budget of steps bounds their time
 * and memory. Threads may share it.
 */
public final class MeteredAtl {
  private final Metamodels metamodels;
  private final LoadedAtl module;
  private final boolean hasTheJudgesClasses;
  private final List<EClass> fixedClasses;

  public MeteredAtl(Tract tract) {
    Metamodels.Locations files = Metamodels.Locations.of(tract);
    metamodels =
        files.derives() ? Metamodels.load(files) : Metamodels.of(tract).withGeneratedBuiltIns();
    hasTheJudgesClasses = hasTheJudgesClasses(tract);

    module =
        AtlBinding.bind(tract, (AtlTransformation) DeclaredTransformation.of(tract))
            .load(metamodels);
    fixedClasses = module.fixedClasses().distinct().toList();
  }

  static boolean hasTheJudgesClasses(Tract tract) {
    return !Metamodels.Locations.of(tract).derives()
        && Stream.concat(Stream.of(tract.source()), tract.target().stream())
            .allMatch(
                side ->
                    side.metamodel().builtIns().isEmpty()
                        && side.metamodel().submodels().isEmpty());
  }

  LoadedAtl module() {
    return module;
  }

  public AtlProgram program() {
    return module.program();
  }

  /** The classes of the objects in all the inputs. */
  public Set<EClass> classes(WorkerRequest.Transform request) {
    Set<EClass> classes = new HashSet<>(fixedClasses);
    new Model(source(request).getContents()).objects().forEach(one -> classes.add(one.eClass()));
    return classes;
  }

  public WorkerReply.Ran run(
      AtlProgram variant, StepBudget budget, WorkerRequest.Transform request) {
    XmiResource target = metamodels.newTarget(request.targetFile());
    LoadedTransformation.Result result =
        run(variant, budget, source(request), target, ExpressionObserver.NONE);
    return result
        .crash()
        .map(crash -> WorkerReply.Ran.failing(crash, result.coverage(), ""))
        .orElseGet(() -> WorkerReply.Ran.of(result, SavedTarget.of(target), ""));
  }

  LoadedTransformation.Result run(
      AtlProgram variant,
      StepBudget budget,
      XmiResource source,
      XmiResource target,
      ExpressionObserver observer) {
    LoadedTransformation.Result result =
        module.transform(
            variant, budget, source, target, module.options(false, line -> {}), observer);
    return budget.isSpent() && result.crash().isPresent()
        ? new LoadedTransformation.Result(
            Optional.of(new Finding(Finding.Kind.TIMEOUT, "", result.crash().get().message())),
            result.coverage(),
            List.of(),
            List.of())
        : result;
  }

  Metamodels metamodels() {
    return metamodels;
  }

  /** Whether it reads and makes objects of the tract's own classes, which need no file between. */
  boolean hasTheJudgesClasses() {
    return hasTheJudgesClasses;
  }

  private XmiResource source(WorkerRequest.Transform request) {
    return metamodels.readSource(request.file().toPath(), request.source());
  }
}
