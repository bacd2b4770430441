package org.tracts.diagnosis.shrink;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.edit.ModelRepairer;
import org.tracts.io.ModelFiles;
import org.tracts.judge.Judge;
import org.tracts.judge.StoredValues;
import org.tracts.model.Model;
import org.tracts.scope.Range;
import org.tracts.scope.Scope;
import org.tracts.scope.ScopeCheck;
import org.tracts.tract.Tract;

/**
 * Looks for the smallest source that still fails. The best model so far is always valid, in scope
 * as far as the first was, and failing, as read back from its XMI. The least total does not bind
 * it, as that only says how large draws are. Only the time decides anything beside the inputs, and
 * only when to stop.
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
  private boolean solving;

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
    Range total = tract.scope().total();
    Scope downwards =
        tract.scope().part(new Range(Math.min(1, total.min()), total.max()), Range.UNBOUNDED);
    return new Shrinker(tract.drawnFrom(tract.population(), downwards), file, fails, timeIsUp)
        .from(source);
  }

  private Shrunk from(byte[] source) {
    best = source;
    model = read(source);
    waived = breached(model);
    size = ModelSize.of(model, ranking);
    descend();
    // One question to the solver can cost as much as all the edits that need none.
    solving = true;
    do {
      descend();
    } while (tryRandomModels());
    return new Shrunk(best, size, !stopped);
  }

  private void descend() {
    CutEdits cuts = new CutEdits(tract);
    SlotEdits slots = new SlotEdits(ranking);
    ModelSize before;
    do {
      before = size;
      exhaust(cuts::neighbourhoods);
      exhaust(cuts::cuts);
      exhaust(cuts::hoists);
      if (size.isBelow(before)) {
        continue;
      }
      if (size.objects() <= ModelRepairer.MAX_OBJECTS) {
        exhaust(small -> solving ? ObjectEdits.deletions(small).stream() : Stream.empty());
        exhaust(small -> ObjectEdits.merges(small).stream());
        exhaust(small -> ObjectEdits.pairs(small).stream());
      }
      exhaust(each -> slots.removals(each).stream());
      exhaust(each -> slots.simplifications(each).stream());
    } while (size.isBelow(before));
  }

  /** After a success it goes on from the same place, since the edits before it have just failed. */
  private void exhaust(Function<Model, Stream<Edit>> editsOf) {
    Iterator<Edit> edits = stopped ? Collections.emptyIterator() : editsOf.apply(model).iterator();
    for (int failed = 0; edits.hasNext() && hasTime(); ) {
      if (attempt(edits.next())) {
        edits = editsOf.apply(model).skip(failed).iterator();
      } else {
        failed++;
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
    if (!solving || edit.repairs() == 0) {
      return false;
    }
    Set<EObject> given =
        Set.copyOf(
            tract.scope().declared().given().map(all -> all.within(edited)).orElse(List.of()));
    BiPredicate<EObject, EStructuralFeature> settled =
        (object, feature) ->
            feature instanceof EAttribute && given.contains(object) && object.eIsSet(feature)
                || edit.settled().stream()
                    .anyMatch(slot -> slot.feature() == feature && slot.owner(copy) == object);
    for (int i = 0; i < edit.repairs() && hasTime(); i++) {
      if (repairer.repair(edited, settled).filter(this::offer).isPresent()) {
        return true;
      }
    }
    return false;
  }

  /**
   * No edit leads to a model of other classes or another shape, so it tries random ones. They would
   * lack the given objects.
   */
  private boolean tryRandomModels() {
    if (tract.scope().given().isPresent() || !hasTime()) {
      return false;
    }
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
    byte[] xmi = ModelFiles.write(roots);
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
}
