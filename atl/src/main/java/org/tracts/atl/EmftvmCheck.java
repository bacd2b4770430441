package org.tracts.atl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Parameter;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.library.StandardLibrary;
import org.tracts.atl.model.FeatureAccess;

/**
 * Refuses, in a module for EMFTVM, each construct that means something else there than on EMFVM,
 * unless {@link EmftvmMeaning} gives it that meaning. So an operation must be known to be safe.
 */
record EmftvmCheck(Compilation compilation) {
  private static final Set<String> SAME_OPERATIONS =
      Set.of(
          ("= <> < <= > >= + - * / div mod abs floor round not and or xor implies size concat substring startsWith endsWith "
                  + "toUpper toLower toInteger toReal toString trim isEmpty notEmpty includes excludes includesAll excludesAll count first last at "
                  + "asSequence flatten union including excluding append prepend oclIsUndefined oclIsKindOf oclIsTypeOf "
                  + "refImmediateComposite allInstances allInstancesFrom resolveTemp")
              .split(" "));

  /** Those that give a lazy collection there, and read their operands only as far as it is read. */
  private static final Set<String> LAZY =
      Set.of(
          "select",
          "reject",
          "collect",
          "asSequence",
          "flatten",
          "union",
          "including",
          "excluding",
          "append",
          "prepend");

  private static final Set<String> NEVER_FAILING =
      Set.of("=", "<>", "oclIsUndefined", "oclIsKindOf", "oclIsTypeOf", "not", "and", "or");

  static void refuse(Diagnostics diagnostics, Span span, String construct) {
    diagnostics.error(
        span,
        construct
            + " has another meaning on EMFTVM, which this module asks for and Tracts does not have; run it there with 'transformation.command'");
  }

  private void refuse(Span span, String construct) {
    refuse(compilation.diagnostics, span, construct);
  }

  void check(Unit unit) {
    if (unit.kind() == Unit.Kind.REFINING_MODULE) {
      refuse(unit.name().span(), "refining mode");
    } else if (unit.kind() != Unit.Kind.LIBRARY && !unit.file().equals(compilation.module.file())) {
      refuse(unit.name().span(), "superimposition");
    }
    unit.helpers()
        .forEach(helper -> expression(helper.body(), unit.query().orElse(null) == helper));
    unit.rules().forEach(this::rule);
  }

  /** EMFTVM chooses among the helpers of a name by their parameters as well as their context. */
  void checkOverloading(List<Helper> helpers) {
    Map<String, List<String>> parameters = new HashMap<>();
    for (Helper helper : helpers) {
      if (helper.context().isPresent() && !helper.isAttribute()) {
        List<String> own =
            helper.parameters().stream().map(Parameter::type).map(Linker::dispatchName).toList();
        if (!parameters.computeIfAbsent(helper.name().text(), name -> own).equals(own)) {
          refuse(helper.name().span(), "overloading a helper by its parameters");
        }
      }
    }
  }

  private void rule(Rule rule) {
    rule.parent().ifPresent(parent -> refuse(parent.span(), "'extends'"));
    rule.block().ifPresent(block -> refuse(block.span(), "a 'do' block"));
    if (rule.isAbstract()) {
      refuse(rule.name().span(), "an abstract rule");
    } else if (rule.kind() == Rule.Kind.UNIQUE_LAZY || rule.kind() == Rule.Kind.CALLED) {
      refuse(rule.name().span(), rule.kind().isLazy() ? "a unique lazy rule" : "a called rule");
    } else if (rule.kind().isLazy() && rule.guard().isPresent()) {
      refuse(rule.guard().get().span(), "the guard of a lazy rule");
    } else if (rule.kind() == Rule.Kind.MATCHED && rule.sources().size() > 1) {
      refuse(rule.sources().get(1).span(), "a second input element");
    }
    rule.guard().ifPresent(guard -> expression(guard, false));
    rule.variables().forEach(variable -> expression(variable.value(), false));
    for (Rule.Target target : rule.targets()) {
      target
          .mapsTo()
          .filter(source -> target != rule.targets().get(0))
          .ifPresent(source -> refuse(source.span(), "'mapsTo' after the first output element"));
      target.forEach().ifPresent(each -> refuse(target.span(), "'distinct foreach'"));
      target.reverseBindings().forEach(binding -> refuse(binding.span(), "a reverse binding"));
      Set<String> bound = new HashSet<>();
      for (Rule.Binding binding : target.bindings()) {
        if (binding.replaces() || !bound.add(binding.feature().text())) {
          refuse(binding.span(), binding.replaces() ? "'<:='" : "a second binding of one feature");
        }
        expression(binding.value(), true);
      }
    }
  }

  /** {@code whole} tells that all elements of its value are certain to be read. */
  private void expression(Expr expression, boolean whole) {
    boolean readsAll = false;
    if (expression instanceof Expr.Call call) {
      String name = call.operation().text();
      readsAll = name.equals("size") || whole && LAZY.contains(name);
      operation(call, name);
    } else if (expression instanceof Expr.Loop loop) {
      String name = loop.operation().text();
      readsAll = whole && LAZY.contains(name);
      if (loop.iterators().size() > 1 || name.matches("one|isUnique|sortedBy")) {
        refuse(
            loop.operation().span(),
            "'" + name + "'" + (loop.iterators().size() > 1 ? " with several variables" : ""));
      } else if (LAZY.contains(name) && !whole && !isHarmless(loop.body())) {
        refuse(
            loop.operation().span(),
            "a '"
                + name
                + "' that can fail or make objects, and whose result may not be read to its end,");
      }
    } else if (expression instanceof Expr.Iterate loop) {
      readsAll = true;
      loop.iterators().stream()
          .skip(1)
          .forEach(name -> refuse(name.span(), "'iterate' with several variables"));
    } else if (expression instanceof Expr.CollectionLiteral literal
        && !literal.kind().text().equals("Sequence")) {
      refuse(literal.span(), "a collection of the kind " + literal.kind().text());
    } else if (expression instanceof Expr.Navigation navigation
        && navigation.property().text().equals(FeatureAccess.XMI_ID)) {
      refuse(navigation.property().span(), "reading " + FeatureAccess.XMI_ID);
    } else if (expression instanceof Expr.MapLiteral
        || expression instanceof Expr.TypeLiteral literal
            && literal.type() instanceof TypeName.BuiltIn) {
      refuse(
          expression.span(),
          expression instanceof Expr.MapLiteral ? "a Map" : "a built-in type as a value");
    }
    for (Expr part : expression.children()) {
      expression(part, isReadWhole(part, expression, whole, readsAll));
    }
  }

  private void operation(Expr.Call call, String name) {
    if (call.notation() == Expr.Notation.PREFIX
        && name.equals("-")
        && !(call.source() instanceof Expr.IntegerLiteral
            || call.source() instanceof Expr.RealLiteral)) {
      refuse(call.span(), "a minus before anything but a number");
    } else if (!SAME_OPERATIONS.contains(name)) {
      compilation.lint.later(
          () -> {
            DeclaredNames declared = compilation.declaredNames;
            boolean isOwn =
                declared.operations.contains(name) || declared.moduleOperations.containsKey(name);
            // A helper of that name does not show that this receiver has it.
            boolean mayBeStandard =
                !Lint.isThisModule(call.source()) && StandardLibrary.names().anyMatch(name::equals);
            if (!isOwn || mayBeStandard) {
              refuse(call.operation().span(), "the operation '" + name + "'");
            }
          });
    }
  }

  private static boolean isReadWhole(Expr part, Expr parent, boolean whole, boolean readsAll) {
    if (parent instanceof Expr.If || parent instanceof Expr.Let) {
      return whole && part != parent.children().get(0);
    }
    return readsAll
        && (part == parent.children().get(0)
            || parent instanceof Expr.Call call && call.operation().text().equals("union"));
  }

  /** Whether it makes no difference when a loop's body is evaluated, or whether it is. */
  private static boolean isHarmless(Expr body) {
    return body.descendants().stream()
        .allMatch(
            part ->
                part instanceof Expr.Call call
                    ? NEVER_FAILING.contains(call.operation().text())
                    : part.children().isEmpty());
  }
}
