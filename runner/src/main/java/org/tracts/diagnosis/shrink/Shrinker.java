package org.tracts.diagnosis.shrink;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.edit.ModelRepairer;
import org.tracts.io.ModelFiles;
import org.tracts.io.XmiResource;
import org.tracts.judge.Judge;
import org.tracts.judge.StoredValues;
import org.tracts.model.Model;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.Tract;

/**
 * Looks for the smallest source that still fails. The best model so far is always valid, in scope
 * as far as the first was, and failing, as read back from its XMI. Only the time decides anything
 * beside the inputs, and only when to stop.
 */
public final class Shrinker {
  private static final int RANDOM_MODELS_PER_TOTAL = 60;
  private static final int RANDOM_TOTALS = 8;

  /**
   * @param finished false if the time ran out with edits still untried
   */
  public record Shrunk(byte[] source, ModelSize size, boolean finished) {}

  private final Tract tract;
  private final Path file;
  private final Predicate<byte[]> fails;
  private final BooleanSupplier timeIsUp;
  private final Judge judge;
  private final ValueRanking ranking;
  private final ModelRepairer repairer;
  private final Set<ByteBuffer> tried = new HashSet<>();

  /** The bounds that the first model is outside of, as an example may be. They bind no edit. */
  private Set<String> waived;

  private byte[] best;
  private Model model;
  private ModelSize size;
  private boolean stopped;

  private Shrinker(Tract tract, Path file, Predicate<byte[]> fails, BooleanSupplier timeIsUp) {
    this.tract = tract;
    this.file = file;
    this.fails = fails;
    this.timeIsUp = timeIsUp;
    judge = new Judge(tract);
    ranking = new ValueRanking(tract.scope());
    repairer = new ModelRepairer(tract, new SplittableRandom(0));
  }

  /**
   * @param file where the models are taken to be
   * @param fails is asked only about valid models smaller than the last that it accepted
   */
  public static Shrunk shrink(
      Tract tract, Path file, byte[] source, Predicate<byte[]> fails, BooleanSupplier timeIsUp) {
    return new Shrinker(tract, file, fails, timeIsUp).from(source);
  }

  private Shrunk from(byte[] source) {
    best = source;
    model = read(source);
    waived = breached(model);
    size = ModelSize.of(model, ranking);
    SlotEdits slots = new SlotEdits(ranking);
    ModelSize before;
    do {
      before = size;
      exhaust(ObjectEdits::deletions);
      exhaust(ObjectEdits::merges);
      exhaust(ObjectEdits::pairs);
      exhaust(slots::removals);
      exhaust(slots::simplifications);
    } while (size.isBelow(before) || tryRandomModels());
    return new Shrunk(best, size, !stopped);
  }

  /** After a success it goes on from the same place, since the edits before it have just failed. */
  private void exhaust(Function<Model, List<Edit>> editsOf) {
    List<Edit> edits = stopped ? List.of() : editsOf.apply(model);
    for (int next = 0; next < edits.size() && hasTime(); ) {
      if (attempt(edits.get(next))) {
        edits = editsOf.apply(model);
      } else {
        next++;
      }
    }
  }

  private boolean attempt(Edit edit) {
    Model copy = read(best);
    List<EObject> roots = new ArrayList<>(copy.roots());
    edit.change().accept(copy, roots);
    StoredValues.update(tract.definitions(), roots);
    Model edited = new Model(roots);
    if (isValid(edited)) {
      return offer(roots);
    }
    BiPredicate<EObject, EStructuralFeature> settled =
        (object, feature) ->
            edit.settled().stream()
                .anyMatch(slot -> slot.feature() == feature && slot.owner(copy) == object);
    for (int i = 0; i < edit.repairs() && hasTime(); i++) {
      if (repairer.repair(edited, settled).filter(this::offer).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /** No edit leads to a model of other classes or another shape, so it tries random ones. */
  private boolean tryRandomModels() {
    int least = Math.max(1, repairer.totals().min());
    for (int total = Math.max(least, size.objects() - RANDOM_TOTALS + 1);
        total <= size.objects();
        total++) {
      for (int i = 0; i < RANDOM_MODELS_PER_TOTAL && hasTime(); i++) {
        if (repairer.invent(total).filter(this::offer).isPresent()) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean offer(List<EObject> roots) {
    ModelSize offered = ModelSize.of(new Model(roots), ranking);
    if (!offered.isBelow(size)) {
      return false;
    }
    byte[] xmi = write(roots);
    if (!tried.add(ByteBuffer.wrap(xmi))) {
      return false;
    }
    Model reloaded = read(xmi);
    offered = ModelSize.of(reloaded, ranking);
    if (!offered.isBelow(size) || !isValid(reloaded) || !fails.test(xmi)) {
      return false;
    }
    best = xmi;
    model = reloaded;
    size = offered;
    return true;
  }

  private boolean isValid(Model candidate) {
    return waived.containsAll(breached(candidate)) && judge.source(candidate).holds();
  }

  private Set<String> breached(Model candidate) {
    return ScopeCheck.breachesOfStored(tract.scope(), candidate).stream()
        .map(breach -> StringUtils.substringBefore(breach, ": "))
        .collect(Collectors.toSet());
  }

  private boolean hasTime() {
    stopped = stopped || timeIsUp.getAsBoolean();
    return !stopped;
  }

  private Model read(byte[] xmi) {
    return ModelFiles.read(tract.source().metamodel(), file, xmi);
  }

  private static byte[] write(List<EObject> roots) {
    XmiResource resource = ModelFiles.newSourceResource();
    resource.getContents().addAll(roots);
    try {
      return resource.write(
          dangling -> {
            throw new IllegalStateException("an edit left a link to nothing: " + dangling);
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
