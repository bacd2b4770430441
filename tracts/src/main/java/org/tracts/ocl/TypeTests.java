package org.tracts.ocl;

import java.util.Collection;
import java.util.function.BiPredicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.ecore.internal.UMLReflectionImpl;
import org.eclipse.ocl.types.AnyType;
import org.eclipse.ocl.types.InvalidType;
import org.eclipse.ocl.types.PrimitiveType;
import org.eclipse.ocl.types.VoidType;
import org.eclipse.ocl.util.Tuple;
import org.tracts.model.Features;
import org.tracts.model.Submodel;

/** Which types a value that is not invalid has. */
final class TypeTests {
  private TypeTests() {}

  static boolean isKindOf(Object value, EClassifier type) {
    if (value == null || type instanceof AnyType) {
      return !(type instanceof InvalidType);
    }
    if (OclTypes.isClass(type)) {
      return value instanceof EObject object && Features.conforms(object.eClass(), (EClass) type);
    }
    return value instanceof Number && OclTypes.isReal(inOcl(type))
        || fits(value, type, TypeTests::isKindOf);
  }

  static boolean isTypeOf(Object value, EClassifier type) {
    if (value == null) {
      return type instanceof VoidType;
    }
    return OclTypes.isClass(type)
        ? value instanceof EObject object
            && (object.eClass() == type || Submodel.declared(object.eClass()) == type)
        : fits(value, type, TypeTests::isTypeOf);
  }

  private static boolean fits(
      Object value, EClassifier type, BiPredicate<Object, EClassifier> inside) {
    if (type instanceof CollectionType many) {
      return value instanceof Collection<?> elements
          && (OclValues.kind(type) == null || OclValues.kind(type) == OclValues.kind(elements))
          && elements.stream().allMatch(element -> inside.test(element, many.getElementType()));
    }
    if (type instanceof TupleType wanted) {
      return value instanceof Tuple<?, ?> tuple
          && OclValues.parts(tuple).size() == wanted.getEStructuralFeatures().size()
          && wanted.getEStructuralFeatures().stream().allMatch(part -> has(tuple, part, inside));
    }
    if (inOcl(type) instanceof PrimitiveType<?> primitive) {
      return switch (primitive.getName()) {
        case "Integer" -> value instanceof Number && !OclNumbers.isReal(value);
        case "Real" -> OclNumbers.isReal(value);
        case "String" -> value instanceof String;
        case "Boolean" -> value instanceof Boolean;
        default -> value == OclValues.UNLIMITED;
      };
    }
    return !(type instanceof EClass) && type.isInstance(value);
  }

  private static boolean has(
      Tuple<?, ?> tuple, EStructuralFeature part, BiPredicate<Object, EClassifier> test) {
    return OclValues.parts(tuple).containsKey(part.getName())
        && test.test(tuple.getValue(part.getName()), part.getEType());
  }

  private static EClassifier inOcl(EClassifier type) {
    return UMLReflectionImpl.INSTANCE.asOCLType(type);
  }
}
