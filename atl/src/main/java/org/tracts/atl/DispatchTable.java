package org.tracts.atl;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EvaluationFault;

/** The operations and attribute helpers of a program, by name. */
final class DispatchTable {
  private final Map<String, MethodTable<Invocable>> operations = new ConcurrentHashMap<>();
  private final Map<String, MethodTable<AttributeHelper>> attributes = new ConcurrentHashMap<>();

  private final Unit.Kind unit;
  final AtlDialect dialect;

  DispatchTable(Unit.Kind unit, AtlDialect dialect) {
    this.unit = unit;
    this.dialect = dialect;
  }

  MethodTable<Invocable> operation(String name) {
    return operations.computeIfAbsent(name, this::builtins);
  }

  MethodTable<AttributeHelper> attribute(String name) {
    return attributes.computeIfAbsent(name, key -> new MethodTable<>());
  }

  private MethodTable<Invocable> builtins(String name) {
    MethodTable<Invocable> table = new MethodTable<>();
    for (BuiltinType kind : BuiltinType.values()) {
      StandardLibrary.find(kind, name)
          .ifPresent(
              found -> table.declare(kind, builtin(name, found.arity(), found.body()::apply)));
    }
    if (name.equals("resolveTemp") && unit != Unit.Kind.QUERY) {
      Invocable resolve =
          (run, self, arguments) -> run.links.target(arguments[0], AtlValues.string(arguments[1]));
      table.declare(BuiltinType.MODULE, builtin(name, 2, resolve));
    }
    return table;
  }

  private Invocable builtin(String name, int arity, Invocable usual) {
    Invocable operation =
        dialect == AtlDialect.EMFTVM ? EmftvmMeaning.operation(name, usual) : usual;
    // EMFVM leaves a missing argument null, which only debug() can do without.
    int fewest = name.equals("debug") ? 0 : arity;
    // These give a value that is already there.
    boolean isFree = name.matches("allInstances|get|first|last|at|refGetValue");
    return (run, self, arguments) -> {
      if (arguments.length < fewest || arguments.length > arity) {
        throw new EvaluationFault(
            name.equals("-") ? Lint.NEGATION : Lint.wrongArity(name, arity, arguments.length));
      }
      Object result = operation.call(run, self, arguments);
      return result == self || isFree ? result : run.steps.pay(result);
    };
  }
}
