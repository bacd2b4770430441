package org.tracts.atl.value;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** ATL's own types, in the hierarchy along which EMFVM looks for an operation. */
public enum BuiltinType {
  ANY("OclAny", null),
  UNDEFINED("OclUndefined", ANY),
  BOOLEAN("Boolean", ANY),
  REAL("Real", ANY),
  INTEGER("Integer", REAL),
  FLOAT("Float", ANY),
  STRING("String", ANY),
  ENUM("EnumLiteral", ANY),
  TUPLE("Tuple", ANY),
  MAP("Map", ANY),
  COLLECTION("Collection", ANY),
  SEQUENCE("Sequence", COLLECTION),
  SET("Set", COLLECTION),
  ORDERED_SET("OrderedSet", COLLECTION),
  BAG("Bag", COLLECTION),
  MODULE("Module", ANY),
  TYPE("OclType", ANY),
  /** A class of a metamodel, used as a value. */
  CLASS("EClass", ANY);

  private final String label;
  private final BuiltinType parent;

  BuiltinType(String label, BuiltinType parent) {
    this.label = label;
    this.parent = parent;
  }

  public Optional<BuiltinType> parent() {
    return Optional.ofNullable(parent);
  }

  /** The kind for a type name that the grammar accepts. */
  public static BuiltinType named(String name) {
    return name.equals("TupleType")
        ? TUPLE
        : Stream.of(values()).filter(kind -> kind.label.equals(name)).findFirst().orElseThrow();
  }

  /** The kind of a value; {@link #ANY} for model objects and foreign Java objects. */
  public static BuiltinType of(Object value) {
    if (value instanceof String) {
      return STRING;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Integer) {
      return INTEGER;
    } else if (value instanceof Fields) {
      return value instanceof Tuple ? TUPLE : MODULE;
    } else if (value instanceof Double) {
      return REAL;
    } else if (value instanceof Float) {
      return FLOAT;
    } else if (value == Undefined.VALUE) {
      return UNDEFINED;
    } else if (value instanceof EnumValue) {
      return ENUM;
    } else if (value instanceof TypeValue) {
      return TYPE;
    } else if (value instanceof List) {
      return SEQUENCE;
    } else if (value instanceof Set) {
      return value instanceof LinkedHashSet ? ORDERED_SET : SET;
    } else if (value instanceof Collection) {
      return BAG;
    }
    return value instanceof Map ? MAP : ANY;
  }

  @Override
  public String toString() {
    return label;
  }
}
