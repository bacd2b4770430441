package org.tracts.atl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.trace.Probe;

/** Compiles a {@code do} block. Its assignments, unlike bindings, do not resolve their values. */
record StatementCompiler(
    Compilation compilation, SymbolTable symbols, ExpressionCompiler expressions) {

  Action compile(Statement statement) {
    symbols.operands.enterBlock();
    symbols.operands.startAt(0);
    if (statement instanceof Statement.Block block) {
      List<Action> actions = new ArrayList<>();
      for (Statement inner : block.statements()) {
        actions.add(compile(inner));
      }
      return Action.all(actions);
    } else if (statement instanceof Statement.If s) {
      return conditional(s);
    } else if (statement instanceof Statement.For s) {
      return loop(s);
    } else if (statement instanceof Statement.Assign s) {
      return assignment(s);
    }
    return evaluate(((Statement.Evaluate) statement).expression());
  }

  /**
   * The last such statement to run gives a called rule its value. Since 2006, a call's is dropped.
   */
  private Action evaluate(Expr expression) {
    Node node = expressions.compileTail(expression);
    if (expression instanceof Expr.Call && compilation.dialect != AtlDialect.ATL2004) {
      return node::eval;
    }
    compilation.declaredNames.rulesWithResult.add(symbols.owner());
    return frame -> {
      Object value = node.eval(frame);
      if (value != null) {
        frame.result = value;
        frame.leftOver++;
      }
    };
  }

  private Action conditional(Statement.If statement) {
    Span elseSpan = statement.otherwise().map(Statement::span).orElse(statement.condition().span());
    Predicate<Frame> condition =
        expressions.branching(statement.condition(), statement.then().span(), elseSpan);
    Action then = compile(statement.then());
    Action otherwise =
        statement.otherwise().isPresent() ? compile(statement.otherwise().get()) : frame -> {};
    return frame -> (condition.test(frame) ? then : otherwise).run(frame);
  }

  private Action loop(Statement.For loop) {
    SymbolTable.Local iterator = compilation.declare(symbols, loop.iterator());
    Node elements = expressions.compile(loop.collection());
    int slot = iterator.give(compilation.types.infer(loop.collection(), symbols)).slot;
    Action body = compile(loop.body());
    symbols.release(iterator);
    return Action.at(
        loop.collection().span(),
        frame -> LoopCompiler.each(frame, elements.eval(frame), slot, slot, body));
  }

  private Action assignment(Statement.Assign assignment) {
    int probe = compilation.probe(Probe.Kind.BINDING, symbols.owner(), assignment.span());
    symbols.operands.startAt(assignment.target() instanceof Expr.Reference ? 0 : 1);
    Node value = expressions.compile(assignment.value());
    if (assignment.target() instanceof Expr.Reference variable) {
      if (symbols.find(variable.name()).filter(local -> local.isConstant).isPresent()) {
        compilation.diagnostics.warning(
            variable.span(),
            "Eclipse ATL ignores an assignment to '"
                + variable.name()
                + "' here; assign a variable of 'using'");
        return frame -> {
          frame.run.recorder.hit(probe);
          value.eval(frame);
          frame.leftOver++;
        };
      }
      int slot =
          expressions.variable(variable).map(local -> local.give(Optional.empty()).slot).orElse(0);
      return frame -> {
        frame.run.recorder.hit(probe);
        frame.slots[slot] = value.eval(frame);
      };
    }
    if (!(assignment.target() instanceof Expr.Navigation target)) {
      compilation.diagnostics.error(
          assignment.target().span(), "only a variable or a feature can be assigned");
      return frame -> {};
    }
    String name = target.property().text();
    if (Lint.isThisModule(target.source())) {
      compilation.declaredNames.fields.add(name);
    }
    compilation.lint.navigation(target, symbols);
    symbols.operands.startAt(0);
    Node owner = expressions.compile(target.source());
    FeatureWrite write =
        new FeatureWrite(name, assignment.replaces(), value, assignment.span(), probe);
    return write.to(owner, false);
  }
}
