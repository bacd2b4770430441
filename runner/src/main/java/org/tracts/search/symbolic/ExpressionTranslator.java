package org.tracts.search.symbolic;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.model.FeatureAccess;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.Undefined;
import org.tracts.collect.Lists;
import org.tracts.search.symbolic.Symbol.Op;

/** Turns ATL expressions into symbols, with helpers inlined. What it cannot say is unknown. */
final class ExpressionTranslator {
  private static final int LARGEST_SYMBOL = 400;
  private static final int NODES_PER_EXPRESSION = 1_000;
  private static final int NODES = 300_000;

  private final SourceSchema schema;
  private final ModuleEffects effects;
  private final Routines routines;
  private final Set<Routines.Routine> inlining = new HashSet<>();
  private int symbols;
  private int nodes;
  private int limit;

  ExpressionTranslator(SourceSchema schema, ModuleEffects effects, Routines routines) {
    this.schema = schema;
    this.effects = effects;
    this.routines = routines;
  }

  Symbol translate(Expr expression, Bindings scope) {
    limit = Math.min(NODES, nodes + NODES_PER_EXPRESSION);
    return value(expression, scope);
  }

  /** A new variable for an element of the collection. */
  Symbol element(Symbol collection) {
    return collection.element("v" + symbols++);
  }

  Symbol unknown(Bindings scope) {
    return new Symbol(Op.UNKNOWN, symbols++, SymbolSort.UNKNOWN, scope.iterators());
  }

  private Symbol value(Expr expression, Bindings scope) {
    if (expression instanceof Expr.Reference named && named.name().equals("thisModule")) {
      return Symbol.MODULE;
    } else if (effects.isOpaque() || nodes >= limit) {
      return unknown(scope);
    }
    nodes++;
    return known(expression, scope)
        .filter(value -> value.size <= LARGEST_SYMBOL)
        .orElseGet(() -> unknown(scope));
  }

  private List<Symbol> values(List<Expr> expressions, Bindings scope) {
    return Lists.map(expressions, expression -> value(expression, scope));
  }

  private Optional<Symbol> known(Expr expression, Bindings scope) {
    if (expression instanceof Expr.Reference named) {
      return Optional.ofNullable(scope.values().get(named.name()));
    } else if (expression instanceof Expr.Navigation step) {
      return navigation(value(step.source(), scope), step.property().text(), scope);
    } else if (expression instanceof Expr.Call call) {
      return call(call, scope);
    } else if (expression instanceof Expr.Loop loop) {
      return loop(loop, scope);
    } else if (expression instanceof Expr.Let let) {
      Symbol value = value(let.variable().value(), scope);
      return Optional.of(value(let.body(), scope.with(let.variable().name().text(), value)));
    } else if (expression instanceof Expr.If choice) {
      List<Symbol> parts = values(choice.children(), scope);
      return Optional.of(Logic.choose(Logic.isTrue(parts.get(0)), parts.get(1), parts.get(2)));
    } else if (expression instanceof Expr.CollectionLiteral list) {
      return Optional.of(Operations.list(list.kind().text(), values(list.children(), scope)));
    }
    return literal(expression).map(Symbol::constant);
  }

  private static Optional<Object> literal(Expr expression) {
    if (expression instanceof Expr.StringLiteral literal) {
      return Optional.of(literal.value());
    } else if (expression instanceof Expr.IntegerLiteral literal) {
      return Optional.of(literal.value());
    } else if (expression instanceof Expr.RealLiteral literal) {
      return Optional.of(literal.value());
    } else if (expression instanceof Expr.BooleanLiteral literal) {
      return Optional.of(literal.value());
    } else if (expression instanceof Expr.EnumLiteral literal) {
      return Optional.of(new EnumValue(literal.name()));
    }
    return expression instanceof Expr.UndefinedLiteral
        ? Optional.of(Undefined.VALUE)
        : Optional.empty();
  }

  private Optional<Symbol> navigation(Symbol receiver, String name, Bindings scope) {
    List<Routines.Callee> callees = routines.callees(name, true, receiver);
    if (receiver.op == Op.FAILURE) {
      return Optional.of(receiver);
    } else if (receiver.equals(Symbol.MODULE)) {
      return routines
          .field(name)
          .filter(field -> callees.isEmpty() && !effects.mayAssignField(name))
          .map(field -> inline(field, receiver, List.of(), scope));
    } else if (!Routines.isExact(receiver.sort)
        || receiver.sort.is(SymbolSort.Kind.ENUM)
        || receiver.sort.is(SymbolSort.Kind.MODULE)
        || name.equals(FeatureAccess.XMI_ID)) {
      return Optional.empty();
    }
    Map<Optional<EStructuralFeature>, List<EClass>> features =
        new LinkedHashMap<>(
            Lists.groupBy(
                receiver.sort.classes(),
                type -> Optional.ofNullable(type.getEStructuralFeature(name))));
    features.remove(Optional.<EStructuralFeature>empty());
    // Within a helper, the namesakes in classes outside its context cannot be meant.
    Optional.ofNullable(scope.contexts().get(receiver))
        .map(context -> context.getEStructuralFeature(name))
        .ifPresent(own -> features.keySet().retainAll(Set.of(Optional.of(own))));
    if (!features.isEmpty() && effects.mayAssignFeature(name)) {
      return Optional.empty();
    }
    Symbol value = Symbol.FAILURE;
    for (Map.Entry<Optional<EStructuralFeature>, List<EClass>> group : features.entrySet()) {
      Optional<Symbol> read = schema.get(receiver, group.getKey().orElseThrow());
      // A helper hides a feature only once the module's attributes before it are computed.
      if (read.isEmpty() || callees.stream().anyMatch(one -> hides(one, group.getValue()))) {
        return Optional.empty();
      }
      value =
          value.op == Op.FAILURE
              ? read.get()
              : Logic.choose(Logic.kind(receiver, group.getValue()), read.get(), value);
    }
    return Optional.of(dispatch(callees, receiver, List.of(), value, scope));
  }

  private static boolean hides(Routines.Callee helper, List<EClass> classes) {
    return !(helper.condition().data instanceof Set<?> kinds)
        || !Collections.disjoint(kinds, classes);
  }

  private Symbol dispatch(
      List<Routines.Callee> callees,
      Symbol receiver,
      List<Symbol> arguments,
      Symbol otherwise,
      Bindings scope) {
    Symbol value = otherwise;
    for (Routines.Callee callee : callees) {
      Symbol result = inline(callee.routine(), receiver, arguments, scope);
      value = Logic.choose(callee.condition(), result, value);
    }
    return value;
  }

  private Symbol inline(
      Routines.Routine routine, Symbol self, List<Symbol> arguments, Bindings scope) {
    if (routine.helper.isEmpty() || !inlining.add(routine)) {
      return unknown(scope);
    }
    Helper helper = routine.helper.get();
    List<String> names = Lists.map(helper.parameters(), parameter -> parameter.name().text());
    Symbol result = value(helper.body(), scope.calling(routine, self, names, arguments));
    inlining.remove(routine);
    return result;
  }

  private Optional<Symbol> call(Expr.Call call, Bindings scope) {
    String name = call.operation().text();
    if (name.equals("-") && call.arguments().isEmpty()) {
      return literal(call.source())
          .filter(Number.class::isInstance)
          .map(n -> Symbol.constant(n instanceof Integer i ? (Object) (-i) : 0 - (Double) n));
    }
    Symbol receiver = value(call.source(), scope);
    List<Symbol> arguments = values(call.arguments(), scope);
    List<Routines.Callee> callees = routines.callees(name, false, receiver);
    if (receiver.op == Op.FAILURE || arguments.contains(Symbol.FAILURE)) {
      return Optional.of(Symbol.FAILURE);
    } else if (ModuleEffects.isLibrary(name)) {
      return callees.isEmpty() ? library(call, receiver, arguments, scope) : Optional.empty();
    } else if (!Routines.isExact(receiver.sort)) {
      return Optional.empty();
    }
    Symbol otherwise = effects.mayBeJavaMethod(name) ? unknown(scope) : Symbol.FAILURE;
    return Optional.of(dispatch(callees, receiver, arguments, otherwise, scope));
  }

  private Optional<Symbol> library(
      Expr.Call call, Symbol receiver, List<Symbol> arguments, Bindings scope) {
    String name = call.operation().text();
    if (call.source() instanceof Expr.TypeLiteral literal) {
      Predicate<EClass> isSource =
          type ->
              name.equals("allInstances")
                  ? effects.isOnlyInSource(type)
                  : name.equals("allInstancesFrom")
                      && arguments.size() == 1
                      && arguments.get(0).isConstant()
                      && effects.hasAll(arguments.get(0).data.toString(), type);
      return effects.sourceClass(literal.type()).filter(isSource).map(schema::extent);
    } else if (receiver.sort.isDiscrete()
        && StandardLibrary.find(BuiltinType.COLLECTION, name).isPresent()
        && !effects.mayBeJavaMethod(name)) {
      // Unlike OCL, ATL does not take a single value for a collection.
      return Optional.of(Symbol.FAILURE);
    } else if (receiver.sort.is(SymbolSort.Kind.OBJECT)) {
      if (name.equals("refImmediateComposite")) {
        return schema.container(receiver);
      } else if (name.matches("oclIs(Kind|Type)Of")
          && arguments.size() == 1
          && call.arguments().get(0) instanceof Expr.TypeLiteral literal) {
        return effects
            .sourceClass(literal.type())
            .map(type -> name.equals("oclIsKindOf") ? schema.kinds(type) : schema.exactly(type))
            .map(classes -> Logic.kind(receiver, classes));
      }
    }
    return Operations.apply(name, receiver, arguments, scope);
  }

  private Optional<Symbol> loop(Expr.Loop loop, Bindings scope) {
    Symbol source = value(loop.source(), scope);
    if (source.sort.isDiscrete() || source.op == Op.FAILURE) {
      return Optional.of(Symbol.FAILURE);
    } else if (!source.sort.isCollection() || loop.iterators().size() > 1) {
      return Optional.empty();
    }
    Symbol each = scope.nextIterator(source);
    Symbol body = value(loop.body(), scope.iterating(loop.iterators().get(0).text(), each));
    Symbol accepted = Operations.select(source, each, Logic.isTrue(body));
    Symbol rejected = Operations.select(source, each, Logic.not(Logic.isTrue(body)));
    return Optional.ofNullable(
        switch (loop.operation().text()) {
          case "select" -> accepted;
          case "reject" -> rejected;
          case "exists" -> Logic.notEmpty(accepted);
          case "forAll" -> Logic.not(Logic.notEmpty(rejected));
          case "one" -> Logic.equal(Logic.size(accepted), Symbol.constant(1));
          case "any" -> Operations.apply("first", accepted, List.of(), scope).orElse(null);
          case "collect" -> new Symbol(Op.COLLECT, "", body.sort.collection(), source, each, body);
          case "sortedBy" ->
              new Symbol(Op.REORDERED, "asSequence", source.sort, source, unknown(scope));
          default -> null;
        });
  }
}
