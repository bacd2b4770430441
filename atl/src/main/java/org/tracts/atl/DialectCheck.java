package org.tracts.atl;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;

/** Finds in one file what its compiler in Eclipse ATL refuses, or takes for something else. */
record DialectCheck(Unit unit, Diagnostics diagnostics) {

  static void check(Unit unit, Compilation compilation) {
    if (compilation.dialect == AtlDialect.EMFTVM) {
      new EmftvmCheck(compilation).check(unit);
      return;
    } else if (unit.dialect() == AtlDialect.EMFTVM) {
      compilation.diagnostics.error(
          unit.name().span(), "this library is for EMFTVM, and the module that uses it is not");
    }
    DialectCheck check = new DialectCheck(unit, compilation.diagnostics);
    AtlDialect dialect = unit.dialect();
    unit.helpers().forEach(check::helper);
    check.helperNames();
    unit.rules().forEach(rule -> check.rule(rule, dialect));
    if (dialect == AtlDialect.ATL2004) {
      check.newerThan2004();
    }
  }

  private void helper(Helper helper) {
    if (helper.isAttribute() && unit.query().orElse(null) != helper) {
      forbid(helper.body(), Lint::isResolveTemp, "resolveTemp in an attribute helper");
    }
    if (helper.context().orElse(null) instanceof TypeName.BuiltIn type) {
      if (type.name().equals("OclType")
          || type.name().equals("TupleType") && helper.isAttribute()) {
        diagnostics.error(
            type.span(), "EMFVM cannot load this helper with " + type.name() + " as its context");
      } else if (!type.arguments().isEmpty() && !type.name().equals("TupleType")) {
        diagnostics.warning(
            type.span(),
            "EMFVM cannot run a helper on a " + type.name() + "; it runs here as on EMFTVM");
      }
    }
  }

  /**
   * Eclipse ATL tells no built-in context from another, nor a module's attribute from an operation.
   */
  private void helperNames() {
    Map<List<?>, Helper> seen = new HashMap<>();
    for (Helper helper : unit.helpers()) {
      if (!(helper.context().orElse(null) instanceof TypeName.OfModel)) {
        Helper earlier =
            seen.putIfAbsent(List.of(helper.name().text(), helper.context().isPresent()), helper);
        if (earlier != null && !Linker.signature(earlier).equals(Linker.signature(helper))) {
          diagnostics.warning(
              helper.name().span(),
              "Eclipse ATL does not compile this, as it has the name of the helper on line "
                  + earlier.span().line());
        }
      }
    }
  }

  private void rule(Rule rule, AtlDialect dialect) {
    Predicate<Expr> isSelf =
        part -> part instanceof Expr.Reference variable && variable.name().equals("self");
    rule.guard().ifPresent(guard -> forbid(guard, Lint::isResolveTemp, "resolveTemp in a guard"));
    Stream.concat(rule.guard().stream(), bindings(rule).map(Rule.Binding::value))
        .forEach(expression -> forbid(expression, isSelf, "'self' in a guard or binding"));
    boolean needsTo =
        dialect == AtlDialect.ATL2010
            || unit.kind() == Unit.Kind.REFINING_MODULE && rule.parent().isEmpty();
    if (needsTo
        && rule.kind() == Rule.Kind.MATCHED
        && !rule.isAbstract()
        && rule.targets().isEmpty()
        && rule.drop().isEmpty()) {
      diagnostics.error(
          rule.name().span(),
          "Eclipse ATL does not compile a matched rule without 'to' "
              + (dialect == AtlDialect.ATL2010 ? "with atl2010" : "in refining mode"));
    }
  }

  static Stream<Rule.Binding> bindings(Rule rule) {
    return rule.targets().stream().flatMap(target -> target.bindings().stream());
  }

  /** Eclipse ATL does not look into the initializers of variables. */
  private void forbid(Expr expression, Predicate<Expr> forbidden, String construct) {
    if (forbidden.test(expression)) {
      diagnostics.error(expression.span(), "Eclipse ATL does not compile " + construct);
    }
    List<Expr> parts =
        expression instanceof Expr.Let let
            ? List.of(let.body())
            : expression instanceof Expr.Iterate loop
                ? List.of(loop.source(), loop.body())
                : expression instanceof Expr.TupleLiteral || expression instanceof Expr.MapLiteral
                    ? List.of()
                    : expression.children();
    parts.forEach(part -> forbid(part, forbidden, construct));
  }

  /** The compiler of 2004 reads today's syntax, and passes over what it does not know. */
  private void newerThan2004() {
    for (Rule rule : unit.rules()) {
      rule.parent().ifPresent(parent -> tooNew(parent.span(), "'extends'"));
      if (rule.isAbstract() || rule.isNoDefault()) {
        tooNew(rule.name().span(), rule.isAbstract() ? "'abstract'" : "'nodefault'");
      } else if (rule.kind() == Rule.Kind.MATCHED && rule.sources().size() > 1) {
        tooNew(rule.sources().get(1).span(), "a second input element");
      }
      rule.sources().stream()
          .flatMap(source -> source.models().stream().limit(1))
          .forEach(model -> tooNew(model.span(), "'in' on an input element"));
      for (Rule.Target target : rule.targets()) {
        target.model().ifPresent(model -> tooNew(model.span(), "'in' on an output element"));
        target.reverseBindings().forEach(binding -> tooNew(binding.span(), "a reverse binding"));
      }
      bindings(rule)
          .filter(Rule.Binding::replaces)
          .forEach(binding -> tooNew(binding.span(), "'<:='"));
      rule.block().stream()
          .flatMap(Statement::descendants)
          .filter(
              statement ->
                  statement instanceof Statement.Assign assignment && assignment.replaces())
          .forEach(statement -> tooNew(statement.span(), "'<:='"));
    }
    for (Helper helper : unit.helpers()) {
      if (helper.context().orElse(null) instanceof TypeName.BuiltIn type
          && type.name().equals("OclAny")) {
        tooNew(type.span(), "OclAny as a context");
      }
    }
    for (Expr expression : unit.expressions().toList()) {
      if (expression instanceof Expr.Loop loop && loop.iterators().size() > 1
          || expression instanceof Expr.Iterate fold && fold.iterators().size() > 1) {
        tooNew(expression.span(), "a loop of several variables");
      }
    }
  }

  private void tooNew(Span span, String construct) {
    diagnostics.error(span, construct + " is newer than the compiler atl2004, which mistakes it");
  }
}
