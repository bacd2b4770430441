package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Features;
import org.tracts.scope.ClassFeature;

/** An object of a {@link DraftModel}, which alone changes its links. */
final class DraftObject {
  /** A one-way link to this object. */
  record Referrer(DraftObject source, LinkType link) {}

  final ObjectType type;

  /** Both are null for a root. */
  final DraftObject container;

  final LinkType containment;
  final int depth;

  /** Random bits, from which it gets its rank in each acyclic reference. */
  long salt;

  /**
   * For each attribute the indexes of its values in the domain; null until they are drawn. The
   * complement of an index stands for a value in {@link #others}. An array is replaced, and never
   * changed.
   */
  final int[][] values;

  /** May also hold links that are gone, since finding one among many would take too long. */
  final List<Referrer> referrers = new ArrayList<>(0);

  /** Null where a link has never had a target. */
  private final TargetList[] links;

  /** Objects in one list are sorted by this. */
  double position;

  /** The object of an example that it takes after, or null. */
  Prototype prototype;

  /** The object of {@code scope.given} that it stands for, or null. */
  EObject given;

  /** What its type's library link points to while it has no target in the model, or null. */
  EObject libraryTarget;

  /** The values that were set and not drawn, which need not be in the domain. */
  private List<Object> others = List.of();

  /** Whether it is the copy of another, and so has its links. */
  boolean pasted;

  boolean deleted;

  /** Its place in the {@link BuiltModel} that was made last. */
  int builtAt;

  /** How often it broke a constraint, or was changed for one's sake. */
  int strikes;

  DraftObject(
      ObjectType type, DraftObject container, LinkType containment, RandomGenerator random) {
    this.type = type;
    this.container = container;
    this.containment = containment;
    this.depth = container == null ? 0 : container.depth + 1;
    this.salt = random.nextLong();
    this.position = random.nextDouble();
    this.values = new int[type.attributes.size()][];
    this.links = new TargetList[type.links.size()];
  }

  private DraftObject(ObjectType type) {
    this.type = type;
    container = null;
    containment = null;
    depth = 0;
    values = new int[type.attributes.size()][];
    links = new TargetList[0];
  }

  /** What it holds now, apart from its links, as an object of no draft. */
  DraftObject content() {
    DraftObject content = new DraftObject(type);
    content.adopt(this);
    content.given = given;
    content.salt = salt;
    return content;
  }

  /** Takes the place in its list and the values of another, as far as its class has them. */
  void adopt(DraftObject other) {
    pasted = true;
    position = other.position;
    if (type == other.type) {
      System.arraycopy(other.values, 0, values, 0, values.length);
      others = other.others;
      libraryTarget = other.libraryTarget;
      return;
    }
    for (ObjectType.Attribute attribute : type.attributes) {
      ObjectType.Attribute shared = other.type.attributesByFeature.get(attribute.feature());
      if (shared != null && !Features.isGeneric(attribute.feature())) {
        setValues(attribute, other.values(shared));
      }
    }
  }

  Object value(ObjectType.Attribute attribute, int index) {
    return index < 0 ? others.get(~index) : attribute.domain().value(index);
  }

  /** Whether a file shows the value with this index. */
  static boolean shows(ObjectType.Attribute attribute, int index) {
    return index < 0 || !attribute.domain().isBlank(index);
  }

  /** Those that a file shows. */
  List<Object> values(ObjectType.Attribute attribute) {
    List<Object> shown = new ArrayList<>(1);
    for (int index : values[attribute.index()]) {
      if (shows(attribute, index)) {
        shown.add(value(attribute, index));
      }
    }
    return shown;
  }

  /** With none, the attribute is not set. */
  void setValues(ObjectType.Attribute attribute, List<Object> all) {
    others = new ArrayList<>(others);
    int[] indexes = new int[all.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = attribute.domain().indexOf(all.get(i));
      if (indexes[i] < 0 || attribute.domain().mayBeUnset()) {
        indexes[i] = ~others.size();
        others.add(all.get(i));
      }
    }
    values[attribute.index()] = indexes;
  }

  /** Whether {@code scope.given} sets the attribute, which must then stay. */
  boolean isGiven(ObjectType.Attribute attribute) {
    return given != null && given.eIsSet(attribute.feature());
  }

  /** This object and all below it, with the objects of each subtree together. */
  List<DraftObject> subtree() {
    List<DraftObject> subtree = new ArrayList<>(List.of(this));
    for (LinkType link : type.links) {
      if (link.isContainment()) {
        targets(link).forEach(part -> subtree.addAll(part.subtree()));
      }
    }
    return subtree;
  }

  List<DraftObject> targets(LinkType link) {
    TargetList targets = links[link.index()];
    return targets == null ? List.of() : targets;
  }

  boolean hasRoom(LinkType link) {
    return count(link) < link.entries().max();
  }

  boolean needs(LinkType link) {
    return count(link) < link.entries().min();
  }

  int count(LinkType link) {
    TargetList targets = links[link.index()];
    return targets == null ? 0 : targets.size();
  }

  void add(LinkType link, DraftObject target) {
    if (links[link.index()] == null) {
      links[link.index()] = new TargetList();
    }
    links[link.index()].append(target);
  }

  void remove(LinkType link, DraftObject target) {
    links[link.index()].delete(target);
  }

  /** Whether its subtree has more objects than this, without counting them all. */
  boolean holdsMoreThan(int most) {
    List<DraftObject> subtree = new ArrayList<>(List.of(this));
    for (int i = 0; i < subtree.size() && subtree.size() <= most; i++) {
      for (LinkType link : subtree.get(i).type.links) {
        if (link.isContainment()) {
          List<DraftObject> parts = subtree.get(i).targets(link);
          subtree.addAll(parts.size() > most ? parts.subList(0, most) : parts);
        }
      }
    }
    return subtree.size() > most;
  }

  /** Whether {@code scope.given} has this link, which must then stay. */
  boolean isGiven(LinkType link, DraftObject target) {
    return given != null
        && target.given != null
        && Features.values(given, link.reference()).contains(target.given);
  }

  /** Links of an acyclic reference go from a higher rank to a lower one. */
  long rank(ClassFeature acyclic) {
    return given != null
        ? Long.MIN_VALUE
        : new SplittableRandom(salt + acyclic.feature().getName().hashCode()).nextLong();
  }
}
