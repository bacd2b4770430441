package org.tracts.ocl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.impl.BasicEObjectImpl;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.types.AnyType;
import org.eclipse.ocl.types.CollectionType;
import org.eclipse.ocl.util.Bag;
import org.eclipse.ocl.util.CollectionUtil;
import org.eclipse.ocl.util.ObjectUtil;
import org.eclipse.ocl.util.Tuple;
import org.tracts.collect.ArraySet;
import org.tracts.model.JavaValues;
import org.tracts.model.Model;
import org.tracts.model.ModelObject;

/**
 * OCL's values as Java holds them. They have no common type but {@code Object}: null, {@link
 * #INVALID}, {@link #UNLIMITED}, a Boolean, number, string, enumeration literal, object, tuple or
 * collection.
 */
public final class OclValues {
  public static final Object INVALID = OclTypes.library().getInvalid();

  /** The {@code *} of UnlimitedNatural, whose other values are integers. */
  public static final Object UNLIMITED = Unlimited.VALUE;

  public static final int MAX_SHOWN = 1_000;

  private enum Unlimited {
    VALUE
  }

  /** Stands for a collection: the keys of its elements in order, or how often each occurs. */
  private record Key(CollectionKind kind, Object elements) {}

  /** Unlike Java's sets, two with another order differ, so that a Set can hold both. */
  private static final class OrderedSet extends ArraySet<Object> {

    OrderedSet(Collection<?> elements) {
      super(elements);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof OrderedSet set && new ArrayList<>(this).equals(new ArrayList<>(set));
    }

    @Override
    public int hashCode() {
      return new ArrayList<>(this).hashCode();
    }
  }

  private OclValues() {}

  public static boolean isUndefined(Object value) {
    return value == null || value == INVALID;
  }

  /** An attribute's value in the one form that OCL has for it, so that equal means equal. */
  public static Object of(Object value) {
    if (value instanceof String || value instanceof Integer || value instanceof BasicEObjectImpl) {
      return value;
    }
    return value instanceof Number number ? OclNumbers.of(number) : JavaValues.comparable(value);
  }

  /** OCL's {@code =} on values that are not invalid. */
  public static boolean equal(Object one, Object other) {
    if (one instanceof String || one instanceof ModelObject) {
      return one.equals(other);
    }
    if (one instanceof Number first && other instanceof Number second) {
      return !OclNumbers.isNaN(first) && OclNumbers.compare(first, second) == 0;
    }
    if (isOwnKey(one) || isOwnKey(other)) {
      return isOwnKey(one) && isOwnKey(other) && ObjectUtil.equal(one, other);
    }
    if (one instanceof Collection<?> first
        && other instanceof Collection<?> second
        && first.size() != second.size()) {
      return false;
    }
    return key(one).equals(key(other));
  }

  /** What is equal in Java for values that are equal in OCL, such as 1 and 1.0, at any depth. */
  public static Object key(Object value) {
    if (value instanceof Number number) {
      return OclNumbers.key(number);
    }
    if (isOwnKey(value)) {
      return value;
    }
    if (value instanceof Tuple<?, ?> tuple) {
      Map<String, Object> parts = parts(tuple);
      parts.replaceAll((name, part) -> key(part));
      return parts;
    }
    Collection<?> elements = (Collection<?>) value;
    if (isOrdered(kind(elements))) {
      return new Key(kind(elements), elements.stream().map(OclValues::key).toList());
    }
    Map<Object, Integer> counts = new HashMap<>();
    elements.forEach(element -> counts.merge(key(element), 1, Integer::sum));
    return new Key(kind(elements), counts);
  }

  public static boolean isOwnKey(Object value) {
    // The commonest come first, as a test for a class is far quicker than one for an interface.
    return value instanceof BasicEObjectImpl
        || value instanceof String
        || !(value instanceof Number || value instanceof Collection || value instanceof Tuple);
  }

  private static boolean areOwnKeys(Collection<?> elements) {
    for (Object element : elements) {
      if (!isOwnKey(element)) {
        return false;
      }
    }
    return true;
  }

  static SortedMap<String, Object> parts(Tuple<?, ?> tuple) {
    SortedMap<String, Object> parts = new TreeMap<>();
    for (Object part : tuple.getTupleType().oclProperties()) {
      String name = ((EStructuralFeature) part).getName();
      parts.put(name, tuple.getValue(name));
    }
    return parts;
  }

  /** A collection of the elements; of equal ones, a unique kind keeps the first. */
  public static Collection<Object> collection(CollectionKind kind, Collection<?> elements) {
    if (!isUnique(kind) || areOwnKeys(elements)) {
      return distinct(kind, elements);
    }
    Set<Object> seen = new HashSet<>();
    List<Object> first = new ArrayList<>();
    for (Object element : elements) {
      if (seen.add(key(element))) {
        first.add(element);
      }
    }
    return distinct(kind, first);
  }

  /** A collection of elements that are known to differ where the kind needs it. */
  public static Collection<Object> distinct(CollectionKind kind, Collection<?> elements) {
    return switch (kind) {
      case SET_LITERAL -> new ArraySet<>(elements);
      case ORDERED_SET_LITERAL -> new OrderedSet(elements);
      case BAG_LITERAL -> CollectionUtil.createNewBag(elements);
      default -> new ArrayList<>(elements);
    };
  }

  /** Whether {@code max} and {@code min} can order all values of the type that they are given. */
  public static boolean areRanked(EClassifier element) {
    return !(element instanceof AnyType);
  }

  public static Number integer(long value) {
    if (value == (int) value) {
      return (int) value;
    }
    return value;
  }

  /** The kind of collection that a type stands for, or null if it is none or any. */
  public static CollectionKind kind(EClassifier type) {
    return type instanceof CollectionType<?, ?> collection
            && collection.getKind() != CollectionKind.COLLECTION_LITERAL
        ? collection.getKind()
        : null;
  }

  public static CollectionKind kind(Collection<?> collection) {
    if (collection instanceof ArraySet) {
      return collection instanceof OrderedSet
          ? CollectionKind.ORDERED_SET_LITERAL
          : CollectionKind.SET_LITERAL;
    }
    if (collection instanceof ArrayList) {
      return CollectionKind.SEQUENCE_LITERAL;
    }
    if (collection instanceof Set) {
      return collection instanceof LinkedHashSet
          ? CollectionKind.ORDERED_SET_LITERAL
          : CollectionKind.SET_LITERAL;
    }
    return collection instanceof Bag ? CollectionKind.BAG_LITERAL : CollectionKind.SEQUENCE_LITERAL;
  }

  public static boolean isOrdered(CollectionKind kind) {
    return kind == CollectionKind.SEQUENCE_LITERAL || kind == CollectionKind.ORDERED_SET_LITERAL;
  }

  public static boolean isUnique(CollectionKind kind) {
    return kind == CollectionKind.SET_LITERAL || kind == CollectionKind.ORDERED_SET_LITERAL;
  }

  /** The value for a message: as {@link #text}, with only the size of a large collection. */
  public static String show(Object value) {
    return value instanceof Collection<?> collection && collection.size() > MAX_SHOWN
        ? kind(collection).getName() + "{" + collection.size() + " elements}"
        : text(value);
  }

  /** The value as OCL would write it, the same on every run. */
  public static String text(Object value) {
    if (value instanceof Collection<?> collection) {
      Stream<String> elements = collection.stream().map(OclValues::text);
      return (isOrdered(kind(collection)) ? elements : elements.sorted())
          .collect(Collectors.joining(", ", kind(collection).getName() + "{", "}"));
    }
    if (value instanceof Tuple<?, ?> tuple) {
      return parts(tuple).entrySet().stream()
          .map(part -> part.getKey() + " = " + text(part.getValue()))
          .collect(Collectors.joining(", ", "Tuple{", "}"));
    }
    if (value == INVALID || value == UNLIMITED) {
      return value == INVALID ? "invalid" : "*";
    }
    if (value instanceof ENamedElement element) {
      return element.getName();
    }
    // Those of java.sql have no instant.
    if (value instanceof Date date && value.getClass() == Date.class) {
      return date.toInstant().toString();
    }
    if (value instanceof EObject object) {
      return Model.describe(object);
    }
    return value instanceof String text
        ? "'" + text + "'"
        : String.valueOf(JavaValues.comparable(value));
  }

  /** Orders two numbers, or two values of one comparable class. */
  @SuppressWarnings("unchecked") // the classes are compared first
  public static int compare(Object one, Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      return OclNumbers.compare(OclNumbers.of(first), OclNumbers.of(second));
    }
    if (one == UNLIMITED || other == UNLIMITED) {
      return Boolean.compare(one == UNLIMITED, other == UNLIMITED);
    }
    if (!(one instanceof Comparable
        && (one.getClass().isInstance(other) || other.getClass().isInstance(one)))) {
      throw new EvaluationHaltedException("cannot order " + show(one) + " and " + show(other));
    }
    return ((Comparable<Object>) one).compareTo(other);
  }

  /** Whether the two are positions, counted from 1, and the first is not after the last. */
  public static boolean isSpan(Object first, Object last, int size) {
    return first instanceof Integer from
        && last instanceof Integer to
        && 1 <= from
        && from <= to
        && to <= size;
  }
}
