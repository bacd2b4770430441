package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.judge.StoredValues;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.model.Submodel;
import org.tracts.model.XmiLiterals;
import org.tracts.scope.Domain;
import org.tracts.scope.Range;

/** Draws the attributes of a draft's objects, as indexes into their domains. */
final class ValueDrawer {
  private static final int[] NONE = {};
  private static final int TRIES = 40;

  record Change(DraftObject object, ObjectType.Attribute attribute) {}

  /** The values that were drawn again, until someone clears this. */
  final List<Change> changes = new ArrayList<>();

  private final ExampleFollower examples;
  private final RandomGenerator random;

  ValueDrawer(ExampleFollower examples, RandomGenerator random) {
    this.examples = examples;
    this.random = random;
  }

  /** Fills in the attributes that have no values yet. */
  void draw(DraftObject object) {
    for (ObjectType.Attribute attribute : object.type.attributes) {
      if (object.values[attribute.index()] == null) {
        int[] learnt = examples.values(object, attribute);
        object.values[attribute.index()] = learnt != null ? learnt : fresh(attribute);
      }
    }
  }

  private int[] fresh(ObjectType.Attribute attribute) {
    Range entries = attribute.entries();
    return fresh(
        attribute,
        attribute.feature().isMany() ? random.nextInt(entries.min(), entries.max() + 1) : 1);
  }

  private int[] fresh(ObjectType.Attribute attribute, int length) {
    Domain domain = attribute.domain();
    if (domain.size() == 0) {
      return NONE;
    }
    if (length == 1) {
      return new int[] {domain.draw(random)};
    }
    IntStream drawn = IntStream.generate(() -> domain.draw(random)).limit((long) TRIES * length);
    return (attribute.feature().isUnique() ? drawn.distinct() : drawn).limit(length).toArray();
  }

  /** Draws an attribute again. False if {@code scope.given} sets it. */
  boolean redraw(DraftObject object, ObjectType.Attribute attribute) {
    return set(object, attribute, fresh(attribute));
  }

  /** Draws a list again, with more or fewer values as far as its bounds allow. */
  boolean resize(DraftObject object, ObjectType.Attribute attribute, int change) {
    Range entries = attribute.entries();
    long length = (long) object.values[attribute.index()].length + change;
    if (!attribute.feature().isMany()) {
      return change < 0 && assign(object, attribute, null) || redraw(object, attribute);
    }
    return set(
        object,
        attribute,
        fresh(attribute, (int) Math.max(entries.min(), Math.min(length, entries.max()))));
  }

  /** Gives an attribute, or one entry of a list, this value of OCL. False if it cannot have it. */
  boolean assign(DraftObject object, ObjectType.Attribute attribute, Object value) {
    int index = attribute.domain().indexOf(StoredValues.typed(attribute.feature(), value));
    int[] old = object.values[attribute.index()];
    int[] values = Arrays.copyOf(old, old.length);
    if (index < 0 || values.length == 0 || ArrayUtils.contains(values, index)) {
      return false;
    }
    values[random.nextInt(values.length)] = index;
    return set(object, attribute, values);
  }

  private boolean set(DraftObject object, ObjectType.Attribute attribute, int[] values) {
    if (object.isGiven(attribute)) {
      return false;
    }
    object.values[attribute.index()] = values;
    changes.add(new Change(object, attribute));
    return true;
  }

  /**
   * Gives different names to the parts of one container, as Ecore and UML mostly ask, and often to
   * all the objects, so that inherited parts differ too. Learnt names stay.
   */
  void separateNames(List<DraftObject> objects) {
    boolean all = random.nextBoolean();
    objects.stream()
        .filter(object -> !object.deleted && object.prototype == null && object.container != null)
        .collect(
            Collectors.groupingBy(
                object -> all ? objects.get(0) : object.container,
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(
            group ->
                separate(
                    group,
                    object ->
                        Stream.ofNullable(object.type.eClass.getEStructuralFeature("name"))
                            .toList(),
                    true));
  }

  /** Gives different values to what EMF's validator wants to differ: IDs, and keys in a list. */
  void separateKeys(List<DraftObject> objects) {
    Lists.groupBy(
            Lists.filter(objects, object -> object.type.eClass.getEIDAttribute() != null),
            object -> Optional.ofNullable(Submodel.of(object.type.eClass)))
        .values()
        .forEach(
            model ->
                separate(model, object -> List.of(object.type.eClass.getEIDAttribute()), true));
    for (DraftObject owner : objects) {
      for (LinkType link : owner.type.links) {
        if (owner.targets(link).size() > 1) {
          List<EStructuralFeature> keys = Features.keys(link.reference());
          if (!keys.isEmpty()) {
            separate(owner.targets(link), object -> keys, false);
          }
        }
      }
    }
  }

  /**
   * Draws the keys of each object again that has those of another.
   *
   * @param ids whether values are compared as text, and an object may have none
   * @return the objects for which no free value was found
   */
  List<DraftObject> separate(
      List<DraftObject> objects,
      Function<DraftObject, List<EStructuralFeature>> keys,
      boolean ids) {
    Set<List<Object>> taken = new HashSet<>();
    Predicate<DraftObject> takes =
        object -> {
          List<Object> key = key(object, keys.apply(object), ids);
          return ids && key.isEmpty() || taken.add(key);
        };
    List<DraftObject> givenFirst =
        Lists.concat(
            Lists.filter(objects, object -> object.given != null),
            Lists.filter(objects, object -> object.given == null));
    List<DraftObject> repeated = Lists.filter(givenFirst, takes.negate());
    List<DraftObject> stuck = new ArrayList<>();
    for (DraftObject object : repeated) {
      boolean free = false;
      for (int i = 0; i < TRIES && !free; i++) {
        attributes(object, keys.apply(object)).forEach(attribute -> redraw(object, attribute));
        free = takes.test(object);
      }
      if (!free) {
        stuck.add(object);
      }
    }
    return stuck;
  }

  private static List<ObjectType.Attribute> attributes(
      DraftObject object, List<EStructuralFeature> keys) {
    return Lists.filter(Lists.map(keys, object.type.attributesByFeature::get), Objects::nonNull);
  }

  private static List<Object> key(DraftObject object, List<EStructuralFeature> keys, boolean ids) {
    List<Object> key = new ArrayList<>(1);
    for (int i = 0; i < keys.size(); i++) {
      ObjectType.Attribute attribute = object.type.attributesByFeature.get(keys.get(i));
      for (int index : attribute == null ? NONE : object.values[attribute.index()]) {
        Object value = object.value(attribute, index);
        if (!ids) {
          key.add(JavaValues.key(value));
        } else if (DraftObject.shows(attribute, index)) {
          key.add(XmiLiterals.write(attribute.feature().getEAttributeType(), value));
        }
      }
    }
    return key;
  }
}
