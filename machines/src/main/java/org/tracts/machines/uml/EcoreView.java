package org.tracts.machines.uml;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.uml2.uml.Classifier;
import org.eclipse.uml2.uml.Enumeration;
import org.eclipse.uml2.uml.EnumerationLiteral;
import org.eclipse.uml2.uml.MultiplicityElement;
import org.eclipse.uml2.uml.Operation;
import org.eclipse.uml2.uml.Parameter;
import org.eclipse.uml2.uml.ParameterDirectionKind;
import org.eclipse.uml2.uml.PrimitiveType;
import org.eclipse.uml2.uml.Property;
import org.eclipse.uml2.uml.Type;
import org.eclipse.uml2.uml.TypedElement;
import org.tracts.collect.Lists;
import org.tracts.machines.term.CollectionSort;
import org.tracts.machines.term.DataVariable;
import org.tracts.machines.term.Sort;
import org.tracts.model.Metamodel;

/** Presents the machine's class, and the types that it reaches, to OCL as Ecore. */
final class EcoreView {
  private static final EcoreFactory ECORE = EcoreFactory.eINSTANCE;
  private static final Pattern INTEGER =
      Pattern.compile("(?i)e?(big)?(int(eger)?|long|short|byte)(object)?|u?int\\d+_t");
  private static final Pattern REAL =
      Pattern.compile("(?i)e?(real|double|float|(big)?decimal)(object)?");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)e?bool(ean)?(object)?");

  private static final Pattern STRING = Pattern.compile("(?i)(e|std::)?string");
  private static final int MAX_LOWER = 20;

  private final int elements;

  private final Map<EOperation, Operation> operations = new HashMap<>();
  private final EPackage pack = ECORE.createEPackage();
  private final Map<Type, EClassifier> types = new HashMap<>();
  private final Map<EStructuralFeature, Property> properties = new HashMap<>();
  private final Map<Sort, EClassifier> bySort = new HashMap<>();
  private final EClass self;

  /** {@code elements} is the most that a test lets a collection have. */
  EcoreView(Classifier owner, int elements) {
    this.elements = elements;

    bySort.put(Sort.STRING, EcorePackage.Literals.ESTRING);
    bySort.put(Sort.BOOLEAN, EcorePackage.Literals.EBOOLEAN);
    bySort.put(Sort.INTEGER, EcorePackage.Literals.ELONG);
    bySort.put(Sort.REAL, EcorePackage.Literals.EDOUBLE);
    pack.setName("model");
    self = (EClass) type(owner);
    for (Iterator<EObject> all = EcoreUtil.getRootContainer(owner).eAllContents();
        all.hasNext(); ) {
      if (all.next() instanceof TypedElement typed && typed.getType() instanceof Enumeration kind) {
        type(kind);
      }
    }
  }

  Metamodel metamodel() {
    return Metamodel.of(pack);
  }

  EClass self() {
    return self;
  }

  Property property(EStructuralFeature feature) {
    return properties.get(feature);
  }

  /** Null for one of the library of OCL. */
  Operation operation(EOperation operation) {
    return operations.get(operation);
  }

  EParameter parameter(String name, DataVariable variable) {
    EParameter parameter = ECORE.createEParameter();
    parameter.setName(name);
    Optional<CollectionSort> collection = variable.part().map(DataVariable.Part::collection);
    parameter.setEType(bySort.get(collection.map(CollectionSort::element).orElse(variable.sort())));
    collection.ifPresent(
        many -> {
          parameter.setUpperBound(-1);
          parameter.setOrdered(many.ordered());
          parameter.setUnique(many.unique());
        });
    return parameter;
  }

  /**
   * Empty unless the element holds numbers, truth values, literals or strings, and may hold few.
   */
  <T extends TypedElement & MultiplicityElement> Optional<DataVariable> variable(
      DataVariable.Role role, String name, T element) {
    Optional<Sort> sort = sort(type(element.getType()));
    if (!element.isMultivalued()) {
      return sort.map(single -> new DataVariable(role, name, single));
    }
    int lower = Math.max(0, element.getLower());
    return sort.filter(any -> lower <= MAX_LOWER)
        .map(
            each ->
                new CollectionSort(
                    each,
                    element.isOrdered(),
                    element.isUnique(),
                    lower,
                    element.getUpper(),
                    Math.max(lower, elements)))
        .map(collection -> DataVariable.of(role, name, collection));
  }

  Optional<Sort> sort(EClassifier type) {
    if (type instanceof EEnum enumeration && !enumeration.getELiterals().isEmpty()) {
      List<String> literals = Lists.map(enumeration.getELiterals(), EEnumLiteral::getName);
      return Optional.of(new Sort(Sort.Kind.ENUMERATION, literals));
    }
    return Stream.of(Sort.BOOLEAN, Sort.INTEGER, Sort.REAL, Sort.STRING)
        .filter(sort -> bySort.get(sort) == type)
        .findFirst();
  }

  private EClassifier type(Type type) {
    if (types.containsKey(type)) {
      return types.get(type);
    }
    if (type instanceof Enumeration enumeration && !type.eIsProxy()) {
      EEnum made = declare(type, ECORE.createEEnum());
      for (EnumerationLiteral literal : enumeration.getOwnedLiterals()) {
        EEnumLiteral added = ECORE.createEEnumLiteral();
        added.setName(UmlFile.name(literal));
        added.setValue(made.getELiterals().size());
        made.getELiterals().add(added);
      }
      sort(made).ifPresent(sort -> bySort.putIfAbsent(sort, made));
      return made;
    }
    if (type instanceof Classifier classifier
        && !type.eIsProxy()
        && !(type instanceof PrimitiveType)) {
      EClass made = declare(type, ECORE.createEClass());
      classifier.getAllAttributes().forEach(property -> add(property, made));
      classifier.getAllOperations().forEach(operation -> add(operation, made));
      return made;
    }
    return type == null ? EcorePackage.Literals.EJAVA_OBJECT : primitive(type);
  }

  /** The standard libraries use a type's name as its id, so they need not be loaded. */
  private EClassifier primitive(Type type) {
    String name =
        type.eIsProxy() ? String.valueOf(EcoreUtil.getURI(type).fragment()) : UmlFile.name(type);
    return Map.of(
            INTEGER, Sort.INTEGER, REAL, Sort.REAL, BOOLEAN, Sort.BOOLEAN, STRING, Sort.STRING)
        .entrySet()
        .stream()
        .filter(known -> known.getKey().matcher(name).matches())
        .map(known -> bySort.get(known.getValue()))
        .findAny()
        .orElse(EcorePackage.Literals.EJAVA_OBJECT);
  }

  private <T extends EClassifier> T declare(Type type, T made) {
    made.setName(UmlFile.name(type));
    pack.getEClassifiers().add(made);
    types.put(type, made);
    return made;
  }

  private void add(Property property, EClass owner) {
    EClassifier type = type(property.getType());
    EStructuralFeature feature =
        type instanceof EClass ? ECORE.createEReference() : ECORE.createEAttribute();
    feature.setName(UmlFile.name(property));
    feature.setEType(type);
    multiply(feature, property);
    owner.getEStructuralFeatures().add(feature);
    properties.put(feature, property);
  }

  private void add(Operation operation, EClass owner) {
    EOperation made = ECORE.createEOperation();
    made.setName(UmlFile.name(operation));
    made.setEType(type(operation.getType()));
    if (operation.getReturnResult() != null) {
      multiply(made, operation.getReturnResult());
    }
    operations.put(made, operation);
    for (Parameter parameter : inputs(operation)) {
      EParameter added = ECORE.createEParameter();
      added.setName(UmlFile.name(parameter));
      added.setEType(type(parameter.getType()));
      multiply(added, parameter);
      made.getEParameters().add(added);
    }
    owner.getEOperations().add(made);
  }

  private static void multiply(ETypedElement made, MultiplicityElement element) {
    made.setUpperBound(element.isMultivalued() ? -1 : 1);
    made.setOrdered(element.isOrdered());
    made.setUnique(element.isUnique());
  }

  static List<Parameter> inputs(Operation operation) {
    return Lists.filter(
        operation.getOwnedParameters(),
        parameter ->
            parameter.getDirection() == ParameterDirectionKind.IN_LITERAL
                || parameter.getDirection() == ParameterDirectionKind.INOUT_LITERAL);
  }
}
