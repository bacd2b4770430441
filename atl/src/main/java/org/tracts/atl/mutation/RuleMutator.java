package org.tracts.atl.mutation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;

/** Mutates the rules of a module: their heads, elements, bindings and statements. */
record RuleMutator(
    Unit module,
    MutantCollector collector,
    ReachConditions conditions,
    Alternatives alternatives,
    ExpressionMutator expressions) {

  void mutate(Rule rule) {
    Predicate<Footprint> fired = conditions.fired(rule);
    whole(rule, fired);
    // ATL tests a lazy rule's classes and guard only to choose among the rules that extend it.
    if (!rule.kind().isLazy() || rule.parent().isPresent() || isExtended(rule)) {
      rule.sources().forEach(source -> source(rule, source));
      rule.guard().ifPresent(this::guard);
    }
    rule.variables().forEach(variable -> expressions.mutate(variable.value()));
    if (rule.targets().size() > 1) {
      collector.deleteEach(
          MutationOperator.DELETE_ELEMENT,
          rule.targets().stream().map(Rule.Target::span).toList(),
          fired);
    }
    rule.targets().forEach(target -> target(rule, target, fired));
    rule.block().ifPresent(block -> statement(block, false));
  }

  private void whole(Rule rule, Predicate<Footprint> fired) {
    if (rule.parent().isPresent()) {
      // Its parent treats even the objects that this rule turns down differently without it.
      Predicate<Footprint> offered = offered(rule, List.of());
      Span parent = rule.parent().get().span();
      collector.replace(MutationOperator.DELETE_RULE, rule.span(), "", offered);
      collector.deleteFrom(MutationOperator.CHANGE_RULE, "extends", parent, parent, offered);
      return;
    }
    // A guard that never holds may still have called a rule.
    collector.replace(
        MutationOperator.DELETE_RULE,
        rule.span(),
        "",
        rule.guard().map(conditions::evaluated).map(fired::or).orElse(fired));
    if (rule.kind().isLazy()) {
      Span all = rule.span();
      Span name = rule.name().span();
      Span head =
          new Span(all.file(), all.line(), all.column(), name.endLine(), all.start(), name.end());
      String text = collector.text(head);
      collector.replace(
          MutationOperator.CHANGE_RULE,
          head,
          rule.kind() == Rule.Kind.LAZY ? "unique " + text : text.replaceFirst("unique\\s", ""),
          fired);
    }
  }

  private void guard(Expr guard) {
    Predicate<Footprint> tested = conditions.evaluated(guard);
    collector.replace(MutationOperator.DELETE_GUARD, guard.span(), "true", tested);
    collector.negate(MutationOperator.NEGATE_GUARD, guard, tested);
    expressions.mutate(guard);
  }

  private void source(Rule rule, Rule.Source source) {
    if (source.type() instanceof TypeName.OfModel type) {
      for (EClass other : alternatives.relatives(type, any -> true)) {
        Predicate<Footprint> offered = offered(rule, List.of(other));
        collector.rename(
            MutationOperator.CHANGE_SOURCE_TYPE, type.name(), other.getName(), offered);
      }
    }
  }

  /** Some object could be offered to the rule or its ancestors, or to a rule on other classes. */
  private Predicate<Footprint> offered(Rule rule, List<EClass> others) {
    List<EClass> types = new ArrayList<>(others);
    for (Rule next = rule; next != null; next = parent(next)) {
      for (Rule.Source source : next.sources()) {
        Optional<EClass> type = alternatives.eClass(source.type());
        // Such a rule may get objects that no input holds.
        if (next.kind().isLazy() || !source.models().isEmpty() || type.isEmpty()) {
          return ReachConditions.ALWAYS;
        }
        types.add(type.get());
      }
    }
    return ReachConditions.holds(types);
  }

  private Rule parent(Rule rule) {
    return module.rules().stream().filter(other -> extend(rule, other)).findFirst().orElse(null);
  }

  private boolean isExtended(Rule rule) {
    return module.rules().stream().anyMatch(other -> extend(other, rule));
  }

  private static boolean extend(Rule child, Rule parent) {
    return child.parent().filter(name -> name.text().equals(parent.name().text())).isPresent();
  }

  /** A binding that a rule below overrides is never evaluated, but counts once it is renamed. */
  private void target(Rule rule, Rule.Target target, Predicate<Footprint> fired) {
    List<String> bound =
        target.bindings().stream().map(binding -> binding.feature().text()).toList();
    boolean refined =
        module.kind() == Unit.Kind.REFINING_MODULE
            && rule.drop().isEmpty()
            && target == rule.targets().get(0);
    if (!refined && !rule.isAbstract()) {
      Predicate<EClass> fits =
          other ->
              !other.isAbstract()
                  && bound.stream().allMatch(name -> other.getEStructuralFeature(name) != null);
      for (EClass other : alternatives.others(target.type(), fits)) {
        collector.rename(
            MutationOperator.CHANGE_TARGET_TYPE, target.type().name(), other.getName(), fired);
      }
    }
    target.forEach().ifPresent(each -> expressions.mutate(each.collection()));
    collector.deleteEach(
        MutationOperator.DELETE_BINDING,
        target.reverseBindings().stream().map(Expr::span).toList(),
        fired);
    collector.deleteEach(
        MutationOperator.DELETE_BINDING,
        target.bindings().stream().map(Rule.Binding::span).toList(),
        fired);
    target.reverseBindings().forEach(binding -> expressions.mutate(binding, fired));
    for (Rule.Binding binding : target.bindings()) {
      alternatives.eClass(target.type()).ifPresent(type -> binding(binding, type, fired));
      expressions.mutate(binding.value());
    }
  }

  private void binding(Rule.Binding binding, EClass type, Predicate<Footprint> fired) {
    Name name = binding.feature();
    for (String other :
        Alternatives.features(
            type, name.text(), feature -> feature.isChangeable() && !feature.isDerived())) {
      collector.rename(MutationOperator.CHANGE_BINDING_FEATURE, name, other, fired);
    }
    Expr value = binding.value();
    // A literal has mutants of its own.
    if (!value.children().isEmpty() || value instanceof Expr.Reference) {
      List<String> constants = Alternatives.constants(type.getEStructuralFeature(name.text()));
      collector.replace(
          MutationOperator.CHANGE_BINDING_VALUE,
          value.span(),
          constants,
          conditions.evaluated(value));
    }
  }

  /** A branch needs an empty block in its place, or the next statement would move into it. */
  private void statement(Statement statement, boolean isBranch) {
    if (statement instanceof Statement.Block block) {
      block.statements().forEach(inner -> statement(inner, false));
      return;
    }
    Expr head = head(statement);
    Predicate<Footprint> ran = conditions.evaluated(head);
    if (!ExpressionMutator.prints(head)) {
      collector.replace(
          MutationOperator.DELETE_STATEMENT, statement.span(), isBranch ? "{}" : "", ran);
    }
    if (statement instanceof Statement.If conditional) {
      collector.negate(MutationOperator.NEGATE_CONDITION, head, ran);
      statement(conditional.then(), true);
      conditional.otherwise().ifPresent(otherwise -> statement(otherwise, true));
    } else if (statement instanceof Statement.For loop) {
      statement(loop.body(), false);
    } else if (statement instanceof Statement.Assign assignment) {
      expressions.mutate(assignment.target(), ran);
    }
    expressions.mutate(head);
  }

  /** What a statement that is no block evaluates whenever it runs. */
  private static Expr head(Statement statement) {
    if (statement instanceof Statement.If conditional) {
      return conditional.condition();
    } else if (statement instanceof Statement.For loop) {
      return loop.collection();
    } else if (statement instanceof Statement.Assign assignment) {
      return assignment.value();
    }
    return ((Statement.Evaluate) statement).expression();
  }
}
