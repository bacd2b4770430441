package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.model.Features;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;

/**
 * A concrete class as the generator sees it. {@link TypeTable} fills it in, and then it is fixed.
 */
final class ObjectType {
  /** A stored attribute, with how many entries it may have and which values. */
  record Attribute(int index, EAttribute feature, Range entries, Domain domain) {
    /** The object's values as indexes into the domain; null if the scope does not admit them. */
    int[] indexesIn(EObject object) {
      List<?> values =
          feature.isMany()
              ? Features.values(object, feature)
              : Collections.singletonList(object.eGet(feature));
      int[] indexes = values.stream().mapToInt(domain::indexOf).toArray();
      return Arrays.stream(indexes).allMatch(i -> i >= 0)
              && (!feature.isMany() || entries.contains(indexes.length))
          ? indexes
          : null;
    }
  }

  final int index;
  final EClass eClass;
  final Range objects;

  /** How often it is drawn, relative to other classes. */
  final double share;

  final List<Attribute> attributes = new ArrayList<>();
  final List<LinkType> links = new ArrayList<>();
  final Map<EStructuralFeature, LinkType> linksByFeature = new HashMap<>();
  final Map<EStructuralFeature, Attribute> attributesByFeature = new HashMap<>();
  final List<LinkType> mandatoryParts = new ArrayList<>();
  final List<LinkType> mandatoryTargets = new ArrayList<>();

  /** The bounds on abstract classes, and on roots, that count it. */
  final List<TypeTable.Bound> sums = new ArrayList<>();

  final List<TypeTable.Bound> rootBounds = new ArrayList<>();

  /** The classes that can contain it, and by which containments. */
  final Map<ObjectType, List<LinkType>> containments = new LinkedHashMap<>();

  TypeSet containers;

  /** The set of this class alone. */
  TypeSet alone;

  boolean mayBeRoot;

  /**
   * The reference, if any, that may point to one of the {@link #library} and not into the model.
   */
  LinkType libraryLink;

  List<EObject> library = List.of();

  /** The fewest objects in its subtree, and the fewest containers above it. */
  long cost = Integer.MAX_VALUE;

  int rootDistance = Integer.MAX_VALUE;

  ObjectType(int index, EClass eClass, Range objects, double share) {
    this.index = index;
    this.eClass = eClass;
    this.objects = objects;
    this.share = share;
  }
}
