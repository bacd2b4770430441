package org.tracts.atl;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Missing;
import org.tracts.atl.value.TypeValue;

/** Compiles the expressions of one rule or helper. */
record ExpressionCompiler(Compilation compilation, SymbolTable symbols) {

  Node compile(Expr expression) {
    return compile(expression, true);
  }

  /** Compiles an expression that may end in a call without a value, and then evaluates to null. */
  Node compileTail(Expr expression) {
    return compile(expression, false);
  }

  private Node compile(Expr expression, boolean needsValue) {
    Node node =
        compilation.dialect == AtlDialect.EMFTVM
            ? plain(expression, needsValue)
            : symbols.operands.compile(expression, () -> plain(expression, needsValue));
    if (!compilation.isMetered) {
      return node;
    }
    compilation
        .types
        .infer(expression, symbols)
        .ifPresent(type -> compilation.classes.putIfAbsent(expression.span(), type));
    int probe = compilation.probe(Probe.Kind.EXPRESSION, symbols.owner(), expression.span());
    compilation.expressions.put(probe, expression);
    return frame -> {
      frame.run.recorder.hit(probe);
      Object value = node.eval(frame);
      frame.run.recorder.budget.charge(value);
      frame.run.recorder.observer.evaluated(probe, value);
      return value;
    };
  }

  private Node plain(Expr expression, boolean needsValue) {
    if (SuperCompiler.applies(expression, symbols)) {
      return new SuperCompiler(compilation, symbols, this).compile(expression, needsValue);
    } else if (expression instanceof Expr.Reference e) {
      return reference(e);
    } else if (expression instanceof Expr.Navigation e) {
      return navigation(e);
    } else if (expression instanceof Expr.Call e) {
      return call(e, needsValue);
    } else if (expression instanceof Expr.Loop e) {
      return new LoopCompiler(compilation, symbols, this).loop(e);
    } else if (expression instanceof Expr.Iterate e) {
      return new LoopCompiler(compilation, symbols, this).iterate(e);
    } else if (expression instanceof Expr.Let e) {
      return let(e, needsValue);
    } else if (expression instanceof Expr.If e) {
      return conditional(e, needsValue);
    } else if (expression instanceof Expr.TypeLiteral e) {
      return type(e.type());
    }
    return LiteralCompiler.compile(expression, all(expression.children()), compilation);
  }

  Node[] all(List<Expr> expressions) {
    Node[] nodes = new Node[expressions.size()];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = compile(expressions.get(i));
    }
    return nodes;
  }

  /** The action that gives a declared variable its initial value. */
  Action define(SymbolTable.Local local, Variable variable) {
    compilation.types.check(variable.type());
    Node value = compile(variable.value());
    int slot = local.give(compilation.types.infer(variable.value(), symbols)).slot;
    return frame -> frame.slots[slot] = value.eval(frame);
  }

  /** Finds a variable, or reports it as unknown. */
  Optional<SymbolTable.Local> variable(Expr.Reference reference) {
    Optional<SymbolTable.Local> local = symbols.find(reference.name());
    if (local.isEmpty()) {
      compilation.diagnostics.error(
          new Name(reference.name(), reference.span()),
          "unknown variable '" + reference.name() + "'",
          symbols.names());
    }
    return local;
  }

  private Node reference(Expr.Reference reference) {
    if (Lint.isThisModule(reference)) {
      return frame -> frame.run.thisModule;
    }
    Optional<SymbolTable.Local> local = variable(reference).filter(found -> found.hasValue);
    if (local.isEmpty()) {
      return alwaysFailing(
          reference.span(), "'" + reference.name() + "' names a variable that has no value here");
    }
    int slot = local.get().slot;
    return frame -> {
      Object value = frame.slots[slot];
      return value == null
          ? new Missing("no argument was given for '" + reference.name() + "'")
          : value;
    };
  }

  /** Warns of an expression that ATL compiles, and that fails whenever it is reached. */
  Node alwaysFailing(Span span, String message) {
    compilation.diagnostics.warning(span, message);
    return Node.failing(span, message);
  }

  private Node navigation(Expr.Navigation navigation) {
    if (navigation.source() instanceof Expr.Reference variable
            && symbols.find(variable.name()).filter(local -> local.isOpaque).isPresent()
        || compilation.isRefining() && Lint.isResolveTemp(navigation.source())) {
      return alwaysFailing(
          navigation.span(), "the features of an output element cannot be read in refining mode");
    }
    compilation.lint.navigation(navigation, symbols);
    Node source = compile(navigation.source());
    String name = navigation.property().text();
    MethodTable<AttributeHelper> helpers = compilation.dispatch.attribute(name);
    return frame -> {
      Object receiver = source.eval(frame);
      try {
        return frame.run.get(receiver, name, helpers);
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(navigation.property().span());
      }
    };
  }

  private Node call(Expr.Call call, boolean needsValue) {
    String name = call.operation().text();
    if (name.equals("-") && call.arguments().isEmpty()) {
      if (compilation.dialectAt(call.span()) == AtlDialect.ATL2004) {
        return alwaysFailing(
            call.span(), "with the compiler atl2004, EMFVM cannot negate; write 0 - x");
      } else if (call.source() instanceof Expr.IntegerLiteral literal) {
        return frame -> -literal.value();
      } else if (call.source() instanceof Expr.RealLiteral literal) {
        return frame -> 0 - literal.value();
      }
    }
    compilation.lint.call(call, symbols, needsValue);
    Node source = compile(call.source());
    Node[] arguments = all(call.arguments());
    MethodTable<Invocable> operations = compilation.dispatch.operation(name);
    Span span = call.operation().span();
    Optional<Boolean> decisive =
        compilation.dialect == AtlDialect.EMFTVM
            ? EmftvmMeaning.decisiveOperand(name)
            : Optional.empty();
    return frame -> {
      Object receiver = source.eval(frame);
      if (decisive.isPresent() && decisive.get().equals(receiver)) {
        return !name.equals("and");
      }
      Object[] values = Node.evalAll(arguments, frame);
      try {
        frame.run.recorder.at(span);
        Object result = frame.run.call(receiver, name, operations, values);
        return needsValue ? Execution.valueOf(name, result) : result;
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(span);
      }
    };
  }

  private Node let(Expr.Let let, boolean needsValue) {
    SymbolTable.Local local = compilation.declare(symbols, let.variable().name());
    Action define = define(local, let.variable());
    Node body = compile(let.body(), needsValue);
    symbols.release(local);
    return frame -> {
      define.run(frame);
      return body.eval(frame);
    };
  }

  private Node conditional(Expr.If conditional, boolean needsValue) {
    Predicate<Frame> condition =
        branching(
            conditional.condition(), conditional.then().span(), conditional.otherwise().span());
    Node then = compile(conditional.then(), needsValue);
    Node otherwise = compile(conditional.otherwise(), needsValue);
    return frame -> (condition.test(frame) ? then : otherwise).eval(frame);
  }

  /** The condition of an {@code if}. EMFVM takes the else branch for anything but true. */
  Predicate<Frame> branching(Expr condition, Span then, Span otherwise) {
    Node given = compile(condition);
    Node value =
        compilation.dialect == AtlDialect.EMFTVM
            ? Node.at(condition.span(), frame -> AtlValues.bool(given.eval(frame)))
            : given;
    compilation.conditions.add(condition.span());
    int thenProbe = compilation.probe(Probe.Kind.THEN, symbols.owner(), then);
    int elseProbe = compilation.probe(Probe.Kind.ELSE, symbols.owner(), otherwise);
    return frame -> {
      boolean holds = Boolean.TRUE.equals(value.eval(frame));
      frame.run.recorder.hit(holds ? thenProbe : elseProbe);
      return holds;
    };
  }

  static boolean isValue(TypeName.BuiltIn type) {
    return !type.name().matches("Map|TupleType|OclType");
  }

  private Node type(TypeName type) {
    if (type instanceof TypeName.OfModel named) {
      return compilation
          .types
          .classifier(named, Diagnostic.Severity.WARNING)
          .<Node>map(found -> frame -> found)
          .orElse(Node.failing(type.span(), TypeResolver.unknown(named)));
    }
    compilation.types.check(type);
    TypeName.BuiltIn builtIn = (TypeName.BuiltIn) type;
    if (!isValue(builtIn)) {
      return alwaysFailing(type.span(), "EMFVM cannot use " + builtIn.name() + " as a value");
    }
    TypeValue value =
        new TypeValue(BuiltinType.named(builtIn.name()), builtIn.arguments().isEmpty());
    return frame -> value;
  }
}
