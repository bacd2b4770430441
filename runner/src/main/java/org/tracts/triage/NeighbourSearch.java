package org.tracts.triage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.concurrent.Parallel;
import org.tracts.engine.Finding;
import org.tracts.harness.TestExecutor;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.model.Model;
import org.tracts.results.Failure;
import org.tracts.results.Nearness;
import org.tracts.scope.DeclaredScope;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;
import org.tracts.triage.ExampleEdits.Edit;

/**
 * Looks for valid models that are one or two edits from an example and show a known failure. Not
 * finding one proves nothing.
 */
final class NeighbourSearch {
  private static final int MAX_RUNS = 400;
  private static final int MAX_OBJECTS = 40_000;
  private static final int PAIRED = 10;

  /** A valid example, by the name of its file. */
  record Example(String name, Model model) {}

  /** A cause by the ids of its failures, and a small model that shows it. */
  record Wanted(List<String> failures, Model model) {}

  private record Neighbour(Example example, List<Edit> edits) {
    Nearness nearness() {
      return new Nearness(example.name(), Lists.map(edits, Edit::words));
    }
  }

  private final TestExecutor executor;
  private final int threads;
  private final BooleanSupplier stopped;
  private final Map<String, Nearness> found = new LinkedHashMap<>();
  private final Set<Nearness> tried = new HashSet<>();
  private long objects;
  private boolean hung;

  NeighbourSearch(TestExecutor executor, int threads, BooleanSupplier stopped) {
    this.executor = executor;
    this.threads = threads;
    this.stopped = stopped;
  }

  /** By failure id. The causes take turns, and each tries its single edits before any pair. */
  Map<String, Nearness> run(List<Example> examples, List<Wanted> causes) {
    List<List<Neighbour>> queues = Lists.map(causes, cause -> neighbours(examples, cause.model()));
    int longest = queues.stream().mapToInt(List::size).max().orElse(0);
    for (int turn = 0; turn < longest && !isOver(); turn++) {
      List<Neighbour> batch = new ArrayList<>();
      for (int i = 0; i < causes.size(); i++) {
        if (turn < queues.get(i).size()
            && causes.get(i).failures().stream().noneMatch(found::containsKey)
            && tried.add(queues.get(i).get(turn).nearness())) {
          batch.add(queues.get(i).get(turn));
        }
      }
      List<Optional<byte[]>> files = Lists.map(batch, this::validFile);
      List<List<Finding>> findings =
          Parallel.map(threads, files, file -> file.map(this::findings).orElse(List.of()));
      for (int i = 0; i < batch.size(); i++) {
        Nearness near = batch.get(i).nearness();
        objects += batch.get(i).example().model().objects().size();
        for (Finding finding : findings.get(i)) {
          hung |= finding.hangs();
          found.merge(Failure.idOf(finding), near, BinaryOperator.minBy(Nearness.NEAREST_FIRST));
        }
      }
    }
    return found;
  }

  private boolean isOver() {
    return tried.size() >= MAX_RUNS
        || objects >= MAX_OBJECTS
        || hung
        || stopped.getAsBoolean()
        || executor.workers().hasGivenUp();
  }

  private List<Neighbour> neighbours(List<Example> examples, Model failing) {
    DeclaredScope scope = executor.tract().scope().declared();
    List<List<Edit>> edits =
        Lists.map(examples, one -> ExampleEdits.towards(one.model(), failing, scope));
    List<Neighbour> singles = new ArrayList<>();
    List<Neighbour> pairs = new ArrayList<>();
    for (int rank = 0; rank < MAX_RUNS; rank++) {
      for (int i = 0; i < examples.size(); i++) {
        List<Edit> own = edits.get(i);
        if (rank < own.size()) {
          singles.add(new Neighbour(examples.get(i), List.of(own.get(rank))));
        }
        for (int first = 0; first < rank && rank < Math.min(PAIRED, own.size()); first++) {
          pairs.add(new Neighbour(examples.get(i), List.of(own.get(first), own.get(rank))));
        }
      }
    }
    return Lists.concat(singles, pairs);
  }

  private Optional<byte[]> validFile(Neighbour neighbour) {
    Tract tract = executor.tract();
    EcoreUtil.Copier copies = new EcoreUtil.Copier();
    XmiResource file = ModelFiles.newSourceResource();
    file.getContents().addAll(copies.copyAll(neighbour.example().model().roots()));
    copies.copyReferences();
    for (Edit edit : neighbour.edits()) {
      edit.change().accept(copies.get(edit.object()), own -> copies.getOrDefault(own, own));
    }
    // A second edit may link to what the first one deleted.
    List<String> dangling = new ArrayList<>();
    try {
      byte[] xmi = Failable.get(() -> file.write(dangling::add));
      Model read = executor.readSource(xmi);
      return Optional.of(xmi).filter(valid -> dangling.isEmpty() && new Judge(tract).admits(read));
    } catch (BadInputException unreadable) {
      return Optional.empty();
    }
  }

  private List<Finding> findings(byte[] source) {
    return executor
        .execute(Validity.VALID, TestExecutor.request(executor.tract(), source, false))
        .findings();
  }
}
