package org.tracts.atl.library;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The operations of one kind of value, whose receivers are of type {@code T}. */
final class OperationTable<T> {
  interface Ternary<T> {
    Object apply(T self, Object first, Object second);
  }

  interface WithContext<T> {
    Object apply(LibraryContext context, T self, Object[] arguments);
  }

  private final Function<Object, T> cast;
  private final Map<String, Builtin> operations = new HashMap<>();

  OperationTable(Function<Object, T> cast) {
    this.cast = cast;
  }

  OperationTable<T> unary(String name, Function<T, Object> body) {
    return withContext(name, 0, (context, self, arguments) -> body.apply(self));
  }

  OperationTable<T> binary(String name, BiFunction<T, Object, Object> body) {
    return withContext(name, 1, (context, self, arguments) -> body.apply(self, arguments[0]));
  }

  OperationTable<T> ternary(String name, Ternary<T> body) {
    return withContext(
        name, 2, (context, self, arguments) -> body.apply(self, arguments[0], arguments[1]));
  }

  OperationTable<T> withContext(String name, int arity, WithContext<T> body) {
    operations.put(
        name,
        new Builtin(
            arity, (context, self, arguments) -> body.apply(context, cast.apply(self), arguments)));
    return this;
  }

  Map<String, Builtin> operations() {
    return operations;
  }
}
