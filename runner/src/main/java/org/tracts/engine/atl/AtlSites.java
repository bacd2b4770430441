package org.tracts.engine.atl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Variable;
import org.tracts.feedback.Feedback;
import org.tracts.feedback.Operator;
import org.tracts.feedback.Site;

/** Describes the expressions of a metered program, each under the index of its probe. */
final class AtlSites {
  /** A variable that is in scope within a span. */
  private record Definition(Variable variable, Span scope) {
    boolean covers(Span use) {
      return scope.file().equals(use.file())
          && scope.start() <= use.start()
          && use.end() <= scope.end();
    }
  }

  private final AtlProgram program;
  private final Map<Span, Integer> probes = new HashMap<>();
  private final Map<String, List<Definition>> definitions = new HashMap<>();
  private final Map<Span, Boolean> constants = new HashMap<>();

  private AtlSites(AtlProgram program) {
    this.program = program;
    program
        .module()
        .rules()
        .forEach(rule -> rule.variables().forEach(each -> define(each, rule.span())));
    program
        .expressions()
        .forEach(
            (probe, expression) -> {
              probes.putIfAbsent(expression.span(), probe);
              if (expression instanceof Expr.Let let) {
                define(let.variable(), let.body().span());
              }
            });
  }

  /** {@code urgency} multiplies the weight of what stands at a place. */
  static List<Site> of(AtlProgram metered, ToDoubleFunction<Span> urgency) {
    AtlSites sites = new AtlSites(metered);
    List<Site> all = new ArrayList<>(Collections.nCopies(metered.probes().size(), Site.NONE));
    metered
        .expressions()
        .forEach(
            (probe, expression) -> {
              float weight = metered.isCondition(expression) ? Feedback.POINT : Site.PART;
              all.set(
                  probe,
                  sites.site(
                      expression, (float) (weight * urgency.applyAsDouble(expression.span()))));
            });
    return all;
  }

  private void define(Variable variable, Span scope) {
    definitions
        .computeIfAbsent(variable.name().text(), name -> new ArrayList<>())
        .add(new Definition(variable, scope));
  }

  private Site site(Expr expression, float weight) {
    if (isConstant(expression)) {
      return Site.NONE;
    }
    List<Expr> operands = expression.children();
    String name = "";
    Operator operator = Operator.OTHER;
    if (expression instanceof Expr.Reference reference) {
      operator = Operator.VARIABLE;
      operands =
          definitions.getOrDefault(reference.name(), List.of()).stream()
              .filter(definition -> definition.covers(reference.span()))
              .max(Comparator.comparingInt(definition -> definition.scope().start()))
              .map(definition -> List.of(definition.variable().value()))
              .orElse(List.of());
    } else if (expression instanceof Expr.Navigation navigation) {
      operator = Operator.NAVIGATION;
      name = navigation.property().text();
    } else if (expression instanceof Expr.Call call) {
      operator = Operator.of(call.operation().text());
    } else if (expression instanceof Expr.Loop loop) {
      operator = Operator.of(loop.operation().text());
    } else if (expression instanceof Expr.If) {
      operator = Operator.IF;
    }
    List<Integer> numbers =
        operands.stream()
            .map(operand -> probes.get(operand.span()))
            .filter(Objects::nonNull)
            .toList();
    return new Site(operator, numbers, name, weight);
  }

  /** Whether it reads no variable, and calls nothing on a class. */
  private boolean isConstant(Expr expression) {
    Boolean known = constants.get(expression.span());
    if (known == null) {
      known =
          !(expression instanceof Expr.Reference)
              && !(expression instanceof Expr.Call call
                  && call.source() instanceof Expr.TypeLiteral)
              && expression.children().stream().allMatch(this::isConstant);
      constants.put(expression.span(), known);
    }
    return known;
  }
}
