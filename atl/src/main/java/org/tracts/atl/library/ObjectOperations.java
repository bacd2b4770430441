package org.tracts.atl.library;

import static org.tracts.atl.value.AtlValues.string;

import java.util.Optional;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Fields;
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
        .withContext(
            "toString", 0, (context, self, arguments) -> new Printer(context.models()).pretty(self))
        .withContext("debug", 1, ObjectOperations::debug)
        .withContext(
            "refGetValue",
            1,
            (context, self, arguments) -> context.get(withFeatures(self), string(arguments[0])))
        .withContext("refSetValue", 2, ObjectOperations::set)
        .withContext("refUnsetValue", 1, ObjectOperations::unset)
        .withContext("refInvokeOperation", 2, ObjectOperations::invoke);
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
        .withContext(
            "allInstances", 0, (context, self, arguments) -> context.models().instances(self))
        .withContext(
            "allInstancesFrom",
            1,
            (context, self, arguments) -> context.models().instances(self, string(arguments[0])))
        .withContext(
            "newInstance",
            0,
            (context, self, arguments) ->
                context.create(self, context.models().outputFor(self, Optional.empty())))
        .withContext(
            "newInstanceIn",
            1,
            (context, self, arguments) ->
                context.create(self, context.models().named(string(arguments[0]))))
        .withContext(
            "getInstanceById",
            2,
            (context, self, arguments) ->
                context.models().named(string(arguments[0])).objectWithId(string(arguments[1])));
  }

  /** Reflection takes no other value, even one that has an attribute helper. */
  private static Object withFeatures(Object value) {
    return value instanceof Fields || value instanceof EnumValue ? value : AtlValues.object(value);
  }

  private static Object set(LibraryContext context, Object self, Object[] arguments) {
    context.set(withFeatures(self), string(arguments[0]), arguments[1]);
    return self;
  }

  private static Object unset(LibraryContext context, Object self, Object[] arguments) {
    context.unset(self, string(arguments[0]));
    return self;
  }

  private static Object invoke(LibraryContext context, Object self, Object[] arguments) {
    return JavaMethods.call(
        context,
        AtlValues.object(self),
        string(arguments[0]),
        AtlValues.collection(arguments[1]).toArray());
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

  private static Object debug(LibraryContext context, Object self, Object[] arguments) {
    Printer printer = new Printer(context.models());
    String label = arguments.length == 0 ? "" : printer.plain(arguments[0]);
    context.log((label.isEmpty() ? "" : label + ": ") + printer.pretty(self));
    return self;
  }
}
