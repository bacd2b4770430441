package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.ETypedElement;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.ecore.TypeExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definition;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.NodeAnnotations;
import org.tracts.ocl.OclText;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.Side;
import org.tracts.ocl.document.BrokenDefinitions.Broken;
import org.tracts.ocl.document.BrokenDefinitions.Weight;
import org.tracts.ocl.parser.BuiltInProperties;
import org.tracts.ocl.parser.ClassLookup;
import org.tracts.ocl.parser.ExpressionParser;
import org.tracts.ocl.parser.Namespace;
import org.tracts.ocl.parser.Token;

/**
 * Declares the {@code def}s of a tract, and gives them, derived features and operations their
 * values.
 */
final class HelperDeclarations {
  /** A {@code def}, or the twin of a static one, with the class that it is called on. */
  private record Slot(Declaration.Helper helper, EClassifier receiver, String name) {
    boolean isTwin() {
      return !name.equals(helper.name().name());
    }
  }

  private record Declared(Slot slot, ETypedElement member) {}

  private final Map<Side, Metamodel> sides;
  private final ExpressionParser parser;
  private final Definitions definitions;
  private final BrokenDefinitions broken;
  private final List<Declared> declared = new ArrayList<>();

  HelperDeclarations(
      Map<Side, Metamodel> sides,
      ExpressionParser parser,
      Definitions definitions,
      BrokenDefinitions broken) {
    this.sides = sides;
    this.parser = parser;
    this.definitions = definitions;
    this.broken = broken;
  }

  /** Makes the helpers known, so that each may be used before it is defined. */
  void declare(List<Declaration.Helper> helpers) {
    Set<Map.Entry<Position, EClassifier>> seen = new HashSet<>();
    List<Slot> waiting = new ArrayList<>();
    for (Declaration.Helper helper : helpers) {
      String name = helper.name().name();
      parser.reserve(name);
      // Two sides with one metamodel may list the same file.
      if (seen.add(Map.entry(position(helper), helper.context()))) {
        waiting.add(new Slot(helper, helper.context(), name));
        if (helper.isStatic()) {
          String twin = parser.statics().add(helper.context(), name);
          waiting.add(new Slot(helper, OclTypes.library().getString(), twin));
        }
      }
    }
    waiting.sort(Comparator.comparing(slot -> slot.helper().type().isEmpty()));
    // The type of one that leaves it out may depend on that of a later one.
    Map<Slot, BadInputException> errors = new IdentityHashMap<>();
    for (boolean progress = true; progress; ) {
      progress = waiting.removeIf(slot -> tryToDeclare(slot, errors));
    }
    Map<Broken, List<Token>> bodies = new LinkedHashMap<>();
    waiting.forEach(
        slot -> bodies.put(broken(slot, false, errors.get(slot)), slot.helper().body()));
    broken.addUndeclared(bodies);
  }

  private boolean tryToDeclare(Slot slot, Map<Slot, BadInputException> errors) {
    try {
      declared.add(new Declared(slot, declare(slot)));
      return true;
    } catch (BadInputException e) {
      errors.put(slot, e);
      return false;
    }
  }

  private ETypedElement declare(Slot slot) {
    Declaration.Helper helper = slot.helper();
    Namespace namespace = helper.namespace().near(helper.context());
    ClassLookup lookup = lookup(slot);
    EOperation operation = EcoreFactory.eINSTANCE.createEOperation();
    for (Declaration.Parameter given : helper.parameters().orElse(List.of())) {
      EParameter parameter = EcoreFactory.eINSTANCE.createEParameter();
      parameter.setName(given.name());
      parameter.setEType(parser.type(helper.text(), given.type(), namespace));
      operation.getEParameters().add(parameter);
      lookup.declare(given.name(), parameter.getEType());
    }
    EClassifier type =
        helper.type().isEmpty()
            ? parser.parse(helper.text(), helper.body(), lookup).tree().getType()
            : parser.type(helper.text(), helper.type(), namespace);
    if (helper.parameters().isPresent()) {
      operation.setName(slot.name());
      operation.setEType(type);
      parser.root().addHelperOperation(slot.receiver(), operation);
      definitions.declare(operation, slot.receiver());
      return operation;
    }
    if (slot.receiver() instanceof EClass owner
        && owner.getEStructuralFeature(slot.name()) != null) {
      throw new BadInputException(
          position(helper), owner.getName() + " has a feature '" + slot.name() + "' already");
    }
    return BuiltInProperties.property(
        slot.receiver(), slot.name(), type, parser.root(), definitions);
  }

  /** Reads the bodies of all that are declared. */
  void define() {
    for (Declared next : declared) {
      Declaration.Helper helper = next.slot().helper();
      List<String> parameters =
          helper.parameters().orElse(List.of()).stream().map(Declaration.Parameter::name).toList();
      try {
        define(helper.text(), helper.body(), lookup(next.slot()), next.member(), parameters);
      } catch (BadInputException e) {
        broken.add(broken(next.slot(), true, broken.cause(e, helper.body())));
      }
    }
  }

  void define(Declaration.Implementation given, Weight weight) {
    try {
      ClassLookup lookup = parser.lookup(given.namespace(), given.context());
      define(given.text(), given.value(), lookup, given.member(), given.parameters());
      if (given.member() instanceof EStructuralFeature feature) {
        feature.setDerived(true);
        feature.setTransient(true);
      }
    } catch (BadInputException e) {
      BadInputException cause = broken.cause(e, given.body());
      broken.add(new Broken(given.context(), given.member().getName(), true, weight, cause));
    }
  }

  private void define(
      OclText text,
      List<Token> tokens,
      ClassLookup lookup,
      ETypedElement member,
      List<String> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      lookup.declare(parameters.get(i), parser.type(((EOperation) member).getEParameters().get(i)));
    }
    EClassifier context = lookup.getSelfVariable().getType();
    Expression body =
        parser.parse(
            text,
            new SubmodelExtents(sides).body(text, tokens, lookup.namespace(), context),
            lookup);
    parser.requireType(member, body);
    if (!(context instanceof EClass)) {
      pinSides(body);
    }
    Optional<Definition> earlier =
        definitions.add(member, context, new Definition.Body(context, parameters, body));
    if (earlier.isPresent()
        && !(earlier.get() instanceof Definition.Body same
            && same.expression().words().equals(body.words())
            && same.parameters().equals(parameters))) {
      throw new BadInputException(body.position(), "'" + member.getName() + "' is defined twice");
    }
  }

  /**
   * With no object as {@code self}, only a class can tell which model {@code allInstances} reads.
   */
  private void pinSides(Expression body) {
    for (OCLExpression<EClassifier> node : Expression.nodes(body.tree())) {
      if (node instanceof OperationCallExp call && call.getSource() instanceof TypeExp type) {
        List<Side> having =
            Lists.filter(sides.keySet(), side -> sides.get(side).contains(type.getReferredType()));
        if (having.size() == 1) {
          NodeAnnotations.setSide(call, having.get(0));
        }
      }
    }
  }

  private ClassLookup lookup(Slot slot) {
    EClassifier owner = slot.helper().context();
    ClassLookup lookup = parser.lookup(slot.helper().namespace().near(owner), slot.receiver());
    if (slot.isTwin()) {
      lookup.findStaticsBy(name -> parser.statics().find(owner, name).orElse(name));
      for (Token token : slot.helper().body()) {
        if (token.is("self")) {
          String message = "this 'static def' is called on its class, so it has no 'self'";
          throw slot.helper().text().error(token.offset(), message);
        }
      }
    }
    return lookup;
  }

  private static Broken broken(Slot slot, boolean isDeclared, BadInputException error) {
    Weight weight = slot.isTwin() ? Weight.NONE : Weight.ERROR_UNLESS_SKIPPING;
    return new Broken(slot.receiver(), slot.name(), isDeclared, weight, error);
  }

  private static Position position(Declaration.Helper helper) {
    return helper.text().positions().apply(helper.name().offset());
  }
}
