package org.tracts.population.generative;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.tracts.collect.Lists;

/**
 * Adds objects to a draft with all that they must have: a container, and their mandatory parts and
 * targets, each of which is made where none is at hand. Its methods run inside a transaction, which
 * must be undone if one fails.
 */
final class ObjectAdder {
  /** How many objects are looked at before a new container or target is made. */
  private static final int NEARBY = 32;

  private static final int ALL = Integer.MAX_VALUE;
  private static final int MAX_DETOURS = 2;

  private final DraftModel model;
  private final ClassShares shares;
  private final RandomGenerator random;

  /** The size past which a transaction fails. */
  int limit;

  private ExampleFollower examples;

  ObjectAdder(DraftModel model, ClassShares shares, RandomGenerator random) {
    this.model = model;
    this.shares = shares;
    this.random = random;
  }

  /** The examples add objects too, and so come to be later. */
  void follow(ExampleFollower follower) {
    examples = follower;
  }

  DraftObject create(ObjectType type, DraftObject container, LinkType containment) {
    return type == null || model.size() + type.cost > limit
        ? null
        : model.create(type, container, containment);
  }

  /** A new object of the class, anywhere; null if there is no place for it. */
  DraftObject place(ObjectType type) {
    return place(type, MAX_DETOURS);
  }

  /** After some detours, each new container is nearer to a root than its part. */
  private DraftObject place(ObjectType type, int detours) {
    if (!model.hasRoom(type)) {
      return null;
    }
    boolean asRoot = model.hasRoomAsRoot(type);
    DraftObject container = asRoot && random.nextBoolean() ? null : container(type, NEARBY);
    if (container == null && asRoot) {
      return create(type, null, null);
    }
    if (container == null) {
      ObjectType owner =
          shares.draw(
              type.containers.members,
              each ->
                  each.rootDistance < type.rootDistance + (detours > 0 ? 2 : 0)
                      ? affordable(each)
                      : 0);
      container =
          owner == null
              ? container(type, ALL)
              : place(owner, detours - (owner.rootDistance < type.rootDistance ? 0 : 1));
    }
    if (container == null) {
      return null;
    }
    List<LinkType> open = Lists.filter(type.containments.get(container.type), container::hasRoom);
    return open.isEmpty() ? null : create(type, container, open.get(random.nextInt(open.size())));
  }

  private DraftObject container(ObjectType type, int scanned) {
    return model.find(
        type.containers,
        scanned,
        owner -> {
          for (LinkType containment : type.containments.get(owner.type)) {
            if (owner.hasRoom(containment)) {
              return true;
            }
          }
          return false;
        });
  }

  /** Cheap classes are preferred, or mandatory parts that have mandatory parts would never end. */
  private double affordable(ObjectType type) {
    boolean placeable = !type.containers.members.isEmpty() || model.hasRoomAsRoot(type);
    return placeable && model.hasRoom(type) && model.size() + type.cost <= limit
        ? 1.0 / type.cost / type.cost
        : 0;
  }

  /** A new object of one of these classes, anywhere. */
  DraftObject place(TypeSet types) {
    ObjectType type = shares.draw(types.members, this::affordable);
    return type == null ? null : place(type);
  }

  /** A new part, after an example if the owner takes after one. */
  DraftObject addPart(DraftObject owner, LinkType containment) {
    DraftObject learnt = examples.addPart(owner, containment);
    return learnt != null ? learnt : addPart(owner, containment, containment.targets());
  }

  DraftObject addPart(DraftObject owner, LinkType containment, TypeSet among) {
    ObjectType type =
        shares.draw(
            containment.targets().members, each -> among.contains(each) ? affordable(each) : 0);
    return create(type, owner, containment);
  }

  /** Links to an object at hand, or else to a new one. */
  boolean addTarget(DraftObject source, LinkType link, TypeSet among) {
    Predicate<DraftObject> fits = target -> model.mayLink(source, link, target);
    DraftObject target = model.find(among, NEARBY, fits);
    if (target == null) {
      boolean room = among.members.stream().anyMatch(type -> affordable(type) > 0);
      target = room ? examples.addTarget(source, link, among) : model.find(among, ALL, fits);
    }
    return target != null && model.link(source, link, target);
  }

  /** Meets every lower bound. Parts come before targets, since a part can be a target. */
  boolean complete() {
    Deque<DraftObject> unlinked = new ArrayDeque<>();
    while (true) {
      if (!model.incomplete.isEmpty()) {
        DraftObject object = model.incomplete.remove();
        if (!object.deleted && !addParts(object)) {
          return false;
        }
        unlinked.add(object);
      } else if (!unlinked.isEmpty()) {
        DraftObject object = unlinked.remove();
        if (!object.deleted && !addTargets(object)) {
          return false;
        }
      } else if (!addRequired()) {
        return false;
      } else if (model.incomplete.isEmpty()) {
        return true;
      }
    }
  }

  private boolean addParts(DraftObject owner) {
    if (!examples.expand(owner)) {
      return false;
    }
    for (LinkType containment : owner.type.mandatoryParts) {
      while (owner.needs(containment)) {
        if (addPart(owner, containment) == null) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean addTargets(DraftObject source) {
    for (LinkType link : source.type.mandatoryTargets) {
      while (source.needs(link)) {
        if (!addTarget(source, link, link.targets())) {
          return false;
        }
      }
    }
    return true;
  }

  /** Adds one object for the first bound of the scope that is not met. False if it cannot. */
  private boolean addRequired() {
    for (TypeTable.Bound bound : model.table.roots) {
      if (model.roots(bound) < bound.range().min()) {
        ObjectType type =
            shares.draw(
                bound.types().members, each -> model.hasRoomAsRoot(each) ? affordable(each) : 0);
        return create(type, null, null) != null;
      }
    }
    for (ObjectType type : model.table.required) {
      if (model.count(type) < type.objects.min()) {
        return place(type) != null;
      }
    }
    for (TypeTable.Bound bound : model.table.sums) {
      if (model.sum(bound) < bound.range().min()) {
        return place(bound.types()) != null;
      }
    }
    return true;
  }
}
