# The scope of UML, where a tract says nothing else. BuiltInScope applies it.
total: 2..100
roots: {Model: 1}
classes: [
  Model, Package, Comment, Dependency, Usage,
  Class, Interface, DataType, PrimitiveType, Enumeration, EnumerationLiteral, Property, Operation, Parameter,
  Association, Generalization, InterfaceRealization, Constraint, OpaqueExpression, LiteralInteger, LiteralUnlimitedNatural,
  StateMachine, Region, State, FinalState, Pseudostate, Transition, Trigger, Signal, SignalEvent, CallEvent, OpaqueBehavior,
  Actor, UseCase, Include,
  Activity, InitialNode, OpaqueAction, ActivityFinalNode, ControlFlow]
shares:
  Model: 0.01
  Class: 4
  Property: 6
  Operation: 2
  Association: 2
  Generalization: 2
  State: 4
  Transition: 6
  OpaqueAction: 2
  ControlFlow: 2
  StateMachine: 0.3
  Region: 0.3
  FinalState: 0.5
  Pseudostate: 0.8
  Activity: 0.3
  Comment: 0.3
  Constraint: 0.5
  OpaqueExpression: 0.3
  Dependency: 0.3
  Usage: 0.3
  Actor: 0.4
  UseCase: 0.6
  Include: 0.3
links:
  Package.name: 1
  Classifier.name: 1
  Feature.name: 1
  Parameter.name: 1
  EnumerationLiteral.name: 1
  State.name: 1
  ValueSpecification.name: 0
  ValueSpecification.type: 0
  Property.type: 1
  Parameter.type: 1
  Association.memberEnd: 2
  Association.generalization: 0
  Association.ownedEnd: 0..2
  Dependency.client: 1
  Dependency.supplier: 1
  Classifier.ownedUseCase: 0
  Classifier.useCase: 0
  Classifier.redefinedClassifier: 0
  Classifier.generalization: 0..2
  UseCase.subject: 0
  UseCase.generalization: 0
  Actor.generalization: 0
  Signal.generalization: 0
  PrimitiveType.generalization: 0
  Enumeration.generalization: 0
  DirectedRelationship.ownedComment: 0
  Dependency.name: 0
  Include.name: 0
  Trigger.name: 0
  Class.nestedClassifier: 0
  Interface.nestedClassifier: 0
  Interface.redefinedInterface: 0
  PrimitiveType.ownedAttribute: 0
  PrimitiveType.ownedOperation: 0
  Enumeration.ownedAttribute: 0
  Enumeration.ownedOperation: 0
  EnumerationLiteral.classifier: 0
  EnumerationLiteral.specification: 0
  Property.qualifier: 0
  Property.redefinedProperty: 0
  Property.subsettedProperty: 0
  Operation.redefinedOperation: 0
  Operation.bodyCondition: 0
  Operation.precondition: 0
  Operation.postcondition: 0
  BehavioralFeature.method: 0
  BehavioralFeature.raisedException: 0
  BehavioredClassifier.classifierBehavior: 0
  OpaqueExpression.behavior: 0
  Constraint.constrainedElement: 0..1
  Behavior.specification: 0
  Behavior.precondition: 0
  Behavior.postcondition: 0
  Behavior.redefinedBehavior: 0
  Behavior.generalization: 0
  Behavior.interfaceRealization: 0
  Behavior.ownedAttribute: 0
  Behavior.ownedOperation: 0
  Behavior.ownedBehavior: 0
  StateMachine.extendedStateMachine: 0
  StateMachine.submachineState: 0
  StateMachine.connectionPoint: 0
  Region.extendedRegion: 0
  Region.subvertex: 1..*
  State.submachine: 0
  State.redefinedState: 0
  State.stateInvariant: 0
  State.connectionPoint: 0
  State.deferrableTrigger: 0
  FinalState.region: 0
  FinalState.entry: 0
  FinalState.exit: 0
  FinalState.doActivity: 0
  Transition.redefinedTransition: 0
  Activity.ownedNode: 1..*
  InitialNode.incoming: 0
  FinalNode.outgoing: 0
  ActivityEdge.name: 0
  ActivityEdge.redefinedEdge: 0
  ActivityNode.redefinedNode: 0
values:
  NamedElement.visibility: [(unset)]
  Feature.visibility: {(unset): 0.55, public: 0.2, private: 0.2, protected: 0.05}
  LiteralInteger.value: {0: 0.6, 1: 0.35, 2: 0.05}
  LiteralUnlimitedNatural.value: {-1: 0.6, 1: 0.3, 3: 0.1}
  RedefinableElement.isLeaf: {false: 0.95, true: 0.05}
  Classifier.isAbstract: {false: 0.8, true: 0.2}
  Classifier.isFinalSpecialization: [false]
  Feature.isStatic: {false: 0.9, true: 0.1}
  Property.isDerived: {false: 0.9, true: 0.1}
  Property.isDerivedUnion: [false]
  Property.isID: {false: 0.9, true: 0.1}
  Property.aggregation: {none: 0.75, composite: 0.2, shared: 0.05}
  Parameter.direction: {in: 0.6, return: 0.25, out: 0.1, inout: 0.05}
  Pseudostate.kind: {initial: 0.5, choice: 0.2, junction: 0.1, shallowHistory: 0.08, deepHistory: 0.08, terminate: 0.04}
  Transition.kind: {external: 0.95, internal: 0.05}
