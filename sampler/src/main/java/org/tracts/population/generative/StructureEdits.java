package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;

/**
 * Changes the objects and links of a draft. Each edit keeps all multiplicities and bounds, with new
 * objects where it needs them, or else returns false and changes nothing.
 */
record StructureEdits(DraftBuilder draft, RandomGenerator random) {
  private static final int SCANNED = 32;

  /** A larger subtree is neither copied nor moved. */
  private static final int MAX_SUBTREE = 60;

  /** A link that has an end in a subtree. */
  private record Crossing(DraftObject source, EReference reference, DraftObject target) {}

  private DraftModel model() {
    return draft.model;
  }

  private boolean edit(BooleanSupplier change) {
    return model().transaction(() -> change.getAsBoolean() && draft.adder.complete());
  }

  boolean add(TypeSet among) {
    return edit(() -> draft.adder.place(among) != null);
  }

  boolean delete(DraftObject object) {
    return edit(() -> model().delete(object) && model().size() > 0);
  }

  /** One more part or target, of these classes. A full feature gives one up for it. */
  boolean grow(DraftObject source, LinkType link, TypeSet among) {
    TypeSet fitting = model().table.set(Lists.filter(among.members, link.targets()::contains));
    return link.drawn()
        && edit(
            () ->
                makeRoom(source, link)
                    && (link.isContainment()
                        ? draft.adder.addPart(source, link, fitting) != null
                        : addTarget(source, link, fitting)));
  }

  private boolean addTarget(DraftObject source, LinkType link, TypeSet among) {
    // Or a reference would point to a new object only where it has no other choice.
    return random.nextInt(4) == 0
        ? model().link(source, link.reference(), draft.adder.place(among))
        : draft.adder.addTarget(source, link, among);
  }

  boolean shrink(DraftObject source, LinkType link) {
    return !source.targets(link).isEmpty() && edit(() -> removeAny(source, link));
  }

  private boolean makeRoom(DraftObject source, LinkType link) {
    return source.hasRoom(link) || !source.targets(link).isEmpty() && removeAny(source, link);
  }

  private boolean removeAny(DraftObject source, LinkType link) {
    DraftObject entry = Lists.any(source.targets(link), random);
    return link.isContainment() ? model().delete(entry) : model().unlink(source, link, entry);
  }

  /** Makes the feature hold this object, in place of another if either end is full. */
  boolean link(DraftObject source, LinkType link, DraftObject target) {
    if (!link.targets().contains(target.type) || source.targets(link).contains(target)) {
      return false;
    }
    if (link.isContainment()) {
      return transplant(
          target,
          () -> makeRoom(source, link) ? draft.adder.create(target.type, source, link) : null);
    }
    LinkType opposite = link.opposite(target);
    return edit(
        () ->
            makeRoom(source, link)
                && (opposite == null || makeRoom(target, opposite))
                && model().link(source, link, target));
  }

  /** Moves a subtree into this container. */
  boolean move(DraftObject object, DraftObject container) {
    List<LinkType> places = object.type.containments.getOrDefault(container.type, List.of());
    return !places.isEmpty() && link(container, Lists.any(places, random), object);
  }

  /** Moves a subtree into some container of these classes, which may be a new one. */
  boolean move(DraftObject object, TypeSet among) {
    TypeSet fitting =
        model().table.set(Lists.filter(among.members, object.type.containers::contains));
    if (random.nextInt(4) == 0 || model().find(fitting, SCANNED, other -> true) == null) {
      add(fitting);
      draft.fill();
    }
    DraftObject container = model().find(fitting, SCANNED, other -> other != object);
    return container != null && !object.deleted && move(object, container);
  }

  /** Gives an object one of these classes, in its place if that allows it. */
  boolean retype(DraftObject object, Predicate<ObjectType> wanted) {
    List<ObjectType> all =
        Lists.filter(model().table.types, type -> type != object.type && wanted.test(type));
    List<ObjectType> inPlace =
        Lists.filter(
            all,
            type ->
                object.container == null
                    ? type.mayBeRoot
                    : object.containment.targets().contains(type));
    if (!inPlace.isEmpty()) {
      return transplant(
          object,
          () ->
              draft.adder.create(Lists.any(inPlace, random), object.container, object.containment));
    }
    return !all.isEmpty() && transplant(object, () -> draft.adder.place(Lists.any(all, random)));
  }

  /** Puts what an object has, and the links to it, on a new one that replaces it. */
  private boolean transplant(DraftObject object, Supplier<DraftObject> heir) {
    if (object.holdsMoreThan(MAX_SUBTREE)) {
      return false;
    }
    List<DraftObject> subtree = object.subtree();
    Snapshot snapshot = new Snapshot(subtree);
    List<Crossing> crossings = crossings(subtree, true);
    return edit(
        () -> {
          DraftObject top = model().delete(object) ? heir.get() : null;
          if (top == null || top.container != null && top.container.deleted) {
            return false;
          }
          reconnect(crossings, subtree, snapshot.paste(0, top, model()));
          return true;
        });
  }

  /** A copy of a subtree, beside it or elsewhere, which points to what the original does. */
  boolean copy(DraftObject object, boolean beside) {
    if (object.holdsMoreThan(MAX_SUBTREE)) {
      return false;
    }
    List<DraftObject> subtree = object.subtree();
    Snapshot snapshot = new Snapshot(subtree);
    List<Crossing> crossings = crossings(subtree, random.nextBoolean());
    return edit(
        () -> {
          DraftObject top =
              beside ? draft.adder.create(object.type, object.container, object.containment) : null;
          top = top == null ? draft.adder.place(object.type) : top;
          if (top != null) {
            reconnect(crossings, subtree, snapshot.paste(0, top, model()));
          }
          return top != null;
        });
  }

  /** Adds a random subtree of another model. */
  boolean splice(Snapshot donor) {
    int index = random.nextInt(donor.size());
    return donor.subtreeSize(index) <= MAX_SUBTREE
        && edit(
            () -> {
              DraftObject top = draft.adder.place(donor.type(index));
              return top != null && !donor.paste(index, top, model()).isEmpty();
            });
  }

  private static List<Crossing> crossings(List<DraftObject> subtree, boolean inward) {
    List<Crossing> crossings = new ArrayList<>();
    for (DraftObject object : subtree) {
      for (LinkType link : object.type.links) {
        if (!link.isContainment()) {
          object.targets(link).stream()
              .filter(target -> !subtree.contains(target))
              .forEach(target -> crossings.add(new Crossing(object, link.reference(), target)));
        }
      }
      for (DraftObject.Referrer referrer :
          inward ? object.referrers : List.<DraftObject.Referrer>of()) {
        if (!subtree.contains(referrer.source())
            && referrer.source().targets(referrer.link()).contains(object)) {
          crossings.add(new Crossing(referrer.source(), referrer.link().reference(), object));
        }
      }
    }
    return crossings;
  }

  private void reconnect(
      List<Crossing> crossings, List<DraftObject> originals, List<DraftObject> copies) {
    UnaryOperator<DraftObject> end =
        object -> originals.contains(object) ? copies.get(originals.indexOf(object)) : object;
    crossings.forEach(
        link -> model().link(end.apply(link.source()), link.reference(), end.apply(link.target())));
  }
}
