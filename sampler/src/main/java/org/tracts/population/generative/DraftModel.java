package org.tracts.population.generative;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EReference;
import org.tracts.collect.Lists;
import org.tracts.input.Limit;
import org.tracts.scope.ClassFeature;

/**
 * A model under construction. It never passes an upper bound, and it queues the objects that may be
 * under a lower one. Changes are made in transactions, so that one that cannot be completed leaves
 * no trace. For one thread.
 */
final class DraftModel {
  private static final int PROBES = 8;

  /** A reader refuses a deeper file. */
  private static final int MAX_DEPTH = Limit.XML_DEPTH.max() - 2;

  final TypeTable table;

  /** In the order made, with the deleted ones. */
  final List<DraftObject> objects = new ArrayList<>();

  /** The objects that may lack a mandatory part or target. */
  final Deque<DraftObject> incomplete = new ArrayDeque<>();

  private final RandomGenerator random;
  private final int[] counts;
  private final int[] sums;
  private final int[] roots;
  private final Map<TypeSet, List<DraftObject>> pools = new HashMap<>();
  private final List<List<List<DraftObject>>> poolsByType = new ArrayList<>();
  private final List<Runnable> undo = new ArrayList<>();

  /** The classes, by their indexes, of which no object may be made for now. */
  final BitSet barred = new BitSet();

  /** Counts the changes to its set of objects, apart from those that were undone. */
  int version;

  /** One end of each reference that has changed, until someone clears this. */
  final Set<EReference> relinked = new HashSet<>();

  private int size;
  private DraftObject parted;
  private DraftObject partedFrom;
  private final Set<DraftObject> spared = new HashSet<>();

  DraftModel(TypeTable table, RandomGenerator random) {
    this.table = table;
    this.random = random;
    counts = new int[table.types.size()];
    sums = new int[table.sums.size()];
    roots = new int[table.roots.size()];
    table.types.forEach(type -> poolsByType.add(new ArrayList<>(0)));
  }

  int size() {
    return size;
  }

  /** The objects that are not deleted. */
  List<DraftObject> present() {
    return Lists.filter(objects, object -> !object.deleted);
  }

  int count(ObjectType type) {
    return counts[type.index];
  }

  int sum(TypeTable.Bound bound) {
    return sums[bound.index()];
  }

  int roots(TypeTable.Bound bound) {
    return roots[bound.index()];
  }

  /** Keeps the changes if they end with true, and otherwise undoes them. */
  boolean transaction(BooleanSupplier changes) {
    undo.clear();
    int before = version;
    boolean kept = changes.getAsBoolean();
    for (int i = undo.size() - 1; !kept && i >= 0; i--) {
      undo.get(i).run();
    }
    version = kept ? version : before;
    incomplete.clear();
    parted = null;
    partedFrom = null;
    return kept;
  }

  void onUndo(Runnable step) {
    undo.add(step);
  }

  boolean hasRoom(ObjectType type) {
    for (int i = 0; i < type.sums.size(); i++) {
      if (sum(type.sums.get(i)) >= type.sums.get(i).range().max()) {
        return false;
      }
    }
    return count(type) < type.objects.max() && !barred.get(type.index);
  }

  boolean hasRoomAsRoot(ObjectType type) {
    for (int i = 0; i < type.rootBounds.size(); i++) {
      if (roots(type.rootBounds.get(i)) >= type.rootBounds.get(i).range().max()) {
        return false;
      }
    }
    return type.mayBeRoot;
  }

  /** A new object in a containment, or with nulls a new root; null if a bound forbids it. */
  DraftObject create(ObjectType type, DraftObject container, LinkType containment) {
    boolean fits =
        container == null
            ? hasRoomAsRoot(type)
            : container.hasRoom(containment)
                && containment.targets().contains(type)
                && container.depth < MAX_DEPTH;
    if (!fits || !hasRoom(type)) {
      return null;
    }
    DraftObject object = new DraftObject(type, container, containment, random);
    objects.add(object);
    for (List<DraftObject> pool : poolsByType.get(type.index)) {
      pool.add(object);
    }
    setPresent(object, true);
    incomplete.add(object);
    onUndo(
        () -> {
          setPresent(object, false);
          objects.remove(objects.size() - 1);
          poolsByType.get(type.index).forEach(pool -> pool.remove(pool.size() - 1));
        });
    return object;
  }

  private void setPresent(DraftObject object, boolean present) {
    int step = present ? 1 : -1;
    version++;
    object.deleted = !present;
    size += step;
    counts[object.type.index] += step;
    for (TypeTable.Bound bound : object.type.sums) {
      sums[bound.index()] += step;
    }
    if (object.container == null) {
      for (TypeTable.Bound bound : object.type.rootBounds) {
        roots[bound.index()] += step;
      }
    } else if (present) {
      object.container.add(object.containment, object);
    } else {
      object.container.remove(object.containment, object);
    }
  }

  /** Keeps one object and its containers from being deleted; with null, none. */
  void spare(DraftObject object) {
    spared.clear();
    for (DraftObject above = object; above != null; above = above.container) {
      spared.add(above);
    }
  }

  /** Deletes an object with its parts and their links. False if it is given or spared. */
  boolean delete(DraftObject object) {
    if (object.given != null || spared.contains(object)) {
      return false;
    }
    for (LinkType link : object.type.links) {
      for (List<DraftObject> left = object.targets(link); !left.isEmpty(); ) {
        DraftObject target = left.get(left.size() - 1);
        if (link.isContainment()) {
          delete(target);
        } else {
          unlink(object, link, target);
        }
      }
    }
    for (DraftObject.Referrer referrer : object.referrers) {
      if (referrer.source().targets(referrer.link()).contains(object)) {
        unlink(referrer.source(), referrer.link(), object);
      }
    }
    setPresent(object, false);
    onUndo(() -> setPresent(object, true));
    if (object.container != null) {
      incomplete.add(object.container);
    }
    return true;
  }

  /** Whether a cross-reference may be added, by its types, its upper bounds and the ranks. */
  boolean mayLink(DraftObject source, LinkType link, DraftObject target) {
    LinkType opposite = link.opposite(target);
    if (source == parted && target == partedFrom
        || source == partedFrom && target == parted
        || !source.hasRoom(link)
        || !link.targets().contains(target.type)
        || !descends(source, link, target)
        || opposite != null && !(target.hasRoom(opposite) && descends(target, opposite, source))) {
      return false;
    }
    return opposite != null && target.count(opposite) < source.count(link)
        ? !target.targets(opposite).contains(source)
        : link.mayRepeat() || !source.targets(link).contains(target);
  }

  private static boolean descends(DraftObject source, LinkType link, DraftObject target) {
    for (int i = 0; i < link.acyclic().size(); i++) {
      ClassFeature acyclic = link.acyclic().get(i);
      if (acyclic.type().isSuperTypeOf(target.type.eClass)
          && source.rank(acyclic) <= target.rank(acyclic)) {
        return false;
      }
    }
    return true;
  }

  /** Adds the link if it may be added. */
  boolean link(DraftObject source, LinkType link, DraftObject target) {
    if (!mayLink(source, link, target)) {
      return false;
    }
    note(link);
    connect(source, link, target);
    onUndo(() -> disconnect(source, link, target));
    return true;
  }

  /** The same where either end may be null, or the source may lack the reference. */
  boolean link(DraftObject source, EReference reference, DraftObject target) {
    LinkType link = source == null ? null : source.type.linksByFeature.get(reference);
    return link != null
        && target != null
        && !source.deleted
        && !target.deleted
        && link(source, link, target);
  }

  /** Removes the link, unless it is given. */
  boolean unlink(DraftObject source, LinkType link, DraftObject target) {
    if (source.isGiven(link, target)) {
      return false;
    }
    note(link);
    disconnect(source, link, target);
    onUndo(() -> connect(source, link, target));
    incomplete.add(source);
    incomplete.add(target);
    return true;
  }

  /** The same, and no link between the two is added for the rest of the transaction. */
  boolean part(DraftObject source, LinkType link, DraftObject target) {
    parted = source;
    partedFrom = target;
    return unlink(source, link, target);
  }

  /** Adds a link without a check or a way back. */
  void connect(DraftObject source, LinkType link, DraftObject target) {
    LinkType opposite = link.opposite(target);
    source.add(link, target);
    if (opposite == null) {
      target.referrers.add(new DraftObject.Referrer(source, link));
    } else if (opposite != link || source != target) {
      target.add(opposite, source);
    }
  }

  /** Enters the link among those {@link #relinked}. */
  void note(LinkType link) {
    if (relinked.add(link.reference())) {
      onUndo(() -> relinked.remove(link.reference()));
    }
  }

  private void disconnect(DraftObject source, LinkType link, DraftObject target) {
    LinkType opposite = link.opposite(target);
    source.remove(link, target);
    if (opposite != null && (opposite != link || source != target)) {
      target.remove(opposite, source);
    }
  }

  /**
   * A random object of these classes that passes the test, or null. After some random probes it
   * looks at the newest, which are the likeliest to have room, up to {@code scanned} of them.
   */
  DraftObject find(TypeSet types, int scanned, Predicate<DraftObject> test) {
    List<DraftObject> pool = pools.get(types);
    if (pool == null) {
      pool = newPool(types);
      pools.put(types, pool);
    }
    for (int probe = 0; probe < PROBES && !pool.isEmpty(); probe++) {
      DraftObject object = pool.get(random.nextInt(pool.size()));
      if (!object.deleted && test.test(object)) {
        return object;
      }
    }
    for (int i = pool.size() - 1; i >= Math.max(0, pool.size() - scanned); i--) {
      if (!pool.get(i).deleted && test.test(pool.get(i))) {
        return pool.get(i);
      }
    }
    return null;
  }

  private List<DraftObject> newPool(TypeSet types) {
    List<DraftObject> pool = new ArrayList<>();
    for (DraftObject object : objects) {
      if (types.contains(object.type)) {
        pool.add(object);
      }
    }
    types.members.forEach(type -> poolsByType.get(type.index).add(pool));
    return pool;
  }
}
