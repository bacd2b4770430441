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
import org.tracts.atl.ast.Unit;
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

  /**
   * A turn of a rule with one source. Unless it crashes, each object takes one of the two paths.
   */
  record Passage(
      Rule rule,
      PathOrigin.Turn turn,
      Optional<ReachCondition> rejected,
      ReachCondition completed) {}

  /** A binding, with its output element. */
  record Bound(Rule.Target target, Rule.Binding binding) {}

  /** An expression as one path gets to it. With a binding, it stands for that. */
  record Step(Expr value, Optional<Bound> binding, Bindings scope, ReachCondition path) {}

  private final AtlProgram program;
  final SourceSchema schema;
  final ModuleEffects effects;
  final Routines routines;
  final ExpressionTranslator translator;
  private final Map<String, List<Rule>> children;
  private final Map<Place, List<ReachCondition>> paths = new HashMap<>();
  private final Map<Span, String> neverRun = new LinkedHashMap<>();
  private final Map<Routine, Integer> calls = new HashMap<>();
  private final Set<Routine> running = new HashSet<>();
  private final List<Routine> general = new ArrayList<>();
  private final Map<Routine, List<ReachCondition>> unfollowed = new HashMap<>();
  private final List<Passage> passages = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  PathExplorer(AtlProgram program, SourceSchema schema, ModuleEffects effects) {
    this.program = program;
    this.schema = schema;
    this.effects = effects;
    routines = new Routines(program, effects);
    translator = new ExpressionTranslator(schema, effects, routines);
    List<Rule> rules = program.module().rules();
    children = Lists.groupBy(rules, rule -> rule.parent().map(Name::text).orElse(""));
    ReachCondition start = computeFields();
    for (Routine routine : routines.all()) {
      if (isCalledImplicitly(routine)) {
        defer(routine, ReachCondition.START);
      } else if (routine.isEntryOrEnd()) {
        enter(routine, Symbol.MODULE, List.of(), start);
      }
    }
    matchedRoots().forEach(rule -> match(rule, start));
    for (int i = 0; i < general.size(); i++) {
      walkInGeneral(general.get(i));
    }
    for (Routine routine : routines.all()) {
      if (!calls.containsKey(routine) && !general.contains(routine)) {
        String reason = routine.notCalled();
        routine.helper.ifPresent(helper -> neverRun.put(helper.span(), reason));
        routine.rule.stream().flatMap(this::family).forEach(r -> neverRun.put(r.span(), reason));
      }
    }
  }

  /** The path after the module's attributes. It is kept short: it only notes a certain crash. */
  private ReachCondition computeFields() {
    ReachCondition path = ReachCondition.START;
    for (Routine field : Lists.filter(routines.all(), Routine::isField)) {
      enter(field, Symbol.MODULE, List.of(), path);
      Expr body = field.helper.orElseThrow().body();
      Symbol value = translator.translate(body, Bindings.NONE);
      if (Logic.safe(value).equals(Symbol.FALSE)) {
        path = surviving(body, value, path);
      }
    }
    return path;
  }

  /** The library calls some operations itself, and reflection may read any attribute. */
  private boolean isCalledImplicitly(Routine routine) {
    return routine.isAttribute()
        ? effects.readsByName() && !routine.isField()
        : Set.of(">", "+", "at", "oclIsKindOf").contains(routine.name());
  }

  /** The paths at those calls of a routine for which it was walked with any arguments. */
  List<ReachCondition> unfollowedCalls(Routine routine) {
    return unfollowed.get(routine);
  }

  List<Passage> passages() {
    return passages;
  }

  List<Step> steps() {
    return steps;
  }

  void add(Step step) {
    steps.add(step);
  }

  void add(Passage passage) {
    passages.add(passage);
  }

  /** All rules match in the order of the text, and then all bind in that order. */
  int bindingOrder(Rule root) {
    return program.module().rules().size()
        + family(root).mapToInt(this::matchingOrder).min().orElseThrow();
  }

  private int matchingOrder(Rule rule) {
    return Lists.map(program.module().rules(), Rule::span).indexOf(rule.span());
  }

  void markNeverRun(Span span, String reason) {
    neverRun.put(span, reason);
  }

  List<Rule> matchedRoots() {
    return Lists.filter(
        children.getOrDefault("", List.of()), rule -> rule.kind() == Rule.Kind.MATCHED);
  }

  Stream<Rule> family(Rule rule) {
    return Stream.concat(Stream.of(rule), extending(rule).stream().flatMap(this::family));
  }

  List<Rule> extending(Rule rule) {
    return children.getOrDefault(rule.name().text(), List.of());
  }

  List<ReachCondition> paths(Probe probe) {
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
        .filter(type -> effects.matchesSourceOnly(source, type))
        .map(schema::extent);
  }

  void visit(Probe.Kind kind, Span span, ReachCondition path) {
    paths.computeIfAbsent(new Place(kind, span), key -> new ArrayList<>()).add(path);
  }

  private void match(Rule rule, ReachCondition start) {
    Bindings scope = Bindings.NONE;
    ReachCondition path = start;
    List<Symbol> objects = new ArrayList<>();
    for (Rule.Source source : rule.sources()) {
      Optional<Symbol> extent = extent(source);
      if (extent.isPresent()) {
        Symbol object = translator.element(extent.get());
        scope = scope.with(source.name().text(), object);
        path = having(object, extent.get(), path);
        objects.add(object);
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
    new RuleWalk(this, rule).match(scope, path, new PathOrigin.Turn(matchingOrder(rule), objects));
  }

  private static ReachCondition having(Symbol object, Symbol extent, ReachCondition path) {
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
    ReachCondition called = ReachCondition.START.from(new PathOrigin.AnyCall(routine));
    walk(routine, self, List.of(), extent.map(all -> having(self, all, called)).orElse(called));
  }

  private void enter(Routine routine, Symbol self, List<Symbol> arguments, ReachCondition path) {
    if (!running.contains(routine)
        && running.size() < CALL_DEPTH
        && calls.merge(routine, 1, Integer::sum) <= CALL_SITES) {
      walk(routine, self, arguments, path);
    } else {
      defer(routine, path);
    }
  }

  private void defer(Routine routine, ReachCondition caller) {
    if (!unfollowed.containsKey(routine)) {
      general.add(routine);
    }
    unfollowed.computeIfAbsent(routine, key -> new ArrayList<>()).add(caller);
  }

  private void walk(Routine routine, Symbol self, List<Symbol> arguments, ReachCondition path) {
    running.add(routine);
    if (routine.helper.isPresent()) {
      Helper helper = routine.helper.get();
      visit(Probe.Kind.HELPER, helper.span(), path);
      List<String> names = Lists.map(helper.parameters(), parameter -> parameter.name().text());
      walk(helper.body(), Bindings.NONE.calling(routine, self, names, arguments), path);
    } else {
      Rule rule = routine.rule.orElseThrow();
      List<String> names =
          Lists.concat(
              Lists.map(rule.sources(), source -> source.name().text()),
              Lists.map(rule.parameters(), parameter -> parameter.name().text()));
      new RuleWalk(this, rule)
          .call(Bindings.NONE.calling(routine, Symbol.MODULE, names, arguments), path);
    }
    running.remove(routine);
  }

  void walk(Expr expression, Bindings scope, ReachCondition path) {
    add(new Step(expression, Optional.empty(), scope, path));
    if (expression instanceof Expr.If choice) {
      List<ReachCondition> ways =
          branch(choice.condition(), evaluate(choice.condition(), scope, path), path);
      visit(Probe.Kind.THEN, choice.then().span(), ways.get(0));
      visit(Probe.Kind.ELSE, choice.otherwise().span(), ways.get(1));
      walk(choice.then(), scope, ways.get(0));
      walk(choice.otherwise(), scope, ways.get(1));
    } else if (expression instanceof Expr.Let let) {
      Symbol value = evaluate(let.variable().value(), scope, path);
      walk(
          let.body(),
          scope.with(let.variable().name().text(), value),
          surviving(let.variable().value(), value, path));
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

  Symbol evaluate(Expr expression, Bindings scope, ReachCondition path) {
    walk(expression, scope, path);
    return translator.translate(expression, scope);
  }

  /** The paths on which a condition holds, and on which it does not. */
  List<ReachCondition> branch(Expr condition, Symbol value, ReachCondition before) {
    ReachCondition path = surviving(condition, value, before);
    return List.of(deciding(condition, value, true, path), deciding(condition, value, false, path));
  }

  ReachCondition deciding(Expr condition, Symbol value, boolean holds, ReachCondition path) {
    return surviving(condition, value, path)
        .deciding(
            holds ? Logic.isTrue(value) : Logic.not(Logic.isTrue(value)),
            () -> quote(condition) + (holds ? " holds" : " does not hold"));
  }

  ReachCondition surviving(Expr expression, Symbol value, ReachCondition path) {
    return path.surviving(value, () -> quote(expression));
  }

  void iterate(
      Expr source,
      List<Name> iterators,
      Bindings outer,
      ReachCondition before,
      BiConsumer<Bindings, ReachCondition> body) {
    Symbol all = evaluate(source, outer, before);
    ReachCondition path = surviving(source, all, before);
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
      Name name, boolean isAttribute, List<Expr> operands, Bindings scope, ReachCondition before) {
    if (!routines.declares(name.text(), isAttribute)) {
      return;
    }
    List<Symbol> values = Lists.map(operands, operand -> translator.translate(operand, scope));
    ReachCondition path = before;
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
            unit == program.units().get(0) ? "" : " of " + unit.name().text());
  }
}
