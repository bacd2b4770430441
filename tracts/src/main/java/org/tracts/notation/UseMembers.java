package org.tracts.notation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.ENamedElement;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EParameter;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.tracts.notation.UseTypes.Type;
import org.tracts.notation.grammar.UseParser.AttributeContext;
import org.tracts.notation.grammar.UseParser.ClassifierContext;
import org.tracts.notation.grammar.UseParser.ConditionContext;
import org.tracts.notation.grammar.UseParser.ConstraintsContext;
import org.tracts.notation.grammar.UseParser.ContextContext;
import org.tracts.notation.grammar.UseParser.InvariantContext;
import org.tracts.notation.grammar.UseParser.OperationContext;
import org.tracts.notation.grammar.UseParser.ParameterContext;
import org.tracts.notation.grammar.UseParser.TypeContext;

/** Reads the attributes, operations and invariants of a USE model, and passes their OCL on. */
record UseMembers(NotationSource source, EcoreDraft draft, UseTypes types) {
  private static final EcoreFactory ECORE = EcoreFactory.eINSTANCE;
  private static final String DOCUMENT = "document";

  void add(EClass owner, ClassifierContext node) {
    node.attribute().forEach(attribute -> add(owner, attribute));
    Set<String> operations = new HashSet<>();
    for (OperationContext operation : node.operation()) {
      String name = operation.name().getText();
      if (operations.add(name)) {
        add(owner, operation);
      } else {
        draft.refuse(
            operation.name().start, owner.getName() + " has two operations '" + name + "'");
      }
    }
    node.invariant().forEach(invariant -> add(owner, invariant));
    node.machine()
        .forEach(one -> draft.passOver(one.start, "state machine " + one.name().getText()));
  }

  private void add(EClass owner, AttributeContext node) {
    String name = node.name().getText();
    // In 'a : Real derived : Boolean', the second is an attribute too.
    Optional<Type> second =
        node.how != null && node.sign.getText().equals(":")
            ? types.named(node.expression().getText())
            : Optional.empty();
    String how = node.how == null || second.isPresent() ? "" : node.how.getText();
    boolean derived = how.startsWith("derive");
    Optional<Type> type = types.read(node.type());
    if (type.isPresent()) {
      EStructuralFeature feature = add(owner, node.name().start, type.get());
      if (derived) {
        Roles.markDerived(feature);
        quote(feature, Roles.DERIVATION, "", node.expression());
      }
    } else if (derived) {
      define(owner, name + " : " + text(node.type()), node.expression());
    } else if (types.isOnlyInOcl(node.type())) {
      draft.refuse(
          node.type().start,
          "Ecore cannot hold the attribute %s.%s, of type %s"
              .formatted(owner.getName(), name, node.type().getText()));
    }
    if (how.equals("init")) {
      draft.passOver(node.how, how);
    }
    second.ifPresent(found -> add(owner, node.how, found));
  }

  private EStructuralFeature add(EClass owner, Token name, Type type) {
    EStructuralFeature feature =
        type.element() instanceof EClass ? ECORE.createEReference() : ECORE.createEAttribute();
    type.giveTo(feature);
    owner.getEStructuralFeatures().add(draft.declare(feature, name.getText(), name));
    return feature;
  }

  private void add(EClass owner, OperationContext node) {
    String name = node.name().getText();
    passOver(node.condition());
    if (node.block() != null) {
      draft.passOver(node.block().start, "statements of " + owner.getName() + "::" + name);
    }
    if (node.expression() != null && node.type() == null) {
      draft.refuse(node.name().start, "the query " + name + " needs the type of its result");
      return;
    }
    List<ParameterContext> parameters = node.parameters().parameter();
    List<TypeContext> signature =
        Stream.concat(
                parameters.stream().map(ParameterContext::type), Stream.ofNullable(node.type()))
            .toList();
    List<Type> read = signature.stream().flatMap(type -> types.read(type).stream()).toList();
    if (read.size() < signature.size()) {
      if (node.expression() != null) {
        define(
            owner, name + text(node.parameters()) + " : " + text(node.type()), node.expression());
      }
      return;
    }
    EOperation operation = draft.declare(ECORE.createEOperation(), name, node.name().start);
    owner.getEOperations().add(operation);
    for (int i = 0; i < parameters.size(); i++) {
      EParameter parameter = ECORE.createEParameter();
      draft.declare(parameter, parameters.get(i).name().getText(), parameters.get(i).start);
      read.get(i).giveTo(parameter);
      operation.getEParameters().add(parameter);
    }
    if (node.type() != null) {
      read.get(parameters.size()).giveTo(operation);
    }
    if (node.expression() != null) {
      quote(operation, "body", "", node.expression());
    }
  }

  /** A member with a type that only OCL has becomes a definition of OCL. */
  private void define(EClass owner, String signature, ParserRuleContext body) {
    String prefix = "context " + owner.getName() + " def: " + signature + " = ";
    quote(owner.getEPackage(), DOCUMENT, prefix, body);
  }

  private void add(EClass owner, InvariantContext node) {
    String name = node.name() == null ? "" : node.name().getText();
    if (node.existential == null) {
      quote(owner, name, "", node.expression());
    } else {
      String prefix = "context " + owner.getName() + " existential inv " + name + ": ";
      quote(owner.getEPackage(), DOCUMENT, prefix, node.expression());
    }
  }

  void add(ENamedElement model, ConstraintsContext node) {
    List<ParserRuleContext> leftOut = new ArrayList<>(node.contract());
    node.contract().forEach(contract -> passOver(contract.condition()));
    for (ContextContext context : node.context()) {
      context.invariant().forEach(invariant -> leftOut.addAll(invariant.annotation()));
      if (context.invariant().isEmpty()) {
        leftOut.add(context);
      }
    }
    if (node.context().stream().anyMatch(context -> !context.invariant().isEmpty())) {
      draft.quoted(model, DOCUMENT, "", UseOcl.of(source, node, leftOut), node.start);
    }
  }

  private void passOver(List<ConditionContext> conditions) {
    conditions.forEach(condition -> draft.passOver(condition.kind, condition.kind.getText()));
  }

  private void quote(ENamedElement owner, String key, String prefix, ParserRuleContext ocl) {
    draft.quoted(owner, key, prefix, text(ocl), ocl.start);
  }

  private String text(ParserRuleContext node) {
    return UseOcl.of(source, node);
  }
}
