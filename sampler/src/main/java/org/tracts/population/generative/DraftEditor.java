package org.tracts.population.generative;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.edit.Hint;

/** Chooses the edits of one copy of a model: as a hint says, or blindly. For one thread. */
final class DraftEditor {
  private static final int SCANNED = 32;

  /** The blind edits, each as often as it is listed. */
  private enum Move {
    VARY,
    ADD,
    DELETE,
    PRUNE,
    COPY,
    MOVE,
    RETYPE,
    SPLICE,
    REORDER;

    static final List<Move> WEIGHTED =
        List.of(
            VARY, VARY, VARY, VARY, VARY, VARY, ADD, ADD, ADD, DELETE, DELETE, PRUNE, COPY, COPY,
            MOVE, RETYPE, RETYPE, SPLICE, SPLICE, REORDER);
  }

  private final DraftBuilder draft;
  private final TypeTable table;
  private final List<DraftObject> originals;
  private final StructureEdits structure;
  private final ValueEdits values;
  private final RandomGenerator random;

  /** {@code originals} are the objects that hints number. See {@link ValueEdits} for the flag. */
  DraftEditor(
      DraftBuilder draft, List<DraftObject> originals, boolean unbounded, RandomGenerator random) {
    this.draft = draft;
    this.table = draft.model.table;
    this.originals = originals;
    this.random = random;
    structure = new StructureEdits(draft, random);
    values = new ValueEdits(draft, unbounded, random);
  }

  /** Whether it changed the draft. */
  boolean follow(Hint hint) {
    boolean changed = apply(hint);
    draft.fill();
    return changed;
  }

  /** One random edit, if it can be made. {@code donor} lends a subtree. */
  boolean editBlindly(Snapshot donor) {
    DraftObject object = draft.model.find(table.all, SCANNED, each -> true);
    boolean changed = object != null && apply(Lists.any(Move.WEIGHTED, random), object, donor);
    draft.fill();
    return changed;
  }

  private boolean apply(Move move, DraftObject object, Snapshot donor) {
    return switch (move) {
      case VARY -> varyAny(object);
      case ADD ->
          structure.add(
              (random.nextBoolean() ? draft.shares.draw() : Lists.any(table.types, random)).alone);
      case DELETE -> structure.delete(object);
      case PRUNE -> prune();
      case COPY -> structure.copy(object, random.nextInt(4) > 0);
      case MOVE -> structure.move(object, table.all);
      case RETYPE -> structure.retype(object, type -> true);
      case SPLICE -> structure.splice(donor);
      case REORDER -> reorder(object);
    };
  }

  /** Deletes up to half of the draft, since the smaller model is kept and runs sooner. */
  private boolean prune() {
    int before = draft.model.size();
    int wanted = before - 1 - random.nextInt(1 + before / 2);
    for (int tries = 0; tries < before && draft.model.size() > wanted; tries++) {
      DraftObject object = Lists.any(draft.model.objects, random);
      if (!object.deleted && !object.holdsMoreThan(draft.model.size() - wanted)) {
        structure.delete(object);
      }
    }
    return draft.model.size() < before;
  }

  private boolean reorder(DraftObject object) {
    if (object.given != null || object.container == null) {
      return false;
    }
    object.position = random.nextDouble();
    return object.container.targets(object.containment).size() > 1;
  }

  private boolean varyAny(DraftObject object) {
    List<ObjectType.Attribute> attributes = object.type.attributes;
    int index = random.nextInt(Math.max(1, attributes.size() + object.type.links.size()));
    if (index >= attributes.size()) {
      return !object.type.links.isEmpty()
          && vary(object, object.type.links.get(index - attributes.size()));
    }
    return random.nextInt(4) == 0
        ? values.resize(object, attributes.get(index), random.nextBoolean())
        : values.vary(object, attributes.get(index));
  }

  private boolean vary(DraftObject object, LinkType link) {
    if (link == object.type.libraryLink
        && object.given == null
        && draft.links.builtIn.redrawFromLibrary(object, List.of())) {
      return true;
    }
    int move = object.targets(link).isEmpty() ? 0 : random.nextInt(3);
    boolean shrunk = move > 0 && structure.shrink(object, link);
    return (move != 1 || !shrunk) && !object.deleted && structure.grow(object, link, link.targets())
        || shrunk;
  }

  private boolean apply(Hint hint) {
    if (hint instanceof Hint.Add add) {
      return structure.add(table.kindsOf(add.kind()));
    } else if (hint instanceof Hint.Copy copy) {
      return on(copy.object(), object -> structure.copy(object, true));
    } else if (hint instanceof Hint.Delete delete) {
      return on(delete.object(), structure::delete);
    } else if (hint instanceof Hint.Retype retype) {
      TypeSet kinds = table.kindsOf(retype.kind());
      return on(
          retype.object(),
          object -> structure.retype(object, type -> kinds.contains(type) == retype.wanted()));
    } else if (hint instanceof Hint.Replace replace) {
      return replace.slot().equals(Hint.Slot.UNKNOWN)
          ? values.replace(replace.seen(), replace.wanted())
          : on(
              replace.slot(),
              (object, attribute) ->
                  values.replace(object, attribute, replace.seen(), replace.wanted()),
              (object, link) -> structure.grow(object, link, link.targets()),
              object -> false);
    } else if (hint instanceof Hint.Vary vary) {
      return on(vary.slot(), values::vary, this::vary, object -> structure.move(object, table.all));
    } else if (hint instanceof Hint.Resize resize) {
      return on(
          resize.slot(),
          (object, attribute) -> values.resize(object, attribute, resize.more()),
          (object, link) ->
              resize.more() ? structure.grow(object, link, link.targets()) : shrink(object, link),
          object -> structure.move(object, table.all));
    } else if (hint instanceof Hint.LinkKind aim) {
      TypeSet kinds = table.kindsOf(aim.kind());
      return on(
          aim.slot(),
          (object, attribute) -> false,
          (object, link) -> structure.grow(object, link, kinds),
          object -> structure.move(object, kinds));
    }
    Hint.Link aim = (Hint.Link) hint;
    return on(
        aim.target(),
        target ->
            on(
                aim.slot(),
                (object, attribute) -> false,
                (object, link) -> structure.link(object, link, target),
                object -> structure.move(object, target)));
  }

  private boolean shrink(DraftObject object, LinkType link) {
    if (link == object.type.libraryLink && object.libraryTarget != null && object.given == null) {
      object.libraryTarget = null;
      return true;
    }
    return structure.shrink(object, link);
  }

  private boolean on(int index, Predicate<DraftObject> edit) {
    return index >= 0
        && index < originals.size()
        && !originals.get(index).deleted
        && edit.test(originals.get(index));
  }

  private int owner(Hint.Slot slot) {
    if (slot.object() >= 0) {
      return slot.object();
    }
    int[] owners =
        IntStream.range(0, originals.size())
            .filter(i -> originals.get(i).type.eClass.getEStructuralFeature(slot.feature()) != null)
            .toArray();
    return owners.length == 0 ? -1 : owners[random.nextInt(owners.length)];
  }

  /** Edits a slot by its kind. A feature that no file holds is left to chance. */
  private boolean on(
      Hint.Slot slot,
      BiPredicate<DraftObject, ObjectType.Attribute> ofAttribute,
      BiPredicate<DraftObject, LinkType> ofLink,
      Predicate<DraftObject> ofContainer) {
    return on(
        owner(slot),
        object -> {
          EStructuralFeature feature = object.type.eClass.getEStructuralFeature(slot.feature());
          if (object.type.attributesByFeature.containsKey(feature)) {
            return ofAttribute.test(object, object.type.attributesByFeature.get(feature));
          } else if (object.type.linksByFeature.containsKey(feature)) {
            return ofLink.test(object, object.type.linksByFeature.get(feature));
          }
          return feature == null || feature instanceof EReference back && back.isContainer()
              ? ofContainer.test(object)
              : varyAny(object);
        });
  }
}
