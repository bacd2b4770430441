package org.tracts.search.symbolic;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.collect.Lists;
import org.tracts.search.symbolic.Symbol.Op;

/**
 * Tabulates operations on strings and integers over the values that the scope lists, by running
 * ATL's own library. Each row is true by itself, so a table need not be complete.
 */
final class CallTables {
  private static final int MOST_ROWS = 64;

  private final SourceSchema schema;
  private final Map<Symbol, Map<List<Symbol>, Symbol>> tables = new HashMap<>();

  CallTables(SourceSchema schema) {
    this.schema = schema;
  }

  /** The constant that a call gives, by the constants that its operands are. */
  Map<List<Symbol>, Symbol> rows(Symbol call) {
    Map<List<Symbol>, Symbol> rows = tables.get(call);
    if (rows == null) {
      rows = new LinkedHashMap<>();
      for (List<Symbol> operands :
          call.sort.isDiscrete() ? combinations(call.operands) : List.<List<Symbol>>of()) {
        Optional<Symbol> result = apply(name(call), Lists.map(operands, constant -> constant.data));
        if (result.isPresent()) {
          rows.put(operands, result.get());
        }
      }
      tables.put(call, rows);
    }
    return rows;
  }

  private static String name(Symbol call) {
    return call.op == Op.PLUS ? "+" : call.op == Op.MINUS ? "-" : (String) call.data;
  }

  private List<List<Symbol>> combinations(List<Symbol> operands) {
    List<List<Symbol>> all = List.of(List.of());
    for (Symbol operand : operands) {
      List<Symbol> options = listed(operand).filter(CallTables::isTabulated).distinct().toList();
      all =
          all.stream()
              .flatMap(some -> options.stream().map(last -> Lists.concat(some, List.of(last))))
              .limit(MOST_ROWS)
              .toList();
    }
    return all;
  }

  private static boolean isTabulated(Symbol constant) {
    return constant.data instanceof String || constant.data instanceof Integer;
  }

  private Stream<Symbol> listed(Symbol value) {
    if (!value.sort.is(SymbolSort.Kind.STRING) && !value.sort.is(SymbolSort.Kind.INTEGER)) {
      return Stream.empty();
    }
    return switch (value.op) {
      case CONSTANT -> Stream.of(value);
      case CALL, PLUS, MINUS -> rows(value).values().stream();
      case IF -> Stream.concat(listed(value.operand(1)), listed(value.operand(2)));
      case GET -> declared(value.operand(0), (EAttribute) value.data);
      default -> Stream.empty();
    };
  }

  private Stream<Symbol> declared(Symbol object, EAttribute attribute) {
    return SourceSchema.owners(object, attribute).stream()
        .filter(type -> schema.scope().valuesKey(type, attribute).isPresent())
        .map(type -> schema.scope().values(type, attribute))
        .filter(domain -> !domain.hasPattern() && domain.size() <= MOST_ROWS)
        .flatMap(
            domain ->
                IntStream.range(0, domain.size())
                    .mapToObj(i -> SourceSchema.constant(domain.value(i))));
  }

  private static Optional<Symbol> apply(String name, List<Object> operands) {
    Object self = operands.get(0);
    Object[] arguments = operands.subList(1, operands.size()).toArray();
    try {
      // On strings and integers, the operations that become calls need nothing of a run.
      return StandardLibrary.find(BuiltinType.of(self), name)
          .map(operation -> Symbol.constant(operation.body().apply(null, self, arguments)));
    } catch (EvaluationFault | IndexOutOfBoundsException | NumberFormatException crash) {
      return Optional.empty();
    }
  }
}
