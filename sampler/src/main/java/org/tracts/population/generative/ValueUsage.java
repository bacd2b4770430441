package org.tracts.population.generative;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.collect.Lists;
import org.tracts.scope.Scope;

/**
 * How the examples use one attribute on one class.
 *
 * @param distinct whether objects in one container hardly ever share a value
 * @param listed the chance of a value that the scope lists beside the examples', if each example
 *     had each of them once more. It is 0 for a tag, since its object's parts would not fit
 *     another.
 */
record ValueUsage(Reuse reuse, boolean distinct, double listed) {
  /** An attribute is categorical if it has at most this many values for each use. */
  private static final double CATEGORICAL = 0.6;

  /** Nor may it have more than this times the root of its uses, as free text in a corpus does. */
  private static final double VOCABULARY = 4;

  private static final double NEARLY_UNIQUE = 0.9;

  /** A few faulty examples among many are no licence to repeat a value. */
  private static final double NEARLY_ALL = 0.98;

  /** With fewer uses on a class, those on all classes decide. */
  private static final int FEW = 8;

  /** How an attribute's values are taken from the examples. */
  enum Reuse {
    /** It is part of the object's kind. */
    KIND,
    /** From any object of the same context. */
    CONTEXT,
    /** The same, or now and then a recombined one. */
    RECOMBINED,
    /** The tract gives its values. */
    NEVER
  }

  /** The texts and literals that one attribute has. */
  private static final class Tally {
    private record Sibling(Prototype container, Object value) {}

    private final Set<Object> values = new HashSet<>();
    private final Set<Sibling> siblings = new HashSet<>();
    private int uses;
    private int nested;

    /** Whether it is on some object and on its container too, as the name of an XML node is. */
    private boolean recursive;

    void add(Prototype prototype, EAttribute attribute, Object value) {
      uses++;
      recursive |=
          prototype.container != null
              && prototype.container.type.attributesByFeature.containsKey(attribute);
      values.add(value);
      if (prototype.container != null && value instanceof String) {
        nested++;
        siblings.add(new Sibling(prototype.container, value));
      }
    }

    boolean isCategorical() {
      return ValueUsage.isCategorical(values.size(), uses);
    }

    boolean isNearlyUnique() {
      return uses > 1 && values.size() >= NEARLY_UNIQUE * uses;
    }
  }

  static boolean isCategorical(int values, int uses) {
    return uses > 0 && values <= Math.min(CATEGORICAL * uses, VOCABULARY * Math.sqrt(uses));
  }

  /** By the index of the class, and then of the attribute. */
  static ValueUsage[][] of(TypeTable table, List<Prototype> prototypes) {
    Map<EAttribute, Tally> overall = new HashMap<>();
    Map<ObjectType, List<Prototype>> byType = Lists.groupBy(prototypes, each -> each.type);
    Tally[][] own = new Tally[table.types.size()][];
    for (ObjectType type : table.types) {
      own[type.index] = new Tally[type.attributes.size()];
      for (ObjectType.Attribute attribute : type.attributes) {
        Tally tally = new Tally();
        own[type.index][attribute.index()] = tally;
        Tally all = overall.computeIfAbsent(attribute.feature(), key -> new Tally());
        for (Prototype prototype : byType.getOrDefault(type, List.of())) {
          int[] indexes = prototype.values[attribute.index()];
          Object value =
              indexes == null || attribute.feature().isMany()
                  ? null
                  : attribute.domain().value(indexes[0]);
          if (value instanceof String || value instanceof Enumerator) {
            tally.add(prototype, attribute.feature(), value);
            all.add(prototype, attribute.feature(), value);
          }
        }
      }
    }
    ValueUsage[][] usages = new ValueUsage[own.length][];
    for (ObjectType type : table.types) {
      usages[type.index] =
          type.attributes.stream()
              .map(
                  each ->
                      table.scope.declared().learns(type.eClass, each.feature())
                          ? of(
                              own[type.index][each.index()],
                              overall.get(each.feature()),
                              listed(table.scope, type, each, byType))
                          : new ValueUsage(Reuse.NEVER, false, 0))
              .toArray(ValueUsage[]::new);
    }
    return usages;
  }

  private static double listed(
      Scope scope,
      ObjectType type,
      ObjectType.Attribute attribute,
      Map<ObjectType, List<Prototype>> byType) {
    EAttribute feature = attribute.feature();
    Optional<String> key = scope.valuesKey(type.eClass, feature);
    if (key.isEmpty()) {
      return 0;
    }
    int uses =
        byType.keySet().stream()
            .filter(
                other ->
                    other.attributesByFeature.containsKey(feature)
                        && scope.valuesKey(other.eClass, feature).equals(key))
            .mapToInt(other -> byType.get(other).size())
            .sum();
    double more = (double) attribute.domain().unlearnt() * scope.examples().all().size();
    return more / Math.max(1, more + uses);
  }

  private static ValueUsage of(Tally own, Tally overall, double listed) {
    if ((own.uses < FEW ? overall : own).isCategorical()) {
      return new ValueUsage(Reuse.KIND, false, overall.recursive ? 0 : listed);
    }
    return new ValueUsage(
        overall.isNearlyUnique() ? Reuse.RECOMBINED : Reuse.CONTEXT,
        own.nested > 1 && own.siblings.size() >= NEARLY_ALL * own.nested,
        listed);
  }
}
