package org.tracts.regression;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureFailure;
import org.tracts.engine.TextOutput;
import org.tracts.harness.TestExecutor;
import org.tracts.harness.TestOutcome;
import org.tracts.harness.UndrawnRun;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.input.TextFile;
import org.tracts.input.Words;
import org.tracts.io.TextFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.results.Failure;
import org.tracts.store.OutputFiles;
import org.tracts.suite.Validity;
import org.tracts.tract.ExpectedTargets;
import org.tracts.tract.Fingerprint;
import org.tracts.tract.Tract;

/** Writes the expected targets of a tract's examples, and tells of those that are not paired. */
public final class ExpectedFiles {
  private static final int MAX_NAMED = 5;

  /** What became of one file. */
  public enum Action {
    WRITTEN,
    REPLACED,
    /** It is the same model, but for what is ignored, so its layout and comments stay. */
    UNCHANGED,
    /** Its example gives no target that passes. */
    REFUSED
  }

  /**
   * @param backup holds what a replaced file held
   * @param reason why it was refused; else empty
   */
  public record Change(Path file, Action action, Optional<Path> backup, String reason) {}

  private final TestExecutor executor;
  private final Map<Path, byte[]> contents = new LinkedHashMap<>();

  /** A metamodel or a module may have an example's name, and is no target for that. */
  private final Set<Path> inputs;

  private ExpectedFiles(TestExecutor executor) {
    this.executor = executor;
    inputs = new HashSet<>(Fingerprint.contractFiles(executor.tract()));
    executor.tract().programs().forEach(program -> inputs.addAll(program.files()));
  }

  public static List<String> notes(Tract tract) {
    ExpectedTargets expected = tract.expectations().expected();
    List<String> notes = new ArrayList<>();
    List<String> lacking =
        expected.pairs().stream()
            .filter(pair -> !Files.exists(pair.target()))
            .map(ExpectedTargets.Pair::name)
            .toList();
    if (!lacking.isEmpty()) {
      notes.add("These examples have no expected target: " + named(lacking) + ".");
    }
    List<String> idle = Lists.map(expected.unpaired(), file -> file.getFileName().toString());
    if (!idle.isEmpty()) {
      notes.add("These expected targets belong to no example: " + named(idle) + ".");
    }
    return notes;
  }

  private static String named(List<String> names) {
    return Words.first(names, MAX_NAMED, ", ", " and ");
  }

  /** Runs the examples, and stores their targets. It deletes no file, and loses no content. */
  public static List<Change> update(TestExecutor executor) {
    ExpectedFiles files = new ExpectedFiles(executor);
    List<Change> changes =
        Lists.map(executor.tract().expectations().expected().pairs(), files::plan);
    OutputFiles.write(files.contents);
    return changes;
  }

  private Change plan(ExpectedTargets.Pair pair) {
    Path file = pair.target();
    if (inputs.stream()
        .anyMatch(input -> input.startsWith(file) || OutputFiles.isSame(input, file))) {
      return refused(pair, "is paired with a file of the tract itself");
    }
    if (!new Judge(executor.tract()).source(pair.example().model()).holds()) {
      return refused(pair, "is no valid source");
    }
    TestOutcome outcome =
        executor.execute(
            Validity.VALID, UndrawnRun.request(executor.tract(), pair.example().files(), false));
    List<Finding> others =
        Lists.filter(outcome.findings(), finding -> finding.kind() != Finding.Kind.EXPECTED);
    if (!others.isEmpty()) {
      return refused(pair, "fails with " + Failure.idOf(others.get(0)));
    }
    if (outcome.target().isEmpty()) {
      return refused(pair, "could not be run");
    }
    String lack = ExpectedTargets.lack(pair, executor.tract().file().getParent());
    Optional<String> obstacle =
        outcome
            .infrastructureFailure()
            .map(InfrastructureFailure::reason)
            .filter(reason -> !reason.equals(lack));
    if (obstacle.isPresent()) {
      return refused(pair, "could not be judged: " + obstacle.get());
    }
    if (Files.exists(file) && outcome.findings().isEmpty()) {
      return new Change(file, Action.UNCHANGED, Optional.empty(), "");
    }
    Optional<Path> backup = Optional.of(file).filter(Files::exists).map(ExpectedFiles::backup);
    if (TextOutput.isWanted(executor.tract()) && !file.toString().endsWith(".xmi")) {
      storeText(file, backup, TextFiles.bytes(outcome.target().get().roots()));
    } else {
      store(file, backup, movedTo(file, outcome));
    }
    return new Change(file, backup.isPresent() ? Action.REPLACED : Action.WRITTEN, backup, "");
  }

  private void store(Path file, Optional<Path> backup, byte[] content) {
    backup.ifPresent(copy -> contents.put(copy, TextFile.bytes(file, Limit.XML_BYTES)));
    contents.put(file, content);
  }

  /** As a folder, unless the user has named one file for one text. */
  private void storeText(Path place, Optional<Path> backup, Map<String, byte[]> files) {
    boolean single =
        Files.exists(place)
            ? Files.isRegularFile(place)
            : executor.tract().expectations().expected().folder().isEmpty()
                && place.getFileName().toString().contains(".");
    if (single && files.size() == 1) {
      store(place, backup, files.values().iterator().next());
      return;
    }
    try {
      if (backup.isPresent()) {
        Files.move(place, backup.get());
      }
      Files.createDirectories(place);
    } catch (IOException e) {
      throw new BadInputException(Position.of(place), "cannot be written: " + e);
    }
    files.forEach((path, bytes) -> contents.put(place.resolve(TextFiles.checked(path)), bytes));
  }

  private static Change refused(ExpectedTargets.Pair pair, String why) {
    return new Change(pair.target(), Action.REFUSED, Optional.empty(), pair.name() + " " + why);
  }

  private static Path backup(Path file) {
    return IntStream.iterate(1, count -> count + 1)
        .mapToObj(count -> ExpectedTargets.BACKUP + (count == 1 ? "" : count))
        .map(ending -> file.resolveSibling(file.getFileName() + ending))
        .filter(copy -> !Files.exists(copy, LinkOption.NOFOLLOW_LINKS))
        .findFirst()
        .orElseThrow();
  }

  /** Links to other files must lead there from the new place. */
  private static byte[] movedTo(Path file, TestOutcome outcome) {
    List<EObject> roots = outcome.target().orElseThrow().roots();
    if (EcoreUtil.ExternalCrossReferencer.find(roots).isEmpty()) {
      return outcome.run().target();
    }
    XmiResource resource = (XmiResource) roots.get(0).eResource();
    resource.setURI(XmiResource.uri(file));
    return Failable.get(() -> resource.write(dangling -> {}));
  }
}
