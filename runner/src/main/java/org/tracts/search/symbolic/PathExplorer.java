package org.tracts.search.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.trace.Probe;
import org.tracts.collect.Lists;
import org.tracts.search.symbolic.Routines.Routine;

/**
 * Walks a module from its entry points, and gives each point its path conditions: a run that
 * reaches the point meets one of them. A routine is walked from each call site, and once for any
 * arguments at all if it is recursive or has too many.
 */
final class PathExplorer {
  private static final int CALL_SITES = 12;
  private static final int CALL_DEPTH = 12;
  private static final int LONGEST_QUOTE = 70;

  private record Place(Probe.Kind kind, Span span) {}

  private final AtlProgram program;
  private final SourceSchema schema;
  private final ModuleEffects effects;
  private final Routines routines;
  final ExpressionTranslator translator;
  private final Map<String, List<Rule>> children;
  private final Map<Place, List<PathCondition>> paths = new HashMap<>();
  private final Map<Span, String> neverRun = new LinkedHashMap<>();
  private final Map<Routine, Integer> calls = new HashMap<>();
  private final Set<Routine> running = new HashSet<>();
  private final List<Routine> general = new ArrayList<>();

  PathExplorer(AtlProgram program, SourceSchema schema, ModuleEffects effects) {
    this.program = program;
    this.schema = schema;
    this.effects = effects;
    routines = new Routines(program, effects);
    translator = new ExpressionTranslator(schema, effects, routines);
    List<Rule> rules = program.module().rules();
    children = Lists.groupBy(rules, rule -> rule.parent().map(Name::text).orElse(""));
    for (Routine routine : routines.all()) {
      if (routine.isField()) {
        enter(routine, Symbol.MODULE, List.of(), PathCondition.START);
      } else if (isCalledImplicitly(routine)) {
        general.add(routine);
      }
    }
    matchedRoots().forEach(this::match);
    for (int i = 0; i < general.size(); i++) {
      walkInGeneral(general.get(i));
    }
    for (Routine routine : routines.all()) {
      if (!calls.containsKey(routine) && !general.contains(routine)) {
        String reason = "No code that can run calls " + routine.name() + ".";
        routine.helper.ifPresent(helper -> neverRun.put(helper.span(), reason));
        routine.rule.stream().flatMap(this::family).forEach(r -> neverRun.put(r.span(), reason));
      }
    }
  }

  private boolean isCalledImplicitly(Routine routine) {
    return routine.isAttribute()
        ? effects.readsByName()
        : Set.of(">", "+", "at", "oclIsKindOf").contains(routine.name())
            || routine.rule.stream()
                .map(Rule::kind)
                .anyMatch(kind -> kind == Rule.Kind.ENTRYPOINT || kind == Rule.Kind.ENDPOINT);
  }

  List<Rule> matchedRoots() {
    return Lists.filter(
        children.getOrDefault("", List.of()), rule -> rule.kind() == Rule.Kind.MATCHED);
  }

  private Stream<Rule> family(Rule rule) {
    return Stream.concat(Stream.of(rule), extending(rule).stream().flatMap(this::family));
  }

  private List<Rule> extending(Rule rule) {
    return children.getOrDefault(rule.name().text(), List.of());
  }

  List<PathCondition> paths(Probe probe) {
    return paths.getOrDefault(new Place(probe.kind(), probe.span()), List.of());
  }

  /** Why no run reaches the point, if that takes no solver. */
  Optional<String> neverRun(Probe probe) {
    Span point = probe.span();
    return neverRun.entrySet().stream()
        .filter(
            entry ->
                entry.getKey().file().equals(point.file())
                    && entry.getKey().start() <= point.start()
                    && point.end() <= entry.getKey().end())
        .map(Map.Entry::getValue)
        .findFirst()
        .filter(reason -> paths(probe).isEmpty());
  }

  /** The objects that an element of {@code from} is offered, if they are all in the source. */
  Optional<Symbol> extent(Rule.Source source) {
    return effects
        .sourceClass(source.type())
        .filter(type -> effects.matchesSourceOnly(source))
        .map(schema::extent);
  }

  private void visit(Probe.Kind kind, Span span, PathCondition path) {
    paths.computeIfAbsent(new Place(kind, span), key -> new ArrayList<>()).add(path);
  }

  private void match(Rule rule) {
    Bindings scope = Bindings.NONE;
    PathCondition path = PathCondition.START;
    for (Rule.Source source : rule.sources()) {
      Optional<Symbol> extent = extent(source);
      if (extent.isPresent()) {
        Symbol object = translator.element(extent.get());
        scope = scope.with(source.name().text(), object);
        path = having(object, extent.get(), path);
        EClass type = (EClass) extent.get().data;
        if (object.sort.classes().isEmpty()) {
          String reason =
              "No model has an instance of %s: %s."
                  .formatted(type.getName(), schema.whyNoInstance(type));
          family(rule).forEach(member -> neverRun.put(member.span(), reason));
          return;
        }
      }
    }
    new RuleWalk(rule).root(scope, path);
  }

  private static PathCondition having(Symbol object, Symbol extent, PathCondition path) {
    return path.deciding(
        Logic.member(object, extent),
        () -> "there is an instance of " + ((EClass) extent.data).getName());
  }

  private void walkInGeneral(Routine routine) {
    Optional<Symbol> extent =
        routine
            .helper
            .flatMap(Helper::context)
            .flatMap(effects::sourceClass)
            .filter(effects::isOnlyInSource)
            .map(schema::extent);
    Symbol self =
        extent
            .map(all -> translator.element(all))
            .orElseGet(() -> translator.unknown(Bindings.NONE));
    walk(
        routine,
        self,
        List.of(),
        extent.map(all -> having(self, all, PathCondition.START)).orElse(PathCondition.START));
  }

  private void enter(Routine routine, Symbol self, List<Symbol> arguments, PathCondition path) {
    if (!running.contains(routine)
        && running.size() < CALL_DEPTH
        && calls.merge(routine, 1, Integer::sum) <= CALL_SITES) {
      walk(routine, self, arguments, path);
    } else if (!general.contains(routine)) {
      general.add(routine);
    }
  }

  private void walk(Routine routine, Symbol self, List<Symbol> arguments, PathCondition path) {
    running.add(routine);
    if (routine.helper.isPresent()) {
      Helper helper = routine.helper.get();
      visit(Probe.Kind.HELPER, helper.span(), path);
      List<String> names = Lists.map(helper.parameters(), parameter -> parameter.name().text());
      walk(helper.body(), Bindings.NONE.calling(self, names, arguments), path);
    } else {
      Rule rule = routine.rule.orElseThrow();
      List<String> names =
          Lists.concat(
              Lists.map(rule.sources(), source -> source.name().text()),
              Lists.map(rule.parameters(), parameter -> parameter.name().text()));
      new RuleWalk(rule).root(Bindings.NONE.calling(Symbol.MODULE, names, arguments), path);
    }
    running.remove(routine);
  }

  private void walk(Expr expression, Bindings scope, PathCondition path) {
    if (expression instanceof Expr.If choice) {
      List<PathCondition> ways = branch(choice.condition(), scope, path);
      visit(Probe.Kind.THEN, choice.then().span(), ways.get(0));
      visit(Probe.Kind.ELSE, choice.otherwise().span(), ways.get(1));
      walk(choice.then(), scope, ways.get(0));
      walk(choice.otherwise(), scope, ways.get(1));
    } else if (expression instanceof Expr.Let let) {
      Symbol value = evaluate(let.variable().value(), scope, path);
      walk(let.body(), scope.with(let.variable().name().text(), value), path);
    } else if (expression instanceof Expr.Loop loop) {
      iterate(loop.source(), loop.iterators(), scope, path, (s, p) -> walk(loop.body(), s, p));
    } else if (expression instanceof Expr.Iterate loop) {
      Set<String> accumulator = Set.of(loop.accumulator().name().text());
      List<String> iterators = Lists.map(loop.iterators(), Name::text);
      walk(loop.accumulator().value(), scope.without(iterators).without(accumulator), path);
      iterate(
          loop.source(),
          loop.iterators(),
          scope,
          path,
          (s, p) -> walk(loop.body(), s.without(accumulator), p));
    } else {
      expression.children().forEach(child -> walk(child, scope, path));
      if (expression instanceof Expr.Navigation step) {
        call(step.property(), true, step.children(), scope, path);
      } else if (expression instanceof Expr.Call call) {
        call(call.operation(), false, call.children(), scope, path);
      }
    }
  }

  private Symbol evaluate(Expr expression, Bindings scope, PathCondition path) {
    walk(expression, scope, path);
    return translator.translate(expression, scope);
  }

  /** The paths on which a condition holds, and on which it does not. */
  private List<PathCondition> branch(Expr condition, Bindings scope, PathCondition path) {
    Symbol value = evaluate(condition, scope, path);
    return List.of(deciding(condition, value, true, path), deciding(condition, value, false, path));
  }

  PathCondition deciding(Expr condition, Symbol value, boolean holds, PathCondition path) {
    return surviving(condition, value, path)
        .deciding(
            holds ? Logic.isTrue(value) : Logic.not(Logic.isTrue(value)),
            () -> quote(condition) + (holds ? " holds" : " does not hold"));
  }

  private PathCondition surviving(Expr expression, Symbol value, PathCondition path) {
    return path.surviving(value, () -> quote(expression) + " does not crash");
  }

  private void iterate(
      Expr source,
      List<Name> iterators,
      Bindings outer,
      PathCondition before,
      BiConsumer<Bindings, PathCondition> body) {
    Symbol all = evaluate(source, outer, before);
    PathCondition path = surviving(source, all, before);
    Bindings scope = outer.without(Lists.map(iterators, Name::text));
    for (Name iterator : all.sort.isCollection() ? iterators : List.<Name>of()) {
      Symbol each = translator.element(all);
      scope = scope.with(iterator.text(), each);
      path = path.deciding(Logic.member(each, all), () -> quote(source) + " has an element");
    }
    body.accept(scope, path);
  }

  /** {@code operands} are the receiver and the arguments. */
  private void call(
      Name name, boolean isAttribute, List<Expr> operands, Bindings scope, PathCondition before) {
    if (!routines.declares(name.text(), isAttribute)) {
      return;
    }
    List<Symbol> values = Lists.map(operands, operand -> translator.translate(operand, scope));
    PathCondition path = before;
    for (int i = 0; i < values.size(); i++) {
      path = surviving(operands.get(i), values.get(i), path);
    }
    for (Routines.Callee callee : routines.callees(name.text(), isAttribute, values.get(0))) {
      enter(
          callee.routine(),
          values.get(0),
          values.subList(1, values.size()),
          path.deciding(
              callee.condition(),
              () -> quote(operands.get(0)) + " is in the context of that " + name.text()));
    }
  }

  private String quote(Expr expression) {
    Span span = expression.span();
    Unit unit =
        program.units().stream()
            .filter(u -> u.file().equals(span.file()))
            .findFirst()
            .orElseThrow();
    String text = StringUtils.normalizeSpace(unit.text().substring(span.start(), span.end()));
    return "`%s` (line %d%s)"
        .formatted(
            StringUtils.abbreviate(text, LONGEST_QUOTE),
            span.line(),
            unit == program.module() ? "" : " of " + unit.name().text());
  }

  /** One walk through a rule and those that extend it. */
  private final class RuleWalk {
    private final Rule root;
    private final Set<String> unstable;

    /** With inheritance, the text does not tell which parts run, nor in which order. */
    private final boolean standsAlone;

    RuleWalk(Rule root) {
      this.root = root;
      unstable = RuleSyntax.unstableNames(family(root).toList());
      standsAlone = extending(root).isEmpty();
    }

    void root(Bindings given, PathCondition path) {
      Bindings scope = given.without(unstable);
      if (root.kind() == Rule.Kind.MATCHED) {
        fire(root, scope, guard(root, scope, path));
        return;
      }
      if (standsAlone || root.isAbstract()) {
        root.guard()
            .ifPresent(
                guard -> neverRun.put(guard.span(), "ATL never tests this lazy rule's guard."));
      } else {
        guard(root, scope, path);
      }
      fire(root, scope, path);
    }

    private PathCondition guard(Rule rule, Bindings scope, PathCondition path) {
      if (rule.guard().isEmpty()) {
        return path;
      }
      List<PathCondition> ways = branch(rule.guard().get(), scope, path);
      visit(Probe.Kind.GUARD_TRUE, rule.guard().get().span(), ways.get(0));
      visit(Probe.Kind.GUARD_FALSE, rule.guard().get().span(), ways.get(1));
      return ways.get(0);
    }

    private void fire(Rule rule, Bindings inherited, PathCondition accepted) {
      visit(Probe.Kind.RULE, rule.span(), accepted);
      Bindings scope = inherited;
      PathCondition path = accepted;
      for (Variable variable : rule.variables()) {
        Symbol value = evaluate(variable.value(), scope, path);
        scope = scope.with(variable.name().text(), value).without(unstable);
        path = standsAlone ? surviving(variable.value(), value, path) : path;
      }
      // The collections of all the elements are computed before any binding.
      for (Rule.Target target : rule.targets()) {
        if (target.forEach().isPresent()) {
          Rule.ForEach loop = target.forEach().get();
          walk(loop.collection(), scope.without(Set.of(loop.iterator().text())), path);
        }
      }
      for (Rule.Target target : rule.targets()) {
        if (target.forEach().isPresent() && standsAlone) {
          Rule.ForEach loop = target.forEach().get();
          iterate(
              loop.collection(),
              List.of(loop.iterator()),
              scope,
              path,
              (s, p) -> bind(target, s, p));
        } else {
          path = bind(target, scope, path);
        }
      }
      if (rule.block().isPresent()) {
        execute(rule.block().get(), scope, path);
      }
      for (Rule child : extending(rule)) {
        fire(child, scope, guard(child, scope, narrowed(child, scope, accepted)));
      }
    }

    private PathCondition narrowed(Rule child, Bindings scope, PathCondition accepted) {
      PathCondition path = accepted;
      for (Rule.Source source : child.sources()) {
        Symbol object = scope.values().get(source.name().text());
        Optional<EClass> type = effects.sourceClass(source.type());
        if (object != null && object.sort.is(Sort.Kind.OBJECT) && type.isPresent()) {
          path =
              path.deciding(
                  Logic.kind(object, schema.kinds(type.get())),
                  () -> source.name().text() + " is an instance of " + type.get().getName());
        }
      }
      return path;
    }

    private PathCondition bind(Rule.Target target, Bindings scope, PathCondition before) {
      PathCondition path = before;
      for (Expr reverse : target.reverseBindings()) {
        visit(Probe.Kind.BINDING, reverse.span(), path);
        walk(reverse, scope, path);
      }
      for (Rule.Binding binding : target.bindings()) {
        visit(Probe.Kind.BINDING, binding.span(), path);
        Symbol value = evaluate(binding.value(), scope, path);
        path = standsAlone ? surviving(binding.value(), value, path) : path;
      }
      return path;
    }

    private void execute(Statement statement, Bindings scope, PathCondition path) {
      if (statement instanceof Statement.Block block) {
        block.statements().forEach(inner -> execute(inner, scope, path));
      } else if (statement instanceof Statement.If choice) {
        List<PathCondition> ways = branch(choice.condition(), scope, path);
        Span other = choice.otherwise().map(Statement::span).orElse(choice.condition().span());
        visit(Probe.Kind.THEN, choice.then().span(), ways.get(0));
        visit(Probe.Kind.ELSE, other, ways.get(1));
        execute(choice.then(), scope, ways.get(0));
        choice.otherwise().ifPresent(otherwise -> execute(otherwise, scope, ways.get(1)));
      } else if (statement instanceof Statement.For loop) {
        iterate(
            loop.collection(),
            List.of(loop.iterator()),
            scope,
            path,
            (s, p) -> execute(loop.body(), s.without(unstable), p));
      } else if (statement instanceof Statement.Assign assign) {
        visit(Probe.Kind.BINDING, assign.span(), path);
        assign.target().children().forEach(owner -> walk(owner, scope, path));
        walk(assign.value(), scope, path);
      } else {
        walk(((Statement.Evaluate) statement).expression(), scope, path);
      }
    }
  }
}
