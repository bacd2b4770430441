package org.tracts.engine;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.StepBudget;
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
  private final AtlSubject subject;
  private final List<EClass> fixedClasses;

  public MeteredAtl(Tract tract) {
    WorkerRequest.Load load = CompiledTransformation.of(tract).load();
    metamodels = load.deriving().isEmpty() ? Metamodels.of(tract) : Metamodels.load(load);
    subject = new AtlSubject((Program.Atl) load.program(), metamodels);
    fixedClasses = subject.fixedClasses().distinct().toList();
  }

  public AtlProgram program() {
    return subject.program();
  }

  /** The classes of the objects in all the inputs. */
  public Set<EClass> classes(WorkerRequest.Transform request) {
    return Stream.concat(
            new Model(source(request).getContents()).objects().stream().map(EObject::eClass),
            fixedClasses.stream())
        .collect(Collectors.toSet());
  }

  public WorkerReply.Ran run(
      AtlProgram variant, StepBudget meter, WorkerRequest.Transform request) {
    XmiResource target = metamodels.newTarget(request.targetFile());
    LoadedTransformation.Effect effect = subject.transform(variant, meter, source(request), target);
    if (effect.crash().isPresent()) {
      Finding crash = effect.crash().get();
      return WorkerReply.Ran.failing(
          meter.isSpent() ? new Finding(Finding.Kind.TIMEOUT, "", crash.message()) : crash,
          effect.coverage(),
          "");
    }
    SavedTarget saved = SavedTarget.of(target);
    return new WorkerReply.Ran(
        saved.bytes(), saved.findings(), effect.coverage(), List.of(), List.of(), "", null);
  }

  private XmiResource source(WorkerRequest.Transform request) {
    return metamodels.readSource(request.file().toPath(), request.source());
  }
}
