package org.tracts.benchmarks;

import static org.tracts.benchmarks.Benchmarks.print;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.impl.ResourceImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.syntax.AtlParser;
import org.tracts.engine.atl.AtlTransformation;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.plan.Plan;
import org.tracts.plan.Sampler;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Method;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Times the sampler and the ATL engine alone, on one thread, once the JVM is warm. */
final class Engines {
  private static final Tract BIBTEX = TractReader.read(Benchmarks.BIBTEX);
  private static final int DRAWS = 2_000;
  private static final int PASSES = 10;
  private static final int RUNS = 5;

  private Engines() {}

  static void drawing() {
    for (Tract tract : List.of(BIBTEX, Benchmarks.uniformBibtex(""))) {
      Plan plan =
          Plan.of(
              tract,
              new SamplingOptions(
                  SampleSize.of(DRAWS),
                  Method.RANDOM,
                  0,
                  1,
                  SamplingOptions.DEFAULT_SOLVER_BUDGET));
      // Or the first figure would pay for compiling what both run.
      Benchmarks.seconds(2 * RUNS, () -> Sampler.draw(plan, (path, xmi) -> {}));
      print(
          "BibTeX, %s: %.0f models a second drawn alone, and %.0f drawn, written and judged",
          plan.suite().population(),
          DRAWS / Benchmarks.seconds(RUNS, () -> Sampler.drawUnjudged(plan, roots -> {})),
          DRAWS / Benchmarks.seconds(RUNS, () -> Sampler.draw(plan, (path, xmi) -> {})));
    }
  }

  static void atl() {
    Plan plan = plan(DRAWS);
    List<Resource> models = new ArrayList<>();
    Sampler.drawUnjudged(plan, roots -> models.add(resource(roots)));
    AtlProgram toDocBook = compile(BIBTEX, "BibTeX", "DocBook");
    print(
        "ATL alone: %.0f BibTeX models a second",
        models.size() / each(PASSES, () -> models.forEach(model -> run(toDocBook, model))));
    models.clear();
    Tract classes =
        TractReader.read(Benchmarks.HOME.resolve("examples/class2relational/tract.yaml"));
    AtlProgram toTables = compile(classes, "Classes", "Relational");
    for (int objects : new int[] {1_000, 10_000, 100_000}) {
      Resource diagram = diagram(classes.source().metamodel(), objects);
      print(
          "ATL alone: class to relational, %d objects: %.0f ms",
          objects, 1_000 * each(100_000 / objects, () -> run(toTables, diagram)));
    }
  }

  /** The seconds for work that is too short for the clock, unless it is repeated. */
  private static double each(int times, Runnable work) {
    return Benchmarks.seconds(RUNS, () -> IntStream.range(0, times).forEach(i -> work.run()))
        / times;
  }

  private static Plan plan(int draws) {
    return Plan.of(BIBTEX, SamplingOptions.of(SampleSize.of(draws), 0));
  }

  private static AtlProgram compile(Tract tract, String source, String target) {
    AtlTransformation atl = (AtlTransformation) tract.transformation().orElseThrow();
    try {
      return AtlProgram.compile(
          AtlParser.parse(atl.module(), atl.encoding()),
          List.of(),
          Map.of(
              source,
              tract.source().metamodel().roots(),
              target,
              tract.target().orElseThrow().metamodel().roots()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(AtlProgram program, Resource source) {
    program.run(Map.of("IN", source), Map.of("OUT", new ResourceImpl()));
  }

  /** Classes of four attributes each: single and many-valued, of a data type and of a class. */
  private static Resource diagram(Metamodel metamodel, int objects) {
    EObject diagram = create(metamodel, "Diagram", null, null);
    EObject text = create(metamodel, "DataType", diagram, "classifiers");
    for (int i = 0; i < objects / 5; i++) {
      EObject owner = create(metamodel, "Class", diagram, "classifiers");
      for (int kind = 0; kind < 4; kind++) {
        EObject attribute = create(metamodel, "Attribute", owner, "attributes");
        attribute.eSet(attribute.eClass().getEStructuralFeature("multiValued"), kind % 2 == 0);
        attribute.eSet(attribute.eClass().getEStructuralFeature("type"), kind < 2 ? text : owner);
      }
    }
    return resource(List.of(diagram));
  }

  private static EObject create(Metamodel metamodel, String type, EObject owner, String feature) {
    EObject object = EcoreUtil.create((EClass) metamodel.find(List.of(type)).get(0));
    if (owner != null) {
      List<Object> siblings = Features.list(owner, owner.eClass().getEStructuralFeature(feature));
      object.eSet(object.eClass().getEStructuralFeature("name"), type + siblings.size());
      siblings.add(object);
    }
    return object;
  }

  private static Resource resource(List<EObject> roots) {
    Resource resource = new ResourceImpl();
    resource.getContents().addAll(roots);
    return resource;
  }
}
