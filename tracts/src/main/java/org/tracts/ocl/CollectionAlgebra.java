package org.tracts.ocl;

import org.eclipse.ocl.expressions.CollectionKind;

/**
 * What the operations mean that make one collection of two, in terms of four simple ones. The judge
 * has those for values, and the encoder for circuits.
 *
 * @param <C> a collection
 */
public interface CollectionAlgebra<C> {
  CollectionKind kindOf(C collection);

  /** The same elements as another kind; of equal ones, a unique kind keeps the first. */
  C as(CollectionKind kind, C collection);

  /** All of one and then all of the other. For a unique kind, no two of them may be equal. */
  C join(CollectionKind kind, C first, C second);

  /** The elements that equal none of the others. */
  C without(C collection, C others);

  /** Of equal elements, as many as the others have too. */
  C shared(C collection, C others);

  /** An operation that takes one element is given the sequence of just that. */
  default C combine(Operation operation, C source, C other) {
    CollectionKind kind = kind(operation, kindOf(source), kindOf(other));
    boolean unique = OclValues.isUnique(kind);
    return switch (operation) {
      case INCLUDING, INCLUDING_ALL, USE_APPEND, USE_UNION, CONCATENATION ->
          join(kind, source, unique ? without(as(kind, other), source) : other);
      case USE_PREPEND -> join(kind, unique ? without(other, source) : other, source);
      case APPEND, APPEND_ALL ->
          join(kind, unique ? without(source, other) : source, as(kind, other));
      case PREPEND, PREPEND_ALL ->
          join(kind, as(kind, other), unique ? without(source, other) : source);
      case EXCLUDING, EXCLUDING_ALL, DIFFERENCE -> without(source, other);
      case SYMMETRIC_DIFFERENCE -> join(kind, without(source, other), without(other, source));
      case UNION -> as(kind, join(CollectionKind.BAG_LITERAL, source, other));
      case INTERSECTION -> as(kind, shared(source, other));
      default -> throw new IllegalArgumentException(operation + " combines nothing");
    };
  }

  /** The kind of collection that {@link #combine} gives. */
  static CollectionKind kind(Operation operation, CollectionKind source, CollectionKind other) {
    return switch (operation) {
      case UNION -> unordered(OclValues.isUnique(source) && OclValues.isUnique(other));
      case INTERSECTION -> unordered(OclValues.isUnique(source) || OclValues.isUnique(other));
      case SYMMETRIC_DIFFERENCE -> CollectionKind.SET_LITERAL;
      default -> source;
    };
  }

  /** The kind of collection that an iterator gives, if it gives one. */
  static CollectionKind kind(String iterator, CollectionKind source) {
    return switch (iterator) {
      case "collect", "collectNested" -> CollectionKind.getKind(OclValues.isOrdered(source), false);
      case "closure" -> CollectionKind.getKind(OclValues.isOrdered(source), true);
      case "sortedBy" -> CollectionKind.getKind(true, OclValues.isUnique(source));
      default -> source;
    };
  }

  /** The kind that a conversion such as {@code asSet} gives. */
  static CollectionKind target(Operation conversion) {
    return CollectionKind.getKind(
        conversion == Operation.AS_SEQUENCE || conversion == Operation.AS_ORDERED_SET,
        conversion == Operation.AS_SET || conversion == Operation.AS_ORDERED_SET);
  }

  private static CollectionKind unordered(boolean unique) {
    return CollectionKind.getKind(false, unique);
  }
}
