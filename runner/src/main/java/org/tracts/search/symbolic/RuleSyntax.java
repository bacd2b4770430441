package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.Variable;
import org.tracts.collect.Lists;

/** Lists the parts of a rule's own text. */
final class RuleSyntax {
  private RuleSyntax() {}

  static Stream<Statement> statements(Rule rule) {
    return rule.block().stream().flatMap(Statement::descendants);
  }

  /** The outermost expressions. */
  static Stream<Expr> expressions(Rule rule) {
    List<Expr> all = new ArrayList<>(Lists.map(rule.variables(), Variable::value));
    rule.guard().ifPresent(all::add);
    for (Rule.Target target : rule.targets()) {
      target.forEach().ifPresent(loop -> all.add(loop.collection()));
      all.addAll(target.reverseBindings());
      target.bindings().forEach(binding -> all.add(binding.value()));
    }
    return Stream.concat(all.stream(), statements(rule).flatMap(RuleSyntax::expressions));
  }

  private static Stream<Expr> expressions(Statement statement) {
    if (statement instanceof Statement.If choice) {
      return Stream.of(choice.condition());
    } else if (statement instanceof Statement.For loop) {
      return Stream.of(loop.collection());
    } else if (statement instanceof Statement.Assign assign) {
      return Stream.of(assign.target(), assign.value());
    }
    return statement instanceof Statement.Evaluate one
        ? Stream.of(one.expression())
        : Stream.empty();
  }

  static Set<String> assignedVariables(Rule rule) {
    Set<String> names = new HashSet<>();
    for (Statement statement : statements(rule).toList()) {
      if (statement instanceof Statement.Assign assign
          && assign.target() instanceof Expr.Reference variable) {
        names.add(variable.name());
      }
    }
    return names;
  }

  /**
   * The names that may not mean one value throughout a rule and those that extend it: they are
   * assigned, or declared again.
   */
  static Set<String> unstableNames(List<Rule> family) {
    Set<String> unstable = new HashSet<>();
    Set<String> seen = new HashSet<>();
    family.get(0).sources().forEach(source -> seen.add(source.name().text()));
    for (Rule rule : family) {
      unstable.addAll(assignedVariables(rule));
      Stream.concat(
              rule.parameters().stream().map(parameter -> parameter.name().text()),
              rule.variables().stream().map(variable -> variable.name().text()))
          .filter(name -> !seen.add(name))
          .forEach(unstable::add);
      for (Rule.Target target : rule.targets()) {
        unstable.add(target.name().text());
        target
            .forEach()
            .filter(loop -> family.size() > 1)
            .ifPresent(loop -> unstable.add(loop.iterator().text()));
      }
    }
    return unstable;
  }
}
