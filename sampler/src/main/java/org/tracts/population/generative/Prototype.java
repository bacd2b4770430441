package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;

/** An object of an example, for drawn objects to take after. It is fixed once learnt. */
final class Prototype {
  /** Where a link's target lies: so many containers up, and then down through these parts. */
  record Route(int up, List<Prototype> down, Prototype target) {
    boolean isLoop() {
      return up == 0 && down.isEmpty();
    }
  }

  /** The objects of all examples that are of one kind, in one feature of containers of one kind. */
  static final class Context {
    final List<Prototype> members = new ArrayList<>();

    /** In how many containers there is one. */
    int containers;

    /** Whether some container holds several. */
    boolean repeats;
  }

  final ObjectType type;
  final Prototype container;

  /** Null for a root. */
  final EReference containment;

  final List<Prototype> parts = new ArrayList<>(0);

  /** By attribute, the indexes of its values; null where the scope does not admit them. */
  final int[][] values;

  /** By cross-reference. */
  final Map<EReference, List<Route>> routes = new HashMap<>(0);

  /** By cross-reference, how many of its links lead out of its example, and so have no route. */
  final Map<EReference, Integer> outward = new HashMap<>(0);

  /** By cross-reference, how many objects point at it. */
  final Map<EReference, Integer> referrers = new HashMap<>(0);

  Context context;

  /** The members of its context in its own example. */
  List<Prototype> peers;

  /** What its type's library link points to outside the example, or null. */
  EObject libraryTarget;

  /** From 0 to 1, where it stands among its container's parts. */
  double position;

  /** Whether all containers of this kind have such a part, and this is the first. */
  boolean customary;

  Prototype(ObjectType type, Prototype container, EReference containment) {
    this.type = type;
    this.container = container;
    this.containment = containment;
    this.values = new int[type.attributes.size()][];
  }

  /** The index of its value of a single-valued attribute; -1 if the scope does not admit it. */
  int firstValue(ObjectType.Attribute attribute) {
    int[] own = values[attribute.index()];
    return own == null || own.length == 0 ? -1 : own[0];
  }

  int depth() {
    int depth = 0;
    for (Prototype above = container; above != null; above = above.container) {
      depth++;
    }
    return depth;
  }
}
