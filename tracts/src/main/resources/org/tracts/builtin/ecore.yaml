# The scope of Ecore, where a tract says nothing else. BuiltInScope applies it.
total: 2..60
roots: {EPackage: 1}
objects: {EGenericType: 0, ETypeParameter: 0, EFactory: 0}
shares:
  EPackage: 0.3
  EClass: 4
  EAttribute: 4
  EReference: 5
  EEnum: 0.5
  EDataType: 0.4
  EAnnotation: 0.4
  EStringToStringMapEntry: 0.4
links:
  EPackage.eClassifiers: 1..*
  EClass.eSuperTypes: 0..2
  EClass.instanceClassName: 0
  EEnum.instanceClassName: 0
  EClassifier.instanceTypeName: 0
  EReference.eType: 1
  EReference.eKeys: 0..1
  EReference.defaultValueLiteral: 0
  EOperation.eExceptions: 0..1
  EAnnotation.contents: 0
  EAnnotation.references: 0
  EAnnotation.eAnnotations: 0
values:
  EPackage.nsURI: {pattern: 'http://example\.org/[a-z]{3,8}'}
  EDataType.instanceClassName: [java.lang.String, java.lang.Object, java.util.Date, java.math.BigDecimal, int, boolean, double]
  EEnum.instanceClassName: [null]
  EDataType.serializable: {true: 0.95, false: 0.05}
  EClass.abstract: {false: 0.75, true: 0.25}
  EClass.interface: {false: 0.9, true: 0.1}
  EEnumLiteral.value: 0..9
  EEnumLiteral.literal: [null]
  ETypedElement.lowerBound: {0: 0.65, 1: 0.3, 2: 0.05}
  ETypedElement.upperBound: {1: 0.55, -1: 0.35, 2: 0.05, 5: 0.05}
  ETypedElement.ordered: {true: 0.8, false: 0.2}
  ETypedElement.unique: {true: 0.85, false: 0.15}
  EStructuralFeature.changeable: {true: 0.92, false: 0.08}
  EStructuralFeature.volatile: {false: 0.92, true: 0.08}
  EStructuralFeature.transient: {false: 0.92, true: 0.08}
  EStructuralFeature.derived: {false: 0.92, true: 0.08}
  EStructuralFeature.unsettable: {false: 0.9, true: 0.1}
  EAttribute.defaultValueLiteral: {null: 0.9, '1': 0.07, 'true': 0.03}
  EAttribute.iD: {false: 0.95, true: 0.05}
  EReference.containment: {false: 0.6, true: 0.4}
  EAnnotation.source: ['http://www.eclipse.org/emf/2002/GenModel', 'http://example.org/notes']
