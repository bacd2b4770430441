package org.tracts.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kodkod.engine.bool.BooleanValue;
import org.eclipse.ocl.expressions.CollectionKind;
import org.tracts.circuit.Gates;
import org.tracts.ocl.OclValues;

/** The parts that every encoder of an operation works with, all on one circuit. */
record EncodingContext(
    Gates gates,
    EncodingCache cache,
    LogicEncoder logic,
    ScalarSymbols scalars,
    BranchMerger merger,
    CollectionSymbols collections) {
  static EncodingContext on(Gates gates, EncodingCache cache) {
    LogicEncoder logic = new LogicEncoder(gates);
    ScalarSymbols scalars = new ScalarSymbols(gates, cache);
    BranchMerger merger = new BranchMerger(gates, logic, scalars);
    return new EncodingContext(
        gates, cache, logic, scalars, merger, new CollectionSymbols(gates, scalars));
  }

  /** The value with its collection, if it is one, converted to a kind; null keeps the kind. */
  SymbolicValue asKind(CollectionKind kind, SymbolicValue value) {
    return kind != null && value.shape instanceof Shape.Items items && items.kind() != kind
        ? new SymbolicValue(value.invalid, value.unknown, value.isNull, collections.as(kind, items))
        : value;
  }

  /** Whether one defined value is below another, as {@code sortedBy}, min and max see it. */
  BooleanValue less(Shape one, Shape other) {
    if (scalars.isInteger(one) && scalars.isInteger(other)) {
      return scalars.vector(one).lessThan(scalars.vector(other));
    }
    Map<Object, BooleanValue> highs = scalars.cases(other);
    if ((long) highs.size() * scalars.cases(one).size() > ScalarSymbols.MAX_CASES) {
      throw new UnencodableException("it would take too many cases");
    }
    List<BooleanValue> ways = new ArrayList<>();
    for (Map.Entry<Object, BooleanValue> low : scalars.cases(one).entrySet()) {
      Predicate<Object> above = high -> OclValues.compare(low.getKey(), high) < 0;
      ways.add(gates.and(low.getValue(), gates.anyWhere(highs, above)));
    }
    return gates.any(ways);
  }
}
