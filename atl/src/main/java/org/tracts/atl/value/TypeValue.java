package org.tracts.atl.value;

/**
 * One of ATL's own types, used as a value. EMFVM ignores a collection type's element type.
 *
 * @param written whether it is a simple type named in the source. EMFVM represents those apart from
 *     what {@code oclType()} returns, so {@code 'a'.oclType() = String} is false.
 */
public record TypeValue(BuiltinType kind, boolean written) {

  public static TypeValue of(Object value) {
    BuiltinType kind = BuiltinType.of(value);
    return new TypeValue(
        kind == BuiltinType.UNDEFINED || kind == BuiltinType.FLOAT || kind == BuiltinType.TYPE
            ? BuiltinType.ANY
            : kind,
        false);
  }

  /** An Integer has the operations of a Real, but does not conform to it. */
  public boolean conformsTo(TypeValue other) {
    return kind == other.kind
        || other.kind == BuiltinType.ANY
        || other.kind == BuiltinType.COLLECTION && isCollection();
  }

  public boolean isCollection() {
    return kind == BuiltinType.COLLECTION || kind.parent().orElse(kind) == BuiltinType.COLLECTION;
  }

  @Override
  public String toString() {
    return isCollection() ? kind + "(OclAny)" : kind.toString();
  }
}
