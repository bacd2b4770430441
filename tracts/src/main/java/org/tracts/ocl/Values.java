package org.tracts.ocl;

import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.types.CollectionType;
import org.eclipse.ocl.util.Bag;
import org.eclipse.ocl.util.ObjectUtil;
import org.tracts.model.Model;

/**
 * OCL's values as Java holds them. They have no common type but {@code Object}: null, {@link
 * #INVALID}, a Boolean, number, string, enumeration literal, object, tuple or collection.
 */
public final class Values {
  public static final Object INVALID = Names.library().getInvalid();

  static final int MAX_SHOWN = 1_000;

  private Values() {}

  public static boolean isUndefined(Object value) {
    return value == null || value == INVALID;
  }

  /** An attribute's value in the one form that OCL has for it, so that equal means equal. */
  public static Object of(Object value) {
    return value instanceof Number number ? Numbers.of(number) : value;
  }

  /** OCL's {@code =} on values that are not invalid. */
  public static boolean equal(Object one, Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      return !Numbers.isNaN(first) && Numbers.compare(first, second) == 0;
    }
    return ObjectUtil.equal(one, other);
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
  static String text(Object value) {
    if (value instanceof Collection<?> collection) {
      Stream<String> elements = collection.stream().map(Values::text);
      return (isOrdered(kind(collection)) ? elements : elements.sorted())
          .collect(Collectors.joining(", ", kind(collection).getName() + "{", "}"));
    }
    if (value instanceof org.eclipse.ocl.util.Tuple<?, ?> tuple) {
      return tuple.getTupleType().oclProperties().stream()
          .map(part -> ((EStructuralFeature) part).getName())
          .sorted()
          .map(name -> name + " = " + text(tuple.getValue(name)))
          .collect(Collectors.joining(", ", "Tuple{", "}"));
    }
    if (value == INVALID) {
      return "invalid";
    }
    if (value instanceof ENamedElement element) {
      return element.getName();
    }
    if (value instanceof Date date) {
      return date.toInstant().toString();
    }
    if (value instanceof EObject object) {
      return Model.describe(object);
    }
    return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
  }

  /** Orders two numbers, or two values of one comparable class. */
  @SuppressWarnings("unchecked") // the classes are compared first
  public static int compare(Object one, Object other) {
    if (one instanceof Number first && other instanceof Number second) {
      return Numbers.compare(Numbers.of(first), Numbers.of(second));
    }
    if (!(one instanceof Comparable
        && (one.getClass().isInstance(other) || other.getClass().isInstance(one)))) {
      throw new EvaluationHaltedException("cannot order " + show(one) + " and " + show(other));
    }
    return ((Comparable<Object>) one).compareTo(other);
  }
}
