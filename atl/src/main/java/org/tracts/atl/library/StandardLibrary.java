package org.tracts.atl.library;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.Tuple;

/** EMFVM's operations, by the kind of value that declares them. It has no more than EMFVM has. */
public final class StandardLibrary {
  private static final Map<BuiltinType, OperationTable<?>> TABLES =
      new EnumMap<>(BuiltinType.class);

  static {
    TABLES.put(BuiltinType.ANY, ObjectOperations.any());
    TABLES.put(
        BuiltinType.UNDEFINED,
        new OperationTable<>(self -> self).unary("oclIsUndefined", self -> true));
    TABLES.put(
        BuiltinType.ENUM, new OperationTable<>(self -> self).unary("toString", Object::toString));
    TABLES.put(
        BuiltinType.TUPLE, new OperationTable<>(Tuple.class::cast).unary("asMap", Tuple::parts));
    TABLES.put(BuiltinType.TYPE, ObjectOperations.types());
    TABLES.put(BuiltinType.CLASS, ObjectOperations.classes());
    TABLES.put(BuiltinType.BOOLEAN, NumberOperations.booleans());
    TABLES.put(BuiltinType.INTEGER, NumberOperations.integers());
    TABLES.put(BuiltinType.REAL, NumberOperations.reals(Number::doubleValue));
    TABLES.put(BuiltinType.FLOAT, NumberOperations.reals(Number::floatValue));
    TABLES.put(BuiltinType.STRING, StringOperations.strings());
    TABLES.put(BuiltinType.COLLECTION, CollectionOperations.collections());
    TABLES.put(BuiltinType.SEQUENCE, CollectionOperations.sequences());
    TABLES.put(BuiltinType.SET, CollectionOperations.sets());
    TABLES.put(BuiltinType.ORDERED_SET, CollectionOperations.orderedSets());
    TABLES.put(BuiltinType.BAG, CollectionOperations.bags());
    TABLES.put(BuiltinType.MAP, CollectionOperations.maps());
  }

  private StandardLibrary() {}

  /** The operation that a kind declares itself, not one that it inherits. */
  public static Optional<Builtin> find(BuiltinType kind, String name) {
    return Optional.ofNullable(TABLES.get(kind)).map(table -> table.operations().get(name));
  }

  public static Stream<String> names() {
    return TABLES.values().stream().flatMap(table -> table.operations().keySet().stream());
  }
}
