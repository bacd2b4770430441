package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.ArraySet;
import org.tracts.collect.Lists;
import org.tracts.ocl.eval.Blame;
import org.tracts.ocl.eval.ViolationCause;

/**
 * One round of Moser and Tardos's resampling: what a broken constraint read is drawn again, and the
 * rest of the draft stays. Constraints that share a feature take turns, one in each round.
 */
final class Resampler {
  /** How often a feature gets a value or object that it was compared with, and not a fresh one. */
  private static final double COMPARED = 0.5;

  /** The same where the two have to be equal. */
  private static final double EQUATED = 0.95;

  /** How much less likely a key is to be made equal to something, than that to the key. */
  private static final double KEY = 0.2;

  /** A change to a feature that more constraints read holds none of them up. */
  private static final int FEW_READERS = 4;

  /** How often a change leaves alone what makes the stratum's invariant fail. */
  private static final double RESERVED = 0.98;

  private static final int MAX_STEP = 1_000;
  private static final int SCANNED = 32;

  private final DraftModel model;
  private final BuiltModel built;
  private final ObjectAdder adder;
  private final LinkDrawer links;
  private final ValueDrawer values;
  private final UniqueKeys keys;
  private final RandomGenerator random;
  private final int patience;
  private final ConstraintCheck check;
  private Optional<ConstraintCheck.Goal> goal;
  private final Map<ViolationCause.Read, Integer> readers = new HashMap<>();
  private final Set<ViolationCause.Read> changed = new HashSet<>();

  /** An object that is in the way more often than {@code patience} is likely to be deleted. */
  Resampler(
      DraftBuilder draft,
      BuiltModel built,
      ConstraintCheck check,
      int patience,
      RandomGenerator random) {
    this.patience = patience;
    this.model = draft.model;
    this.built = built;
    this.check = check;
    this.adder = draft.adder;
    this.links = draft.links;
    this.values = draft.values;
    this.keys = draft.keys;
    this.random = random;
  }

  /** The draft then meets its multiplicities, and may be off its size. */
  void run() {
    model.barred.clear();
    List<Blame> blames = check.blames();
    countReaders(blames);
    // First, while no object is new and without values.
    for (Blame blame : blames) {
      if (blame instanceof Blame.Distinct distinct) {
        separate(distinct).forEach(this::delete);
      }
    }
    goal = check.goal().filter(own -> own.met() || !isHopeless(live(own.object())));
    goal.ifPresent(own -> model.spare(live(own.object())));
    check.offenders().forEach(object -> giveUp(live(object)));
    for (Blame blame : blames) {
      if (blame instanceof Blame.Redraw redraw) {
        redraw(redraw);
      } else if (blame instanceof Blame.Resize resize && changed.add(resize.read())) {
        resize(live(resize.read().object()), resize.read().feature(), resize.change());
      } else if (blame instanceof Blame.Remove remove) {
        remove(live(remove.read().object()), remove.read().feature(), live(remove.entry()));
      } else if (blame instanceof Blame.Extent extent) {
        resize(model.table.kindsOf(extent.type()), extent.change());
      } else if (blame instanceof Blame.Delete delete) {
        delete(live(delete.object()));
      }
    }
  }

  /** Draws only attributes again. */
  void redrawValues() {
    List<Blame> blames = check.blames();
    countReaders(blames);

    for (Blame blame : blames) {
      if (blame instanceof Blame.Distinct distinct) {
        separate(distinct);

      } else if (blame instanceof Blame.Redraw redraw) {
        ViolationCause.Read read = choose(redraw, other -> !hasValues(other));
        if (read != null) {
          changed.add(read);
          DraftObject object = live(read.object());
          redraw(object, object.type.attributesByFeature.get(read.feature()), redraw);
        }
      }
    }
  }

  private boolean hasValues(ViolationCause.Read read) {
    DraftObject object = live(read.object());
    return object != null && object.type.attributesByFeature.containsKey(read.feature());
  }

  private void countReaders(List<Blame> blames) {
    for (Blame blame : blames) {
      if (blame instanceof Blame.Redraw redraw) {
        for (ViolationCause.Read read : redraw.reads()) {
          readers.merge(read, 1, Integer::sum);
        }
      }
    }
  }

  private List<DraftObject> live(List<EObject> objects) {
    List<DraftObject> drafts = new ArrayList<>(objects.size());
    for (EObject object : new ArraySet<>(objects)) {
      DraftObject draft = live(object);
      if (draft != null) {
        drafts.add(draft);
      }
    }
    return drafts;
  }

  /** Null if the object is gone. */
  private DraftObject live(EObject object) {
    DraftObject draft = built.draft(object);
    return draft == null || draft.deleted ? null : draft;
  }

  private boolean edit(BooleanSupplier change) {
    return model.transaction(() -> change.getAsBoolean() && adder.complete());
  }

  private boolean delete(DraftObject object) {
    return object != null && !object.deleted && edit(() -> model.delete(object));
  }

  /** Deletes the goal's object if it has had many rounds, so that another gets its turn. */
  private boolean isHopeless(DraftObject object) {
    return object == null || random.nextInt(2 * patience) == 0 && delete(object);
  }

  /** Counts one more strike against an object, whose class or place may be hopeless. */
  private boolean giveUp(DraftObject object) {
    return object != null
        && ++object.strikes > patience
        && random.nextBoolean()
        && !object.holdsMoreThan(Math.max(1, model.size() / 2))
        && delete(object);
  }

  /** Gives the objects for which no free value was found. */
  private List<DraftObject> separate(Blame.Distinct blame) {
    List<EStructuralFeature> key = List.of(blame.attribute());
    return values.separate(live(blame.objects()), object -> key, false);
  }

  /** One of the blamed features; null if none will do, or the blame has to wait for a round. */
  private ViolationCause.Read choose(Blame.Redraw blame, Predicate<ViolationCause.Read> barred) {
    ViolationCause.Read chosen = null;
    double sum = 0;
    for (ViolationCause.Read read : blame.reads()) {
      int others = readers.get(read);
      if (changed.contains(read) && others <= FEW_READERS
          || built.draft(read.object()) != null && live(read.object()) == null) {
        return null;
      }
      // A feature that many constraints read would break the others.
      double weight =
          (changed.contains(read) || barred.test(read) ? 0 : 1)
              * (read.feature() instanceof EReference link && link.isContainment() ? 0.2 : 1)
              * (blame.equates() && keys.includes(read.feature()) ? KEY : 1)
              / ((double) others * others);
      sum += weight;
      chosen = random.nextDouble() * sum < weight ? read : chosen;
    }
    return chosen;
  }

  /** The compared values that are to be tried, in their order. */
  private List<Object> operands(Blame.Redraw blame) {
    List<Object> operands = new ArrayList<>(blame.operands());
    if (random.nextDouble() >= (blame.equates() ? EQUATED : COMPARED)) {
      operands.clear();
    }
    Collections.rotate(operands, operands.isEmpty() ? 0 : random.nextInt(operands.size()));
    return operands;
  }

  private void redraw(DraftObject object, ObjectType.Attribute attribute, Blame.Redraw blame) {
    for (Object value : operands(blame)) {
      if (values.assign(object, attribute, blame.equates() ? value : near(value))) {
        return;
      }
    }
    values.redraw(object, attribute);
  }

  private void redraw(Blame.Redraw blame) {
    Set<ViolationCause.Read> reserved =
        goal.isPresent() && !goal.get().blames().contains(blame) && random.nextDouble() < RESERVED
            ? goal.get().reads()
            : Set.of();
    ViolationCause.Read chosen = choose(blame, reserved::contains);
    DraftObject object = chosen == null ? null : live(chosen.object());
    if (object == null || giveUp(object)) {
      return;
    }
    changed.add(chosen);
    ObjectType.Attribute attribute = object.type.attributesByFeature.get(chosen.feature());
    LinkType link = object.type.linksByFeature.get(chosen.feature());
    if (attribute != null) {
      redraw(object, attribute, blame);
      return;
    }
    List<Object> operands = operands(blame);
    if (link == null || !link.drawn()) {
      delete(object);
    } else if (link == object.type.libraryLink && object.given != null) {
      // A given target in the library is no link of the draft, and so nothing else guards it.
      changed.remove(chosen);
    } else if (operands.stream().noneMatch(value -> aim(object, link, value))
        && !(link == object.type.libraryLink
            && links.builtIn.redrawFromLibrary(object, operands))) {
      relink(object, link, link.targets());
    }
  }

  /** A strict comparison needs a neighbour of the number. */
  private Object near(Object value) {
    return value instanceof Long number && random.nextInt(3) == 0
        ? (Object) (number + (random.nextBoolean() ? 1 : -1))
        : value;
  }

  /** Adds or removes a link to the compared object, or links to an object of the compared class. */
  private boolean aim(DraftObject source, LinkType link, Object compared) {
    DraftObject target = compared instanceof EObject object ? live(object) : null;
    if (target == null) {
      return compared instanceof EClass type
          && relink(
              source,
              link,
              model.table.set(
                  model.table.kindsOf(type).members.stream()
                      .filter(link.targets()::contains)
                      .toList()));
    }
    if (source.targets(link).contains(target)) {
      return remove(source, link.reference(), target);
    }
    return !link.isContainment()
        && (edit(() -> model.link(source, link, target))
            || !source.targets(link).isEmpty()
                && links.retarget(source, link, any(source, link), target));
  }

  /** Adds, removes or replaces one entry. */
  private boolean relink(DraftObject source, LinkType link, TypeSet among) {
    int move = source.targets(link).isEmpty() ? 0 : random.nextInt(3);
    if (move == 0 && source.hasRoom(link)) {
      return edit(() -> add(source, link, among));
    }
    if (source.targets(link).isEmpty()) {
      return false;
    }
    DraftObject old = any(source, link);
    if (move == 1
        && among == link.targets()
        && source.targets(link).size() > link.entries().min()) {
      return remove(source, link.reference(), old);
    }
    if (link.isContainment()) {
      return edit(() -> model.delete(old) && add(source, link, among));
    }
    DraftObject target = model.find(among, SCANNED, other -> other != old);
    return target != null && links.retarget(source, link, old, target)
        || edit(
            () -> {
              DraftObject made = adder.place(among);
              return made != null
                  && model.unlink(source, link, old)
                  && model.link(source, link, made);
            });
  }

  private boolean add(DraftObject source, LinkType link, TypeSet among) {
    if (!link.isContainment()) {
      return adder.addTarget(source, link, among);
    }
    return null
        != (among == link.targets()
            ? adder.addPart(source, link)
            : adder.addPart(source, link, among));
  }

  private boolean remove(DraftObject source, EStructuralFeature feature, DraftObject entry) {
    LinkType link = source == null ? null : source.type.linksByFeature.get(feature);
    if (link == null || link.isContainment() || entry == null) {
      return delete(entry);
    }
    return source.targets(link).contains(entry) && edit(() -> model.part(source, link, entry));
  }

  private void resize(DraftObject object, EStructuralFeature feature, int change) {
    if (object == null) {
      return;
    }
    ObjectType.Attribute attribute = object.type.attributesByFeature.get(feature);
    LinkType link = object.type.linksByFeature.get(feature);
    boolean moved = false;
    if (attribute != null) {
      moved = values.resize(object, attribute, change);
    } else if (link != null && link.drawn()) {
      int before = object.targets(link).size();
      for (int i = 0; i < Math.min(change, MAX_STEP) && object.hasRoom(link); i++) {
        edit(() -> add(object, link, link.targets()));
      }
      for (int i = Math.min(-change, before - link.entries().min()); i > 0; i--) {
        remove(object, feature, any(object, link));
      }
      moved = object.targets(link).size() != before;
    }
    if (moved) {
      giveUp(object);
    } else {
      delete(object);
    }
  }

  private void resize(TypeSet types, int change) {
    for (int i = 0; i < Math.min(change, MAX_STEP); i++) {
      edit(() -> adder.place(types) != null);
    }
    if (change < 0
        && -change >= types.members.stream().mapToInt(model::count).sum()
        && banish(types)) {
      return;
    }
    for (int i = Math.min(-change, model.size()); i > 0; i--) {
      delete(model.find(types, SCANNED, object -> true));
    }
  }

  /** Deletes these classes' objects and all that need one, and bars them for the round. */
  private boolean banish(TypeSet types) {
    BitSet before = (BitSet) model.barred.clone();
    for (List<ObjectType> more = types.members; !more.isEmpty(); ) {
      more.forEach(type -> model.barred.set(type.index));
      more = Lists.filter(model.table.types, type -> !isBarred(type) && needsBarred(type));
    }
    boolean gone =
        edit(
            () ->
                model.present().stream()
                    .filter(object -> isBarred(object.type))
                    .allMatch(object -> object.deleted || model.delete(object)));
    if (!gone) {
      model.barred.and(before);
    }
    return gone;
  }

  private boolean isBarred(ObjectType type) {
    return model.barred.get(type.index);
  }

  private boolean needsBarred(ObjectType type) {
    return Stream.concat(type.mandatoryParts.stream(), type.mandatoryTargets.stream())
        .anyMatch(link -> link.targets().members.stream().allMatch(this::isBarred));
  }

  private DraftObject any(DraftObject source, LinkType link) {
    return source.targets(link).get(random.nextInt(source.targets(link).size()));
  }
}
