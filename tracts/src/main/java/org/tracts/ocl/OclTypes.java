package org.tracts.ocl;

import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.ecore.EcoreEnvironmentFactory;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.types.AnyType;
import org.eclipse.ocl.types.InvalidType;
import org.eclipse.ocl.types.OCLStandardLibrary;
import org.eclipse.ocl.types.PrimitiveType;
import org.eclipse.ocl.types.TypeType;
import org.eclipse.ocl.types.VoidType;

/** Tests on the types that Eclipse OCL gives to expressions. */
public final class OclTypes {
  private OclTypes() {}

  public static OCLStandardLibrary<EClassifier> library() {
    return EcoreEnvironmentFactory.INSTANCE.createEnvironment().getOCLStandardLibrary();
  }

  /** The type of a collection's elements; any other type as it is. */
  public static EClassifier element(EClassifier type) {
    return type instanceof CollectionType collection ? collection.getElementType() : type;
  }

  public static EClassifier innermost(EClassifier type) {
    return type instanceof CollectionType ? innermost(element(type)) : type;
  }

  /** Whether the type has only null and invalid, and so conforms to every other. */
  public static boolean isBottom(EClassifier type) {
    return type instanceof VoidType || type instanceof InvalidType;
  }

  /** Eclipse has several of OCL's own types as classes too. */
  public static boolean isClass(EClassifier type) {
    return type instanceof EClass
        && !(type instanceof TupleType || type instanceof TypeType || type instanceof AnyType)
        && !isBottom(type);
  }

  public static boolean isInteger(EClassifier type) {
    return isPrimitive(type, "Integer");
  }

  public static boolean isBoolean(EClassifier type) {
    return isPrimitive(type, "Boolean");
  }

  public static boolean isReal(EClassifier type) {
    return isPrimitive(type, "Real");
  }

  private static boolean isPrimitive(EClassifier type, String name) {
    return type instanceof PrimitiveType && name.equals(type.getName());
  }
}
