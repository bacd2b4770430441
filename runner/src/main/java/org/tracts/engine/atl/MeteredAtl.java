package org.tracts.engine.atl;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.AtlProgram;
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
  private final List<EClass> fixedClasses;

  public MeteredAtl(Tract tract) {
    Metamodels.Locations files = Metamodels.Locations.of(tract);
    metamodels =
        files.derives() ? Metamodels.load(files) : Metamodels.of(tract).withGeneratedBuiltIns();
    module =
        AtlBinding.bind(tract, (AtlTransformation) DeclaredTransformation.of(tract))
            .load(metamodels);
    fixedClasses = module.fixedClasses().distinct().toList();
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
        module.transform(
            variant, budget, source(request), target, module.options(false, line -> {}));
    if (result.crash().isPresent()) {
      Finding crash = result.crash().get();
      return WorkerReply.Ran.failing(
          budget.isSpent() ? new Finding(Finding.Kind.TIMEOUT, "", crash.message()) : crash,
          result.coverage(),
          "");
    }
    return WorkerReply.Ran.of(result, SavedTarget.of(target), "");
  }

  private XmiResource source(WorkerRequest.Transform request) {
    return metamodels.readSource(request.file().toPath(), request.source());
  }
}
