package org.tracts.encoding;

import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.Gates;

/**
 * The value of an OCL expression on every model at once. At most one of the three flags is set, and
 * the shape means something only where none is. Two symbols are equal only if they are the same.
 *
 * <p>{@code unknown} is set on the models where the encoding cannot tell the value. It spreads as
 * in Kleene's logic, and a constraint that is unknown on a model is left to the judge; so no
 * constraint is dropped, and what the solver proves impossible is impossible.
 */
final class SymbolicValue {
  static final SymbolicValue NULL =
      new SymbolicValue(Gates.FALSE, Gates.FALSE, Gates.TRUE, Shape.NONE);
  static final SymbolicValue INVALID =
      new SymbolicValue(Gates.TRUE, Gates.FALSE, Gates.FALSE, Shape.NONE);
  static final SymbolicValue UNKNOWN =
      new SymbolicValue(Gates.FALSE, Gates.TRUE, Gates.FALSE, Shape.NONE);

  final BooleanValue invalid;
  final BooleanValue unknown;
  final BooleanValue isNull;
  final Shape shape;

  SymbolicValue(BooleanValue invalid, BooleanValue unknown, BooleanValue isNull, Shape shape) {
    this.invalid = invalid;
    this.unknown = unknown;
    this.isNull = isNull;
    this.shape = shape;
  }

  static SymbolicValue of(Shape shape) {
    return orNull(Gates.FALSE, shape);
  }

  static SymbolicValue orNull(BooleanValue isNull, Shape shape) {
    return new SymbolicValue(Gates.FALSE, Gates.FALSE, isNull, shape);
  }

  boolean isAlwaysDefined() {
    return invalid == Gates.FALSE && unknown == Gates.FALSE && isNull == Gates.FALSE;
  }
}
