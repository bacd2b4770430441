package org.tracts.search.symbolic;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.trace.Probe;

/** One walk through a rule and those that extend it. */
final class RuleWalk {
  /** What a guard gives, and the paths on which it accepts and rejects. */
  private record Guard(Symbol holds, ReachCondition accepted, Optional<ReachCondition> rejected) {}

  /** The paths after a rule has made its targets, and after it has bound them. */
  private record Firing(ReachCondition created, ReachCondition bound) {}

  private final PathExplorer explorer;
  private final Rule root;
  private final Set<String> unstable;

  /** With inheritance, the text does not tell which parts run, nor in which order. */
  private final boolean standsAlone;

  RuleWalk(PathExplorer explorer, Rule root) {
    this.explorer = explorer;
    this.root = root;
    unstable = RuleSyntax.unstableNames(explorer.family(root).toList());
    standsAlone = explorer.extending(root).isEmpty();
  }

  /** Walks a matched rule, whose turn it is to match. */
  void match(Bindings given, ReachCondition offered, PathOrigin.Turn matching) {
    Bindings sources = given.without(unstable);
    Guard guard = guard(root, sources, offered.from(matching));
    PathOrigin.Turn binding = new PathOrigin.Turn(explorer.bindingOrder(root), matching.objects());
    Firing firing = fire(root, sources, sources, guard.accepted(), Optional.of(binding));
    if (root.sources().size() == 1 && matching.objects().size() == 1) {
      explorer.add(new PathExplorer.Passage(root, matching, guard.rejected(), firing.created()));
      if (standsAlone) {
        explorer.add(new PathExplorer.Passage(root, binding, guard.rejected(), firing.bound()));
      }
    }
  }

  /** Walks a lazy or called rule. */
  void call(Bindings given, ReachCondition path) {
    Bindings sources = given.without(unstable);
    if (standsAlone || root.isAbstract()) {
      root.guard()
          .ifPresent(
              guard ->
                  explorer.markNeverRun(guard.span(), "ATL never tests this lazy rule's guard."));
    } else {
      guard(root, sources, path);
    }
    fire(root, sources, sources, path, Optional.empty());
  }

  private Guard guard(Rule rule, Bindings sources, ReachCondition path) {
    if (rule.guard().isEmpty()) {
      return new Guard(Symbol.TRUE, path, Optional.empty());
    }
    Expr guard = rule.guard().get();
    Symbol value = explorer.evaluate(guard, sources, path);
    List<ReachCondition> ways = explorer.branch(guard, value, path);
    explorer.visit(Probe.Kind.GUARD_TRUE, guard.span(), ways.get(0));
    explorer.visit(Probe.Kind.GUARD_FALSE, guard.span(), ways.get(1));
    return new Guard(Logic.isTrue(value), ways.get(0), Optional.of(ways.get(1)));
  }

  /** {@code binding} is the later turn in which a matched rule binds. */
  private Firing fire(
      Rule rule,
      Bindings sources,
      Bindings inherited,
      ReachCondition accepted,
      Optional<PathOrigin> binding) {
    explorer.visit(Probe.Kind.RULE, rule.span(), accepted);
    Bindings scope = inherited;
    ReachCondition path = accepted;
    for (Variable variable : rule.variables()) {
      Symbol value = explorer.evaluate(variable.value(), scope, path);
      scope = scope.with(variable.name().text(), value).without(unstable);
      path = standsAlone ? explorer.surviving(variable.value(), value, path) : path;
    }
    // The collections and reverse bindings of all the elements may come before any binding.
    for (Rule.Target target : rule.targets()) {
      for (Expr reverse : target.reverseBindings()) {
        explorer.visit(Probe.Kind.BINDING, reverse.span(), path);
        explorer.walk(reverse, scope, path);
      }
      if (target.forEach().isPresent()) {
        Rule.ForEach loop = target.forEach().get();
        explorer.walk(loop.collection(), scope.without(Set.of(loop.iterator().text())), path);
      }
    }
    ReachCondition created = path;
    path = binding.map(created::from).orElse(created);
    for (Rule.Target target : rule.targets()) {
      if (target.forEach().isPresent() && standsAlone) {
        Rule.ForEach loop = target.forEach().get();
        explorer.iterate(
            loop.collection(), List.of(loop.iterator()), scope, path, (s, p) -> bind(target, s, p));
      } else {
        path = bind(target, scope, path);
      }
    }
    if (rule.block().isPresent()) {
      path = execute(rule.block().get(), scope, path);
    }
    ReachCondition untaken = accepted;
    for (Rule child : inOrderOfChoice(explorer.extending(rule))) {
      Guard guard = guard(child, sources, narrowed(child, sources, untaken));
      fire(child, sources, scope, guard.accepted(), binding);
      untaken = passedOver(child, guard, sources, untaken);
    }
    return new Firing(created, path);
  }

  /** ATL takes the first rule that accepts, and tries those with a guard before the others. */
  private static List<Rule> inOrderOfChoice(List<Rule> children) {
    return children.stream()
        .sorted(Comparator.comparing(child -> child.guard().isEmpty()))
        .toList();
  }

  private ReachCondition narrowed(Rule child, Bindings sources, ReachCondition accepted) {
    ReachCondition path = accepted;
    for (Rule.Source source : child.sources()) {
      path =
          path.deciding(
              conforms(source, sources).orElse(Symbol.TRUE),
              () -> source.name().text() + " is an instance of " + source.type());
    }
    return path;
  }

  private ReachCondition passedOver(
      Rule child, Guard guard, Bindings sources, ReachCondition path) {
    Symbol accepts = guard.holds();
    for (Rule.Source source : child.sources()) {
      accepts = Logic.and(accepts, conforms(source, sources).orElse(Symbol.FALSE));
    }
    return path.deciding(
        Logic.not(accepts), () -> "rule " + child.name().text() + " does not match first");
  }

  /** The condition that a source is of the class which a rule asks for, if that is known. */
  private Optional<Symbol> conforms(Rule.Source source, Bindings sources) {
    return Optional.ofNullable(sources.values().get(source.name().text()))
        .filter(object -> object.sort.is(SymbolSort.Kind.OBJECT))
        .flatMap(
            object ->
                explorer
                    .effects
                    .sourceClass(source.type())
                    .map(type -> Logic.kind(object, explorer.schema.kinds(type))));
  }

  private ReachCondition bind(Rule.Target target, Bindings scope, ReachCondition before) {
    ReachCondition path = before;

    for (Rule.Binding binding : target.bindings()) {
      explorer.visit(Probe.Kind.BINDING, binding.span(), path);
      explorer.add(
          new PathExplorer.Step(
              binding.value(), Optional.of(new PathExplorer.Bound(target, binding)), scope, path));
      Symbol value = explorer.evaluate(binding.value(), scope, path);
      path = standsAlone ? explorer.surviving(binding.value(), value, path) : path;
    }
    return path;
  }

  /** Returns the path after the statement. */
  private ReachCondition execute(Statement statement, Bindings scope, ReachCondition path) {
    if (statement instanceof Statement.Block block) {
      ReachCondition after = path;
      for (Statement inner : block.statements()) {
        after = execute(inner, scope, after);
      }
      return after;
    } else if (statement instanceof Statement.If choice) {
      Symbol value = explorer.evaluate(choice.condition(), scope, path);
      ReachCondition tested = explorer.surviving(choice.condition(), value, path);
      List<ReachCondition> ways = explorer.branch(choice.condition(), value, tested);
      Span other = choice.otherwise().map(Statement::span).orElse(choice.condition().span());
      explorer.visit(Probe.Kind.THEN, choice.then().span(), ways.get(0));
      explorer.visit(Probe.Kind.ELSE, other, ways.get(1));
      execute(choice.then(), scope, ways.get(0));
      choice.otherwise().ifPresent(otherwise -> execute(otherwise, scope, ways.get(1)));
      return tested;
    } else if (statement instanceof Statement.For loop) {
      explorer.iterate(
          loop.collection(),
          List.of(loop.iterator()),
          scope,
          path,
          (s, p) -> execute(loop.body(), s.without(unstable), p));
      return path;
    } else if (statement instanceof Statement.Assign assign) {
      explorer.visit(Probe.Kind.BINDING, assign.span(), path);
      assign.target().children().forEach(owner -> explorer.walk(owner, scope, path));
      return after(assign.value(), scope, path);
    }
    return after(((Statement.Evaluate) statement).expression(), scope, path);
  }

  private ReachCondition after(Expr expression, Bindings scope, ReachCondition path) {
    return explorer.surviving(expression, explorer.evaluate(expression, scope, path), path);
  }
}
