package org.tracts.pipeline;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tracts.estimate.ResultAccumulator;
import org.tracts.estimate.VerdictPolicy;
import org.tracts.execution.WorkerHost;
import org.tracts.harness.TestExecutor;
import org.tracts.progress.Progress;
import org.tracts.regression.Regression;
import org.tracts.results.Run;
import org.tracts.results.SearchSummary;
import org.tracts.sampling.SampleSize;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Suite;
import org.tracts.tract.Tract;
import org.tracts.tract.TractReader;

/** Tracts and suites over a small metamodel, in which a model is one box of some size. */
final class Boxes {
  static final String SIDES =
      "source: {metamodel: Boxes.ecore}\ntarget: {metamodel: Sacks.ecore}\n";

  private static final String JAVA =
      """
      import java.util.*;
      import org.eclipse.emf.ecore.*;
      import org.eclipse.emf.ecore.resource.Resource;
      public class Subject {
        static List<Object> hoard = new ArrayList<>();
        public void transform(Resource source, Resource target) throws Exception {
          EObject box = source.getContents().get(0), sack = make(target, "urn:tracts:sacks", "Sack");
          int size = (Integer) get(box, "size");
          set(sack, "size", size); target.getContents().add(sack);
          %s
        }
        static EObject make(Resource in, String uri, String type) {
          EPackage pack = in.getResourceSet().getPackageRegistry().getEPackage(uri);
          return pack.getEFactoryInstance().create((EClass) pack.getEClassifier(type));
        }
        static Object get(EObject o, String f) { return o.eGet(o.eClass().getEStructuralFeature(f)); }
        static void set(EObject o, String f, Object v) { o.eSet(o.eClass().getEStructuralFeature(f), v); }
        static int forever(int n) { return forever(n + 1) + 1; }
      }
      """;

  private final Path folder;
  private WorkerHost host = WorkerHost.THREAD;

  Boxes(Path folder) throws IOException {
    this.folder = folder;
    for (String name : List.of("Boxes.ecore", "Sacks.ecore")) {
      Files.copy(Path.of("src/test/resources/boxes", name), folder.resolve(name));
    }
    write("same.ocl", "context b:Box inv sameSize: Sack.allInstances()->exists(size = b.size)");
  }

  /** For a test whose point is the worker JVM, which costs a second to start. */
  Boxes inJvm() {
    host = WorkerHost.JVM;
    return this;
  }

  Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  Tract tract(String yaml) throws IOException {
    return TractReader.read(write("tract.yaml", yaml));
  }

  /** Writes a transformation that makes a sack of the box's size and, on line 10, goes on. */
  void writeJava(String statements) throws IOException {
    write("Subject.java", JAVA.formatted(statements));
  }

  Tract java(String statements) throws IOException {
    writeJava(statements);
    return tract(SIDES + "source-target: same.ocl\ntransformation: {java: Subject.java}");
  }

  /** Draws four models into {@code out} under the folder. */
  static Pipeline pipeline(Path folder) {
    return new Pipeline(
            SamplingOptions.of(SampleSize.of(4), 0), folder.resolve("out"), Progress.SILENT)
        .on(WorkerHost.THREAD);
  }

  static String box(int size) {
    return "<b:Box xmlns:b=\"urn:tracts:boxes\" size=\"" + size + "\"/>";
  }

  Run run(Tract tract, int threads, int... sizes) throws IOException {
    return run(tract, threads, IntStream.of(sizes).mapToObj(Boxes::box).toList());
  }

  /** Runs a suite of one stratum, which stores equal models once. */
  Run run(Tract tract, int threads, List<String> models) throws IOException {
    List<String> draws = new ArrayList<>();
    for (String model : models) {
      draws.add(write(models.indexOf(model) + ".xmi", model).getFileName().toString());
    }
    Suite suite = suite(draws);
    try (TestExecutor executor = pipeline(folder).on(host).executor(tract)) {
      VerdictPolicy policy =
          new VerdictPolicy(
              Regression.NONE, List.of(), List.of(), Optional.empty(), Optional.empty());
      ResultAccumulator outcomes =
          new ResultAccumulator(tract, suite, executor.workers().compiled());
      new SuiteRunner(
              executor,
              new Discards(Optional.empty(), folder, (path, xmi) -> {}),
              folder,
              threads,
              Progress.SILENT)
          .run(suite, policy, outcomes);
      return outcomes.estimate(policy, SearchSummary.NONE, List.of());
    }
  }

  /** A suite of one stratum with these draws. */
  static Suite suite(List<String> draws) {
    Stratum all =
        new Stratum(
            "all", Map.of(), 1, draws.size(), draws, Status.FEASIBLE, List.of(), Fairness.EXACT, 0);
    return new Suite(
        1,
        "boxes",
        0,
        Method.RANDOM,
        "generative",
        0.95,
        0.03,
        "",
        TextNode.valueOf(""),
        List.of(),
        List.of(all),
        Map.of(),
        Optional.empty());
  }
}
