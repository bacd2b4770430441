package org.tracts.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.io.ModelFiles;
import org.tracts.io.SubmodelFiles;
import org.tracts.io.XmiResource;
import org.tracts.progress.Progress;
import org.tracts.results.Explanation;
import org.tracts.results.ModelOrigin;
import org.tracts.results.Results;
import org.tracts.results.Run;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * What is kept of running a model that is no draw.
 *
 * @param label what a test report calls it
 * @param source XMI that stands for the model in any folder
 * @param failures one for each finding
 * @param obstacle why it could not be run; else empty
 * @param met the constraints whose condition it met
 * @param discarded the assumption in Java that it does not meet, in words
 */
public record UndrawnRun(
    ModelOrigin origin,
    String label,
    byte[] source,
    List<Run.Example> failures,
    String obstacle,
    BitSet coverage,
    Set<String> met,
    long nanos,
    Optional<String> discarded) {
  /**
   * Runs valid sources, each as the file that it is, and gives their outcomes in order.
   *
   * @param labels by the file of each, or by the files whose roots it has together
   */
  public static List<UndrawnRun> of(
      ModelOrigin origin,
      Map<List<Path>, String> labels,
      TestExecutor executor,
      int threads,
      Progress progress) {
    if (labels.isEmpty()) {
      return List.of();
    }
    List<List<Path>> files = List.copyOf(labels.keySet());
    int size = executor.workers().batchSize();
    List<List<List<Path>>> batches =
        Lists.tabulate(
            (files.size() - 1) / size + 1,
            i -> files.subList(i * size, Math.min(files.size(), (i + 1) * size)));
    String phase = origin == ModelOrigin.PINNED ? "Pinned models" : "Examples";
    return progress
        .map(
            phase,
            threads,
            batches,
            batch ->
                progress.isStopped()
                    ? Lists.map(batch, parts -> late(origin, labels.get(parts)))
                    : run(origin, batch, labels, executor))
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  private static UndrawnRun late(ModelOrigin origin, String label) {
    return new UndrawnRun(
        origin,
        label,
        new byte[0],
        List.of(),
        Results.OUT_OF_TIME,
        new BitSet(),
        Set.of(),
        0,
        Optional.empty());
  }

  private static List<UndrawnRun> run(
      ModelOrigin origin,
      List<List<Path>> files,
      Map<List<Path>, String> labels,
      TestExecutor executor) {
    List<WorkerRequest.Transform> requests =
        Lists.map(files, parts -> request(executor.tract(), parts, false));
    long start = System.nanoTime();
    List<TestOutcome> outcomes = executor.executeAll(Validity.VALID, requests);
    long each = (System.nanoTime() - start) / files.size();
    List<UndrawnRun> runs = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      TestOutcome outcome = outcomes.get(i);
      byte[] source = movable(executor.tract(), files.get(i).get(0), requests.get(i).source());
      runs.add(of(executor.tract(), origin, labels.get(files.get(i)), source, outcome, each));
    }
    return runs;
  }

  public static UndrawnRun of(
      Tract tract,
      ModelOrigin origin,
      String label,
      byte[] source,
      TestOutcome outcome,
      long nanos) {
    return new UndrawnRun(
        origin,
        label,
        source,
        Lists.map(
            outcome.findings(),
            finding -> outcome.example(finding, Run.Example.NO_STRATUM, source, Explanation.NONE)),
        outcome.infrastructureFailure().map(InfrastructureFailure::reason).orElse(""),
        outcome.run().coverage(),
        outcome.met(tract),
        nanos,
        outcome.discarded().map(why -> "is discarded by an assumption: " + why));
  }

  /** For a source as the file that it is, or as the files whose roots it has together. */
  public static WorkerRequest.Transform request(Tract tract, List<Path> files, boolean trace) {
    return new WorkerRequest.Transform(
        files.get(0).toFile(), SubmodelFiles.join(tract.source().metamodel(), files), trace);
  }

  private static XmiResource read(Tract tract, Path file, byte[] bytes) {
    XmiResource read = ModelFiles.newResource(tract.source().metamodel(), file).keepingFlaws();
    read.read(bytes);
    return read;
  }

  /**
   * A failure's model is stored in another folder, so one that names other files is written anew:
   * with its parts joined, and with absolute references to the rest.
   */
  private static byte[] movable(Tract tract, Path file, byte[] bytes) {
    XmiResource read = read(tract, file, bytes);
    if (read.partFiles().isEmpty()
        && EcoreUtil.ExternalCrossReferencer.find(read).keySet().stream()
            .noneMatch(outside -> EcoreUtil.getURI(outside).isFile())) {
      return bytes;
    }
    return SubmodelFiles.join(List.of(read));
  }

  public boolean hasCrashed() {
    return failures.stream().anyMatch(failing -> failing.finding().kind().leavesNoTarget());
  }

  public boolean hasPassed() {
    return failures.isEmpty() && obstacle.isEmpty() && discarded.isEmpty();
  }
}
