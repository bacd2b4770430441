package org.tracts.testcode;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.engine.Metamodels;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.harness.TestExecutor;
import org.tracts.io.XmiResource;
import org.tracts.tract.Tract;

/** Reads models for a test's code, with the classes that a transformation would get. */
public final class TestModels {
  private final Tract tract;
  private final Supplier<List<EPackage>> generated;
  private Metamodels metamodels;

  /** {@code generated} stand in for the tract's packages of their namespaces. */
  public TestModels(Tract tract, Supplier<List<EPackage>> generated) {
    this.tract = tract;
    this.generated = generated;
  }

  public Resource source(byte[] xmi) {
    return source(TestExecutor.request(tract, xmi, false));
  }

  /** One thread at a time, since EMF fills the caches of a class without locks. */
  private synchronized XmiResource source(WorkerRequest.Transform request) {
    if (metamodels == null) {
      metamodels = Metamodels.load(Metamodels.Locations.of(tract)).with(generated.get());
    }
    return metamodels.readSource(request.file().toPath(), request.source());
  }

  /** A source, and a target whose references to the source's file lead to that copy. */
  synchronized XmiExchange read(WorkerRequest.Transform request, byte[] target) {
    XmiResource source = source(request);
    XmiResource made = metamodels.newTarget(request.targetFile()).keepingFlaws();
    made.getResourceSet().getResources().add(source);
    made.read(target);
    return new XmiExchange(source, made);
  }
}
