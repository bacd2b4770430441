package org.tracts.encoding;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.ocl.EvaluationHaltedException;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.OperationCallExp;
import org.tracts.circuit.BitVector;
import org.tracts.circuit.Gates;
import org.tracts.encoding.Shape.Item;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Operation;
import org.tracts.universe.Atom;

/**
 * The operations on single values. Integers go through adders and comparators. For all else the
 * judge computes the result of each combination of the operands' values, so it cannot disagree.
 */
final class ScalarEncoder {
  private static final int FEW_CASES = 36;

  private final EncodingContext context;
  private final Gates gates;
  private final LogicEncoder logic;
  private final ScalarSymbols scalars;

  ScalarEncoder(EncodingContext context) {
    this.context = context;
    this.gates = context.gates();
    this.logic = context.logic();
    this.scalars = context.scalars();
  }

  /** {@code operands} are the source and then the arguments. */
  SymbolicValue apply(
      OperationCallExp<EClassifier, EOperation> call, List<SymbolicValue> operands) {
    SymbolicValue source = operands.get(0);
    Operation operation = Operation.of(call);
    if (operation.takesInvalid()) {
      BooleanValue lacks =
          operation == Operation.IS_INVALID ? source.invalid : logic.undefined(source);
      return logic.unless(
          Gates.FALSE,
          source.unknown,
          logic.of(operation == Operation.IS_DEFINED ? gates.not(lacks) : lacks));
    }
    if (operation == Operation.EQUAL || operation == Operation.NOT_EQUAL) {
      SymbolicValue other = operands.get(1);
      if (!scalars.mayBeReal(source.shape) && !scalars.mayBeReal(other.shape)) {
        SymbolicValue equal = logic.guarded(operation, equal(source, other), operands);
        return operation == Operation.EQUAL ? equal : logic.not(equal);
      }
    }
    if (operation == Operation.OCL_AS_SET) {
      CollectionSymbols collections = context.collections();
      Shape.Items single =
          collections.where(collections.single(source), i -> gates.not(source.isNull));
      Shape set = collections.as(CollectionKind.SET_LITERAL, single);
      return logic.guarded(operation, SymbolicValue.of(set), operands);
    }
    if (OclTypes.isInteger(call.getSource().getType())
        && !areFew(operands)
        && operands.stream().allMatch(v -> scalars.isInteger(v.shape))) {
      Shape last = operands.get(operands.size() - 1).shape;
      SymbolicValue result =
          integers(operation, scalars.vector(source.shape), scalars.vector(last));
      if (result != null) {
        return logic.guarded(operation, result, operands);
      }
    }
    return byCases(call, operands);
  }

  private SymbolicValue equal(SymbolicValue one, SymbolicValue other) {
    if (one.shape instanceof Shape.Items first && other.shape instanceof Shape.Items second) {
      BooleanValue eitherNull = gates.or(one.isNull, other.isNull);
      BooleanValue equal =
          gates.choose(
              eitherNull,
              gates.and(one.isNull, other.isNull),
              context.collections().equal(first, second));
      return logic.unless(
          Gates.FALSE, context.collections().orderMatters(first, second), logic.of(equal));
    }
    return logic.of(context.collections().same(one, other));
  }

  private static boolean areFew(List<SymbolicValue> operands) {
    long combinations = 1;
    for (SymbolicValue operand : operands) {
      combinations *=
          operand.shape instanceof Shape.Cases known ? known.guards().size() : FEW_CASES + 1;
    }
    return combinations <= FEW_CASES;
  }

  /** The result on defined integers, or null if the operation is not one of arithmetic. */
  private SymbolicValue integers(Operation operation, BitVector left, BitVector right) {
    return switch (operation) {
      case PLUS -> scalars.whole(left.plus(right));
      case MINUS -> scalars.whole(left.minus(right));
      case NEGATE -> scalars.whole(left.negated());
      case TIMES -> scalars.whole(left.times(right));
      case DIV -> logic.unless(right.equalTo(0), Gates.FALSE, scalars.whole(left.dividedBy(right)));
      case MOD -> logic.unless(right.equalTo(0), Gates.FALSE, scalars.whole(left.modulo(right)));
      case ABS -> scalars.whole(left.abs());
      case FLOOR, ROUND -> scalars.whole(left);
      case MAX -> scalars.whole(right.choose(left.lessThan(right), left));
      case MIN -> scalars.whole(left.choose(left.lessThan(right), right));
      case LESS -> logic.of(left.lessThan(right));
      case GREATER -> logic.of(right.lessThan(left));
      case AT_MOST -> logic.of(gates.not(right.lessThan(left)));
      case AT_LEAST -> logic.of(gates.not(left.lessThan(right)));
      default -> null;
    };
  }

  private SymbolicValue byCases(
      OperationCallExp<EClassifier, EOperation> call, List<SymbolicValue> operands) {
    List<Map<Object, BooleanValue>> tables = new ArrayList<>();
    long combinations = 1;
    for (SymbolicValue operand : operands) {
      Map<Object, BooleanValue> table = new LinkedHashMap<>();
      BooleanValue defined = logic.defined(operand);
      scalars
          .cases(operand.shape)
          .forEach((value, guard) -> table.put(value, gates.and(defined, guard)));
      table.put(null, operand.isNull);
      table.put(OclValues.INVALID, operand.invalid);
      table.values().removeIf(guard -> guard == Gates.FALSE);
      tables.add(table);
      combinations *= table.size();
    }
    if (combinations > ScalarSymbols.MAX_CASES) {
      throw new UnencodableException("it would take too many cases");
    }
    List<Item> branches = Item.of(results(call, tables, new ArrayList<>()), scalars::constant);
    return logic.unless(
        Gates.FALSE,
        gates.any(operands, operand -> operand.unknown),
        context.merger().select(branches));
  }

  /** Each result with its guard, given the values of the first operands. */
  private Map<Object, BooleanValue> results(
      OperationCallExp<EClassifier, EOperation> call,
      List<Map<Object, BooleanValue>> tables,
      List<Object> given) {
    if (given.size() == tables.size()) {
      return Collections.singletonMap(result(call, given), Gates.TRUE);
    }
    Map<Object, List<BooleanValue>> ways = new LinkedHashMap<>();
    for (Map.Entry<Object, BooleanValue> next : tables.get(given.size()).entrySet()) {
      given.add(next.getKey());
      for (Map.Entry<Object, BooleanValue> rest : results(call, tables, given).entrySet()) {
        BooleanValue way = gates.and(next.getValue(), rest.getValue());
        ways.computeIfAbsent(rest.getKey(), result -> new ArrayList<>()).add(way);
      }
      given.remove(given.size() - 1);
    }
    return gates.anyOfEach(ways);
  }

  private Object result(OperationCallExp<EClassifier, EOperation> call, List<Object> given) {
    List<Object> values = new ArrayList<>(given);
    Operation operation = Operation.of(call);
    if (given.get(0) instanceof Atom atom
        && (operation == Operation.IS_KIND_OF
            || operation == Operation.IS_TYPE_OF
            || operation == Operation.AS_TYPE)) {
      values.set(0, context.cache().instance(atom.type()));
    }
    if (values.stream().anyMatch(Atom.class::isInstance)) {
      throw new UnencodableException(
          "'" + call.getReferredOperation().getName() + "' has no encoding on objects");
    }
    try {
      Object result = context.cache().operations().apply(call, values);
      return result == values.get(0) ? given.get(0) : result;
    } catch (EvaluationHaltedException e) {
      throw new UnencodableException("it " + e.getMessage());
    }
  }
}
