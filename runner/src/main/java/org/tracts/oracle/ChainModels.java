package org.tracts.oracle;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.impl.EPackageRegistryImpl;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.IntermediateModel;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Violation;
import org.tracts.model.Metamodel;
import org.tracts.model.Model;
import org.tracts.results.ConstraintIds;
import org.tracts.tract.Tract;

/** Reads and judges the models that the steps of a chain made for each other. */
public final class ChainModels {
  private static final String LINK = IntermediateModel.fileName(0).split("0")[0];

  private ChainModels() {}

  /**
   * The model of a step, in the classes that its own tract knows.
   *
   * @param index of the step, from 0
   * @throws BadInputException if it is no model
   */
  public static Model read(
      Tract tract, WorkerRequest.Transform request, WorkerReply.Ran run, int index) {
    Metamodel metamodel = intermediates(tract).get(index).source().metamodel();
    XmiResource resource = ModelFiles.newResource(metamodel, file(request, index)).keepingFlaws();
    byte[] xmi = run.intermediates().get(index).saved().bytes();
    if (mentions(xmi, "href=") || mentions(xmi, ".xmi#")) {
      add(resource, tract.source().metamodel(), request.file().toPath(), request.source());
      addBeside(resource, tract, request, run.intermediates().subList(0, index));
    }
    resource.read(xmi);
    return new Model(resource.getContents());
  }

  /** What is wrong with the first of the models between that is invalid. Empty if none is. */
  public static List<Finding> faults(
      Tract tract, WorkerRequest.Transform request, WorkerReply.Ran run) {
    for (int i = 0; i < run.intermediates().size(); i++) {
      String step = step(i);
      List<Finding> faults = faults(tract, request, run, i);
      if (!faults.isEmpty()) {
        return Lists.map(
            faults,
            fault ->
                fault
                    .within(Finding.Kind.INTERMEDIATE, step + fault.place(), fault.message())
                    .identifiedBy(fault.identity().isEmpty() ? "" : step + fault.identity()));
      }
    }
    return List.of();
  }

  /** How the places of a step's faults start. */
  public static String step(int index) {
    return "step " + (index + 1) + ": ";
  }

  private static List<Finding> faults(
      Tract tract, WorkerRequest.Transform request, WorkerReply.Ran run, int index) {
    Tract valid = intermediates(tract).get(index);
    Model model;
    try {
      model = read(tract, request, run, index);
    } catch (BadInputException e) {
      return List.of(XmiExchange.unreadable(e));
    }
    List<Finding> faults = new ArrayList<>(run.intermediates().get(index).saved().findings());
    ConstraintIds ids = new ConstraintIds(valid.source().all());
    for (Violation violation : new Judge(valid).source(model).violations()) {
      Finding found = ids.identify(Violations.finding(violation));
      String message = found.message().replaceFirst("source\\.ignore$", "the step's 'ignore'");
      faults.add(found.within(found.kind(), found.place(), message));
    }
    return faults;
  }

  /** Lets the links from a target to the models between find their objects. */
  static void offerTo(
      XmiResource target, Tract tract, WorkerRequest.Transform request, WorkerReply.Ran run) {
    if (!run.intermediates().isEmpty() && mentions(run.target(), LINK)) {
      addBeside(target, tract, request, run.intermediates());
    }
  }

  private static boolean mentions(byte[] xmi, String text) {
    return new String(xmi, StandardCharsets.ISO_8859_1).contains(text);
  }

  private static void addBeside(
      XmiResource later,
      Tract tract,
      WorkerRequest.Transform request,
      List<IntermediateModel> made) {
    for (int i = 0; i < made.size(); i++) {
      Metamodel metamodel = intermediates(tract).get(i).source().metamodel();
      add(later, metamodel, file(request, i), made.get(i).saved().bytes());
    }
  }

  /** In the later model's classes, as far as it has them, or its links would not fit. */
  private static void add(XmiResource later, Metamodel metamodel, Path file, byte[] xmi) {
    EPackage.Registry known = later.getResourceSet().getPackageRegistry();
    EPackage.Registry own = new EPackageRegistryImpl();
    metamodel.registerIn(own);
    own.forEach(known::putIfAbsent);
    XmiResource earlier = new XmiResource(XmiResource.uri(file)).keepingFlaws();
    later.getResourceSet().getResources().add(earlier);
    earlier.read(xmi);
  }

  private static List<Tract> intermediates(Tract tract) {
    return tract.transformation().orElseThrow().intermediates();
  }

  private static Path file(WorkerRequest.Transform request, int index) {
    return request.file().toPath().resolveSibling(IntermediateModel.fileName(index + 1));
  }
}
