package org.tracts.atl;

import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.value.BuiltinType;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Undefined;

/** Compiles {@code super.name}, which looks for a helper above the context of the one it is in. */
record SuperCompiler(Compilation compilation, SymbolTable symbols, ExpressionCompiler expressions) {

  /** Modules older than the keyword may have a variable of its name. */
  static boolean applies(Expr expression, SymbolTable symbols) {
    return (expression instanceof Expr.Call || expression instanceof Expr.Navigation)
        && expression.children().get(0) instanceof Expr.Reference source
        && source.name().equals("super")
        && symbols.find("super").isEmpty();
  }

  Node compile(Expr expression, boolean needsValue) {
    Span keyword = expression.children().get(0).span();
    if (symbols.context.isEmpty()) {
      compilation.diagnostics.error(keyword, "'super' can stand only in a helper with a context");
      return frame -> Undefined.VALUE;
    } else if (compilation.dialect != AtlDialect.EMFTVM) {
      compilation.diagnostics.warning(
          keyword, "EMFVM cannot run 'super'; it runs here as on EMFTVM");
    }
    Object context = symbols.context.get();
    if (expression instanceof Expr.Call call) {
      String name = call.operation().text();
      MethodTable<Invocable> operations = compilation.dispatch.operation(name);
      Node[] arguments = expressions.all(call.arguments());
      return Node.at(
          call.operation().span(),
          frame -> {
            Object result =
                above(operations, context, name)
                    .call(frame.run, frame.slots[0], Node.evalAll(arguments, frame));
            return needsValue ? Execution.valueOf(name, result) : result;
          });
    }
    Name name = ((Expr.Navigation) expression).property();
    MethodTable<AttributeHelper> attributes = compilation.dispatch.attribute(name.text());
    return Node.at(
        name.span(),
        frame -> {
          AttributeHelper helper = above(attributes, context, name.text());
          return frame.run.attributes.value(frame.run, helper, helper, frame.slots[0]);
        });
  }

  /** From a class, it does not reach OclAny. */
  private static <T> T above(MethodTable<T> table, Object context, String name) {
    return table
        .above(context)
        .filter(
            found ->
                !(context instanceof EClass)
                    || found != table.forType(BuiltinType.ANY).orElse(null))
        .orElseThrow(() -> new EvaluationFault("no supertype has a helper '" + name + "'"));
  }
}
