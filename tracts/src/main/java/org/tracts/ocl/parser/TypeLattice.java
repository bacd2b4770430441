package org.tracts.ocl.parser;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.BasicEList;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.ocl.ecore.CollectionType;
import org.eclipse.ocl.ecore.TupleType;
import org.eclipse.ocl.expressions.CollectionKind;
import org.eclipse.ocl.expressions.Variable;
import org.eclipse.ocl.types.AnyType;
import org.eclipse.ocl.types.OCLStandardLibrary;
import org.eclipse.ocl.types.TypeType;
import org.eclipse.ocl.util.TypeUtil;
import org.tracts.model.Submodel;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Signature;

/** Pivot's lattice of types, in which any two have a supertype and a collection is an OclAny. */
record TypeLattice(ClassLookup lookup) {
  OCLStandardLibrary<EClassifier> library() {
    return lookup.getOCLStandardLibrary();
  }

  /** The type that OCL sees for one of Ecore, such as Integer for EInt. */
  EClassifier inOcl(EClassifier type) {
    return TypeUtil.resolveType(lookup, lookup.getUMLReflection().getOCLType(type));
  }

  EClassifier collection(CollectionKind kind, EClassifier element) {
    CollectionKind known = kind == null ? CollectionKind.COLLECTION_LITERAL : kind;
    return (EClassifier) lookup.getTypeResolver().resolveCollectionType(known, element);
  }

  /** For a variable that also takes what references lead to, whose types name no submodel. */
  EClassifier inAnyModel(EClassifier type) {
    if (type instanceof CollectionType all) {
      return collection(all.getKind(), inAnyModel(all.getElementType()));
    }
    return type instanceof EClass kind ? Submodel.declared(kind) : type;
  }

  EClassifier tuple(Map<String, EClassifier> parts) {
    List<Variable<EClassifier, EParameter>> variables = new ArrayList<>();
    parts.forEach((name, type) -> variables.add(variable(name, type)));
    return (EClassifier) lookup.getTypeResolver().resolveTupleType(new BasicEList<>(variables));
  }

  Variable<EClassifier, EParameter> variable(String name, EClassifier type) {
    Variable<EClassifier, EParameter> variable = lookup.getOCLFactory().createVariable();
    variable.setName(name);
    variable.setType(type);
    return variable;
  }

  boolean conforms(EClassifier type, EClassifier wanted) {
    if (OclTypes.isBottom(type) || wanted instanceof AnyType) {
      return true;
    }
    if (type instanceof CollectionType one && wanted instanceof CollectionType other) {
      return commonKind(one.getKind(), other.getKind()) == other.getKind()
          && conforms(one.getElementType(), other.getElementType());
    }
    if (type instanceof TupleType && wanted instanceof TupleType) {
      Map<String, EClassifier> parts = parts(wanted);
      return parts.keySet().equals(parts(type).keySet())
          && parts(type).entrySet().stream()
              .allMatch(part -> conforms(part.getValue(), parts.get(part.getKey())));
    }
    // A literal such as 1 is an Integer, and Pivot coerces it.
    return wanted == library().getUnlimitedNatural() && type == library().getInteger()
        || TypeUtil.compatibleTypeMatch(lookup, type, wanted);
  }

  /** The least supertype of both. Of several superclasses it is the first that none refines. */
  EClassifier common(EClassifier one, EClassifier other) {
    if (one instanceof CollectionType first && other instanceof CollectionType second) {
      return collection(
          commonKind(first.getKind(), second.getKind()),
          common(first.getElementType(), second.getElementType()));
    }
    if (one == library().getInteger() && other == library().getUnlimitedNatural()) {
      return one;
    }
    if (conforms(one, other) || conforms(other, one)) {
      return conforms(one, other) ? other : one;
    }
    if (one instanceof TupleType && other instanceof TupleType) {
      Map<String, EClassifier> parts = parts(one);
      if (parts.keySet().equals(parts(other).keySet())) {
        parts.replaceAll((name, type) -> common(type, parts(other).get(name)));
        return tuple(parts);
      }
    }
    if (!OclTypes.isClass(one) || !OclTypes.isClass(other)) {
      return library().getOclAny();
    }
    List<EClass> shared =
        ((EClass) one).getEAllSuperTypes().stream().filter(up -> conforms(other, up)).toList();
    return shared.stream()
        .filter(up -> shared.stream().noneMatch(down -> down != up && up.isSuperTypeOf(down)))
        .findFirst()
        .orElse(EcorePackage.Literals.EOBJECT);
  }

  /** Classic OCL lets an OrderedSet stand for a Set, which Pivot would refuse. */
  private static CollectionKind commonKind(CollectionKind one, CollectionKind other) {
    if (one == other) {
      return one;
    }
    return Stream.of(one, other).allMatch(OclValues::isUnique)
        ? CollectionKind.SET_LITERAL
        : CollectionKind.COLLECTION_LITERAL;
  }

  private Map<String, EClassifier> parts(EClassifier tuple) {
    Map<String, EClassifier> parts = new LinkedHashMap<>();
    ((TupleType) tuple)
        .getEStructuralFeatures()
        .forEach(part -> parts.put(part.getName(), inOcl(part.getEType())));
    return parts;
  }

  boolean isComparable(EClassifier type) {
    return conforms(type, library().getReal()) || lookup.getUMLReflection().isComparable(type);
  }

  boolean isOf(Signature.Sort sort, EClassifier type) {
    CollectionKind kind = OclValues.kind(type);
    boolean many = type instanceof CollectionType;
    boolean numbers =
        many
            && (OclTypes.element(type) instanceof AnyType
                || conforms(OclTypes.element(type), library().getReal()));
    return OclTypes.isBottom(type)
        || switch (sort) {
          case ANY -> true;
          case SINGLE -> !many;
          case TYPE -> type instanceof TypeType || type == EcorePackage.Literals.ECLASS;
          case BOOLEAN -> type == library().getBoolean();
          case INTEGER -> conforms(type, library().getInteger());
          case UNLIMITED -> type == library().getUnlimitedNatural();
          case REAL -> conforms(type, library().getReal());
          case STRING -> type == library().getString();
          case COMPARABLE -> isComparable(type);
          case COLLECTION -> many;
          case ORDERED -> OclValues.isOrdered(kind);
          case UNIQUE -> OclValues.isUnique(kind);
          case SEQUENCE -> kind == CollectionKind.SEQUENCE_LITERAL;
          case ORDEREDSET -> kind == CollectionKind.ORDERED_SET_LITERAL;
          case NUMBERS -> numbers;
          case RANKED ->
              numbers
                  || many
                      && OclTypes.element(type) != library().getString()
                      && isComparable(OclTypes.element(type));
        };
  }
}
