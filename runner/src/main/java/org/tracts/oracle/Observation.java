package org.tracts.oracle;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.collect.Lists;
import org.tracts.engine.Finding;
import org.tracts.engine.Metamodels;
import org.tracts.engine.SavedTarget;
import org.tracts.engine.XmiExchange;
import org.tracts.execution.SharedSource;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.TextFile;
import org.tracts.io.TextFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.Judgement;
import org.tracts.judge.Violation;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;

/**
 * One run as the oracles see it, with a source that no user's code has changed. It belongs to one
 * thread.
 */
public final class Observation {
  private final Judge judge;
  private final Metamodels metamodels;
  private final WorkerRequest.Transform request;
  private final WorkerReply.Ran run;
  private final XmiResource sourceResource;
  private final Model source;
  private Optional<Model> target = Optional.empty();
  private Optional<Finding> unreadable = Optional.empty();
  private Function<Violation, Finding> wording = Violations::finding;
  private Judgement judgement;
  private byte[] targetBytes;

  /** Reads the source, and the target if the run gave one. */
  public Observation(
      Judge judge, Metamodels metamodels, WorkerRequest.Transform request, WorkerReply.Ran run) {
    this(judge, metamodels, new SharedSource(metamodels, request), run);
  }

  /** The same where the source may have been read already. */
  public Observation(Judge judge, Metamodels metamodels, SharedSource shared, WorkerReply.Ran run) {
    this.judge = judge;
    this.metamodels = metamodels;
    this.request = shared.request();
    this.run = run;
    targetBytes = run.target();
    sourceResource = shared.resource();
    source = shared.model();
    try {
      if (run.target().length > 0) {
        target = Optional.of(readTarget(request.targetFile(), run.target()));
      }
    } catch (BadInputException e) {
      unreadable = Optional.of(XmiExchange.unreadable(e));
    }
  }

  /**
   * Of a target in the user's own file, in place of a run.
   *
   * @throws BadInputException if that cannot be read
   */
  public static Observation ofFile(
      Judge judge, Metamodels metamodels, WorkerRequest.Transform request, Path file) {
    Observation given = new Observation(judge, metamodels, request, WorkerReply.Ran.nothing());
    if (metamodels.target().filter(TextFiles::isText).isPresent()
        && !file.toString().endsWith(".xmi")) {
      XmiResource text = metamodels.newTarget(request.targetFile());
      given.target = Optional.of(TextFiles.given(file, text));
      given.targetBytes = SavedTarget.of(text).bytes();
      return given;
    }
    given.targetBytes = TextFile.bytes(file, Limit.XML_BYTES);
    given.target = Optional.of(given.readTarget(file, given.targetBytes));
    given.wording = Violations::located;
    return given;
  }

  public WorkerRequest.Transform request() {
    return request;
  }

  public WorkerReply.Ran run() {
    return run;
  }

  public Model source() {
    return source;
  }

  /** Absent after a crash, if it is unreadable, and where the tract has no target. */
  public Optional<Model> target() {
    return target;
  }

  /** Why what the run wrote is no model, if it is not. */
  public Optional<Finding> unreadable() {
    return unreadable;
  }

  /** The target's violations of one kind. */
  public List<Finding> violations(Violation.Kind kind) {
    return Lists.map(
        Lists.filter(judgement().violations(), violation -> violation.kind() == kind), wording);
  }

  /** The judge finds both kinds in one pass, which is made once and only if an oracle asks. */
  public Judgement judgement() {
    if (judgement == null) {
      Judgement none = new Judgement(List.of(), Set.of());
      judgement = target.map(model -> judge.target(source, model)).orElse(none);
    }
    return judgement;
  }

  /**
   * Reads a second target of the same source, to compare with the first.
   *
   * @throws BadInputException if it is no model
   */
  public Model readOtherTarget(byte[] xmi) {
    return readOtherTarget(request.targetFile(), xmi, sourceResource);
  }

  /** The same of a target that stands in another file. */
  public Model readOtherTarget(Path file, byte[] xmi) {
    return readOtherTarget(file, xmi, sourceResource);
  }

  /** The same where its links lead to another copy of the source. */
  public Model readOtherTarget(Path file, byte[] xmi, XmiResource itsSource) {
    // The source is about to move to the other target's resource set, and both are to see it from
    // one place.
    settle(target.orElseThrow());
    Model other = readTarget(file, xmi, itsSource);
    settle(other);
    return other;
  }

  private void settle(Model model) {
    model.roots().forEach(EcoreUtil::resolveAll);
    model.roots().forEach(root -> root.eResource().setURI(XmiResource.uri(request.targetFile())));
  }

  /** A request to run a transformation on the source again. */
  public WorkerRequest.Transform onSource() {
    return new WorkerRequest.Transform(request.file(), request.source(), request.trace());
  }

  /** A request to run a transformation on the target. */
  public WorkerRequest.Transform onTarget() {
    return new WorkerRequest.Transform(request.targetFile().toFile(), targetBytes, request.trace());
  }

  /** Whether the target is one on which a transformation of its metamodel should work. */
  public boolean hasValidTarget() {
    Set<String> invariants =
        judge.tract().target().orElseThrow().invariants().stream()
            .map(Invariant::name)
            .collect(Collectors.toSet());
    return run.findings().isEmpty()
        && judgement().violations().stream()
            .noneMatch(
                one -> one.kind() == Violation.Kind.CONFORMANCE || invariants.contains(one.name()));
  }

  /** Its references to the source's file lead to this copy of the source. */
  private Model readTarget(Path file, byte[] xmi) {
    return readTarget(file, xmi, sourceResource);
  }

  private Model readTarget(Path file, byte[] xmi, XmiResource itsSource) {
    XmiResource resource = metamodels.newTarget(file);
    resource.getResourceSet().getResources().add(itsSource);
    ChainModels.offerTo(resource, judge.tract(), request, run);
    resource.read(xmi);
    return new Model(resource.getContents());
  }
}
