package org.tracts.encoding;

import java.util.List;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.Gates;
import org.tracts.encoding.Shape.Item;
import org.tracts.encoding.Shape.Truth;
import org.tracts.ocl.Operation;

/** OCL's Boolean operators, and the way in which null, invalid and unknown spread. */
record LogicEncoder(Gates gates) {

  static SymbolicValue of(Gates gates, BooleanValue holds) {
    return SymbolicValue.of(new Truth(holds, gates.not(holds), holds, gates.not(holds)));
  }

  SymbolicValue of(BooleanValue holds) {
    return of(gates, holds);
  }

  BooleanValue undefined(SymbolicValue value) {
    return gates.or(value.invalid, value.isNull);
  }

  BooleanValue defined(SymbolicValue value) {
    return gates.not(gates.or(undefined(value), value.unknown));
  }

  Truth truth(SymbolicValue value) {
    if (value.shape instanceof Truth truth) {
      return truth;
    }
    if (value.shape != Shape.NONE) {
      throw new UnencodableException("it mixes Booleans with other values");
    }
    return new Truth(Gates.FALSE, Gates.FALSE, value.unknown, value.unknown);
  }

  /**
   * The value, except that it is invalid where the first bit is set, else unknown by the second.
   */
  SymbolicValue unless(BooleanValue invalid, BooleanValue unknown, SymbolicValue value) {
    if (invalid == Gates.FALSE && unknown == Gates.FALSE) {
      return value;
    }
    BooleanValue unspecified = gates.andNot(unknown, invalid);
    BooleanValue kept = gates.not(gates.or(invalid, unknown));
    Shape shape = value.shape;
    if (shape instanceof Truth truth) {
      shape =
          new Truth(
              gates.and(kept, truth.yes()),
              gates.and(kept, truth.no()),
              gates.andNot(gates.or(unknown, truth.maybeYes()), invalid),
              gates.andNot(gates.or(unknown, truth.maybeNo()), invalid));
    }
    return new SymbolicValue(
        gates.or(invalid, gates.and(kept, value.invalid)),
        gates.or(unspecified, gates.and(kept, value.unknown)),
        gates.and(kept, value.isNull),
        shape);
  }

  /** The result of an operation that is invalid if any of the operands is null or invalid. */
  SymbolicValue strict(SymbolicValue result, SymbolicValue... operands) {
    return unless(
        gates.any(List.of(operands), this::undefined),
        gates.any(List.of(operands), v -> v.unknown),
        result);
  }

  /** The result of an operation that takes null for these operands, and not invalid. */
  SymbolicValue lenient(SymbolicValue result, SymbolicValue... operands) {
    return unless(
        gates.any(List.of(operands), v -> v.invalid),
        gates.any(List.of(operands), v -> v.unknown),
        result);
  }

  /** The result of an operation of the library, given what it is on operands that it takes. */
  SymbolicValue guarded(Operation operation, SymbolicValue result, List<SymbolicValue> operands) {
    return unless(
        gates.any(
            CollectionSymbols.indexes(operands),
            i -> operation.takesNull(i) ? operands.get(i).invalid : undefined(operands.get(i))),
        gates.any(operands, operand -> operand.unknown),
        result);
  }

  SymbolicValue nullIfInvalid(SymbolicValue value) {
    if (value.invalid == Gates.FALSE || value.invalid == Gates.TRUE) {
      return value.invalid == Gates.TRUE ? SymbolicValue.NULL : value;
    }
    return new SymbolicValue(Gates.FALSE, value.unknown, undefined(value), value.shape);
  }

  SymbolicValue falseIfUndefined(SymbolicValue value) {
    Truth truth = truth(value);
    BooleanValue undefined = undefined(value);
    return value.isAlwaysDefined()
        ? value
        : new SymbolicValue(
            Gates.FALSE,
            value.unknown,
            Gates.FALSE,
            new Truth(
                truth.yes(),
                gates.or(truth.no(), undefined),
                truth.maybeYes(),
                gates.or(truth.maybeNo(), gates.or(undefined, value.unknown))));
  }

  SymbolicValue not(SymbolicValue value) {
    Truth truth = truth(value);
    return new SymbolicValue(
        value.invalid,
        value.unknown,
        value.isNull,
        new Truth(truth.no(), truth.yes(), truth.maybeNo(), truth.maybeYes()));
  }

  /**
   * False if any operand that is present is false, whatever the others are. Else invalid goes
   * before null.
   */
  SymbolicValue all(List<Item> operands) {
    BooleanValue yes = Item.every(gates, operands, value -> truth(value).yes());
    if (operands.stream().allMatch(item -> item.value().isAlwaysDefined())) {
      return of(yes);
    }
    BooleanValue no = Item.some(gates, operands, value -> truth(value).no());
    BooleanValue unknown = gates.andNot(Item.some(gates, operands, value -> value.unknown), no);
    BooleanValue invalid = Item.some(gates, operands, value -> value.invalid);
    BooleanValue isNull = Item.some(gates, operands, value -> value.isNull);
    BooleanValue settled = gates.or(no, unknown);
    return new SymbolicValue(
        gates.andNot(invalid, settled),
        unknown,
        gates.andNot(isNull, gates.or(settled, invalid)),
        new Truth(
            yes,
            no,
            Item.every(gates, operands, value -> truth(value).maybeYes()),
            Item.some(gates, operands, value -> truth(value).maybeNo())));
  }

  SymbolicValue any(List<Item> operands) {
    return not(
        all(operands.stream().map(item -> new Item(item.present(), not(item.value()))).toList()));
  }

  SymbolicValue and(SymbolicValue one, SymbolicValue other) {
    return all(List.of(new Item(Gates.TRUE, one), new Item(Gates.TRUE, other)));
  }

  SymbolicValue or(SymbolicValue one, SymbolicValue other) {
    return not(and(not(one), not(other)));
  }

  SymbolicValue xor(SymbolicValue one, SymbolicValue other) {
    BooleanValue isNull = gates.or(one.isNull, other.isNull);
    BooleanValue differ = gates.differ(truth(one).yes(), truth(other).yes());
    BooleanValue yes = gates.andNot(differ, isNull);
    BooleanValue no = gates.not(gates.or(differ, isNull));
    return lenient(SymbolicValue.orNull(isNull, new Truth(yes, no, yes, no)), one, other);
  }
}
