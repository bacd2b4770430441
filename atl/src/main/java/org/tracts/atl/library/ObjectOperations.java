package org.tracts.atl.library;

import static org.tracts.atl.value.AtlValues.string;

import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.TypeValue;
import org.tracts.atl.value.Undefined;

/** The operations of every value and of types: equality, type tests and reflection. */
final class ObjectOperations {
  private ObjectOperations() {}

  static OperationTable<Object> any() {
    return new OperationTable<>(self -> self)
        .binary("=", Object::equals)
        .binary("<>", (self, other) -> !self.equals(other))
        .unary("oclIsUndefined", self -> false)
        .unary(
            "oclType",
            self -> self instanceof EObject object ? object.eClass() : TypeValue.of(self))
        .binary("oclIsKindOf", ObjectOperations::isKindOf)
        .binary("oclIsTypeOf", ObjectOperations::isTypeOf)
        .unary(
            "refImmediateComposite", self -> Undefined.ifNull(AtlValues.object(self).eContainer()))
        .hosted("toString", 0, (host, self, arguments) -> new Printer(host.models()).pretty(self))
        .hosted("debug", 1, ObjectOperations::debug)
        .hosted("refGetValue", 1, (host, self, arguments) -> host.get(self, string(arguments[0])))
        .hosted(
            "refSetValue",
            2,
            (host, self, arguments) -> {
              host.set(self, string(arguments[0]), arguments[1]);
              return self;
            })
        .hosted(
            "refUnsetValue",
            1,
            (host, self, arguments) -> {
              host.unset(self, string(arguments[0]));
              return self;
            })
        .hosted(
            "refInvokeOperation",
            2,
            (host, self, arguments) ->
                JavaMethods.call(
                    host,
                    AtlValues.object(self),
                    string(arguments[0]),
                    AtlValues.collection(arguments[1]).toArray()));
  }

  static OperationTable<TypeValue> types() {
    return new OperationTable<>(TypeValue.class::cast)
        .binary("conformsTo", (self, other) -> self.conformsTo(typeValue(other)));
  }

  static OperationTable<EClass> classes() {
    return new OperationTable<>(EClass.class::cast)
        .binary(
            "conformsTo",
            (self, other) -> AtlValues.as(EClass.class, "a class", other).isSuperTypeOf(self))
        .hosted("allInstances", 0, (host, self, arguments) -> host.models().instances(self))
        .hosted(
            "allInstancesFrom",
            1,
            (host, self, arguments) -> host.models().instances(self, string(arguments[0])))
        .hosted(
            "newInstance",
            0,
            (host, self, arguments) ->
                host.create(self, host.models().outputFor(self, Optional.empty())))
        .hosted(
            "newInstanceIn",
            1,
            (host, self, arguments) -> host.create(self, host.models().named(string(arguments[0]))))
        .hosted(
            "getInstanceById",
            2,
            (host, self, arguments) ->
                host.models().named(string(arguments[0])).objectWithId(string(arguments[1])));
  }

  private static boolean isKindOf(Object value, Object type) {
    return type instanceof EClass eClass
        ? eClass.isInstance(value)
        : TypeValue.of(value).conformsTo(typeValue(type));
  }

  private static boolean isTypeOf(Object value, Object type) {
    if (type instanceof EClass) {
      return value instanceof EObject object && object.eClass() == type;
    }
    TypeValue wanted = typeValue(type);
    return TypeValue.of(value).kind() == wanted.kind()
        && !(wanted.written() && wanted.kind() == BuiltinType.ANY);
  }

  private static TypeValue typeValue(Object type) {
    return AtlValues.as(TypeValue.class, "a type", type);
  }

  private static Object debug(LibraryContext host, Object self, Object[] arguments) {
    Printer printer = new Printer(host.models());
    String label = arguments.length == 0 ? "" : printer.plain(arguments[0]);
    host.log((label.isEmpty() ? "" : label + ": ") + printer.pretty(self));
    return self;
  }
}
