package org.tracts.encoder;

import java.util.List;
import kodkod.engine.bool.BooleanValue;
import org.tracts.circuit.Gates;
import org.tracts.encoder.Shape.Truth;
import org.tracts.ocl.Operation;

/** OCL's Boolean operators, and the way in which null, invalid and unknown spread. */
final class Logic {
  private final Gates gates;

  Logic(Gates gates) {
    this.gates = gates;
  }

  static Sym of(Gates gates, BooleanValue holds) {
    return Sym.of(new Truth(holds, gates.not(holds), holds, gates.not(holds)));
  }

  Sym of(BooleanValue holds) {
    return of(gates, holds);
  }

  BooleanValue undefined(Sym value) {
    return gates.or(value.invalid, value.isNull);
  }

  BooleanValue defined(Sym value) {
    return gates.not(gates.or(undefined(value), value.unknown));
  }

  Truth truth(Sym value) {
    if (value.shape instanceof Truth truth) {
      return truth;
    }
    if (value.shape != Shape.NONE) {
      throw new Unencodable("it mixes Booleans with other values");
    }
    return new Truth(Gates.FALSE, Gates.FALSE, value.unknown, value.unknown);
  }

  /**
   * The value, except that it is invalid where the first bit is set, else unknown by the second.
   */
  Sym unless(BooleanValue invalid, BooleanValue unknown, Sym value) {
    if (invalid == Gates.FALSE && unknown == Gates.FALSE) {
      return value;
    }
    BooleanValue vague = gates.andNot(unknown, invalid);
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
    return new Sym(
        gates.or(invalid, gates.and(kept, value.invalid)),
        gates.or(vague, gates.and(kept, value.unknown)),
        gates.and(kept, value.isNull),
        shape);
  }

  /** The result of an operation that is invalid if any of the operands is null or invalid. */
  Sym strict(Sym result, Sym... operands) {
    return unless(
        gates.any(List.of(operands), this::undefined),
        gates.any(List.of(operands), v -> v.unknown),
        result);
  }

  /** The result of an operation that takes null for these operands, and not invalid. */
  Sym lenient(Sym result, Sym... operands) {
    return unless(
        gates.any(List.of(operands), v -> v.invalid),
        gates.any(List.of(operands), v -> v.unknown),
        result);
  }

  /** The result of an operation of the library, given what it is on operands that it takes. */
  Sym guarded(Operation operation, Sym result, List<Sym> operands) {
    return unless(
        gates.any(
            Bags.indexes(operands),
            i -> operation.takesNull(i) ? operands.get(i).invalid : undefined(operands.get(i))),
        gates.any(operands, operand -> operand.unknown),
        result);
  }

  Sym nullIfInvalid(Sym value) {
    if (value.invalid == Gates.FALSE || value.invalid == Gates.TRUE) {
      return value.invalid == Gates.TRUE ? Sym.NULL : value;
    }
    return new Sym(Gates.FALSE, value.unknown, undefined(value), value.shape);
  }

  Sym falseIfUndefined(Sym value) {
    Truth truth = truth(value);
    BooleanValue undefined = undefined(value);
    return value.isAlwaysDefined()
        ? value
        : new Sym(
            Gates.FALSE,
            value.unknown,
            Gates.FALSE,
            new Truth(
                truth.yes(),
                gates.or(truth.no(), undefined),
                truth.maybeYes(),
                gates.or(truth.maybeNo(), gates.or(undefined, value.unknown))));
  }

  Sym not(Sym value) {
    Truth truth = truth(value);
    return new Sym(
        value.invalid,
        value.unknown,
        value.isNull,
        new Truth(truth.no(), truth.yes(), truth.maybeNo(), truth.maybeYes()));
  }

  /**
   * False if any operand that is present is false, whatever the others are. Else invalid goes
   * before null.
   */
  Sym all(List<Shape.Item> operands) {
    if (operands.stream().allMatch(item -> item.value().isAlwaysDefined())) {
      return of(
          gates.all(operands, item -> gates.implies(item.present(), truth(item.value()).yes())));
    }
    BooleanValue yes =
        gates.all(operands, item -> gates.implies(item.present(), truth(item.value()).yes()));
    BooleanValue no =
        gates.any(operands, item -> gates.and(item.present(), truth(item.value()).no()));
    BooleanValue unknown =
        gates.andNot(
            gates.any(operands, item -> gates.and(item.present(), item.value().unknown)), no);
    BooleanValue invalid =
        gates.any(operands, item -> gates.and(item.present(), item.value().invalid));
    BooleanValue isNull =
        gates.any(operands, item -> gates.and(item.present(), item.value().isNull));
    BooleanValue settled = gates.or(no, unknown);
    return new Sym(
        gates.andNot(invalid, settled),
        unknown,
        gates.andNot(isNull, gates.or(settled, invalid)),
        new Truth(
            yes,
            no,
            gates.all(
                operands, item -> gates.implies(item.present(), truth(item.value()).maybeYes())),
            gates.any(operands, item -> gates.and(item.present(), truth(item.value()).maybeNo()))));
  }

  Sym any(List<Shape.Item> operands) {
    return not(
        all(
            operands.stream()
                .map(item -> new Shape.Item(item.present(), not(item.value())))
                .toList()));
  }

  Sym and(Sym one, Sym other) {
    return all(List.of(new Shape.Item(Gates.TRUE, one), new Shape.Item(Gates.TRUE, other)));
  }

  Sym or(Sym one, Sym other) {
    return not(and(not(one), not(other)));
  }

  Sym xor(Sym one, Sym other) {
    BooleanValue isNull = gates.or(one.isNull, other.isNull);
    BooleanValue differ = gates.differ(truth(one).yes(), truth(other).yes());
    BooleanValue yes = gates.andNot(differ, isNull);
    BooleanValue no = gates.not(gates.or(differ, isNull));
    return lenient(
        new Sym(Gates.FALSE, Gates.FALSE, isNull, new Truth(yes, no, yes, no)), one, other);
  }
}
