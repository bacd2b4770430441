package org.tracts.search.symbolic;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.AtlProgram;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.model.Features;
import org.tracts.ocl.print.Implication;
import org.tracts.scope.SearchBounds;
import org.tracts.search.symbolic.Symbol.Op;
import org.tracts.tract.Tract;

/**
 * Reads off an ATL module which invariants on the source might avoid a failure: the weakest
 * preconditions of all that can go wrong on its lines, and stronger ones. They are guesses, for
 * runs to confirm. It is for one thread.
 */
public final class HazardFinder {
  private static final int LINES = 4;
  private static final int MOST = 400;
  private static final int MANY_RIVALS = 3;
  private static final int LONGEST_GENERAL = 70;
  private static final int LONGEST_SEPARATOR = 3;

  /** All that is left to ask of a number where the module has checked its form. */
  private static final String HAS_DIGIT = "(?s).*[0-9].*";

  private final AtlProgram program;
  private final SourceSchema schema;
  private final PathExplorer explorer;
  private final RuleConditions rules;

  /** {@code program} is the plain one, compiled against the tract's own metamodels. */
  public HazardFinder(Tract tract, SearchBounds bounds, AtlProgram program) {
    this.program = program;
    schema = new SourceSchema(bounds);
    explorer = new PathExplorer(program, schema, new ModuleEffects(tract, program, schema));
    rules = new RuleConditions(explorer);
  }

  /** {@code suspects} are the failure's, the likeliest first. */
  public List<Implication> invariants(Finding finding, List<CodeLocation> suspects) {
    Stream<Hazard> hazards =
        finding.conflict()
            ? conflicts(finding.conflictingRules())
            : suspects.stream().distinct().limit(LINES).flatMap(line -> on(line, suspects.get(0)));
    return hazards
        .distinct()
        .flatMap(hazard -> hazard.invariants(schema))
        .distinct()
        .limit(MOST)
        .toList();
  }

  /**
   * That the rules share no object. Where one of them overlaps many, that it shares none with any,
   * since the next run would only show the next conflict.
   */
  private Stream<Hazard> conflicts(List<String> names) {
    List<Rule> both =
        Lists.filter(
            defaultRules(),
            root -> explorer.family(root).anyMatch(one -> names.contains(one.name().text())));
    Optional<Hazard> general =
        both.stream()
            .max(Comparator.comparingInt(rule -> rivals(rule).size()))
            .filter(hub -> rivals(hub).size() >= MANY_RIVALS)
            .map(hub -> apart(hub, rivals(hub)))
            .filter(
                all ->
                    all.invariants(schema).anyMatch(one -> one.body().size() <= LONGEST_GENERAL));
    return general.isPresent()
        ? general.stream()
        : both.stream().map(rule -> apart(rule, Lists.filter(both, other -> other != rule)));
  }

  private List<Rule> defaultRules() {
    return Lists.filter(rules.simpleRules(), rule -> !rule.isNoDefault());
  }

  /** The rules whose classes and guards do not plainly exclude those of this one. */
  private List<Rule> rivals(Rule rule) {
    Symbol object = explorer.translator.element(rules.extent(rule));
    Symbol own = rules.matches(rule, object);
    return Lists.filter(
        defaultRules(),
        other -> other != rule && mayHold(Logic.and(own, rules.matches(other, object))));
  }

  private static boolean mayHold(Symbol condition) {
    List<Symbol> equations = Lists.filter(Logic.conjuncts(condition), HazardFinder::isEquation);
    return !condition.equals(Symbol.FALSE)
        && Lists.groupBy(equations, part -> part.operand(0)).size() == equations.size();
  }

  private Hazard apart(Rule rule, List<Rule> others) {
    Symbol extent = rules.extent(rule);
    Symbol object = explorer.translator.element(extent);
    return new Hazard(
        having(object, extent, rules.matches(rule, object)),
        Logic.not(matchesAny(others, object, Logic.conjuncts(rules.matches(rule, object)))));
  }

  private static List<Symbol> having(Symbol object, Symbol extent, Symbol condition) {
    return Lists.concat(List.of(Logic.member(object, extent)), Logic.conjuncts(condition));
  }

  /**
   * Rules with one test of the class share it. Of many rules, each guard is cut down to its
   * comparisons with constants if it has any, which is no longer exact, but can be read. What is
   * {@code given} is left out.
   */
  private Symbol matchesAny(List<Rule> some, Symbol object, List<Symbol> given) {
    Map<Symbol, Symbol> byKind = new LinkedHashMap<>();
    for (Rule rule : some) {
      List<Symbol> parts =
          Lists.filter(Logic.conjuncts(rules.matches(rule, object)), part -> !given.contains(part));
      List<Symbol> guard = Lists.filter(parts, part -> part.op != Op.KIND);
      List<Symbol> constants = Lists.filter(guard, HazardFinder::isEquation);
      byKind.merge(
          all(Lists.filter(parts, part -> part.op == Op.KIND)),
          all(some.size() >= MANY_RIVALS && !constants.isEmpty() ? constants : guard),
          Logic::or);
    }
    return byKind.entrySet().stream()
        .map(kind -> Logic.and(kind.getKey(), kind.getValue()))
        .reduce(Symbol.FALSE, Logic::or);
  }

  private static Symbol all(List<Symbol> parts) {
    return parts.stream().reduce(Symbol.TRUE, Logic::and);
  }

  private static boolean isEquation(Symbol part) {
    return part.op == Op.EQUAL && part.operand(1).isConstant();
  }

  private Stream<Hazard> on(CodeLocation line, CodeLocation innermost) {
    List<Hazard> hazards = new ArrayList<>();
    Set<String> separators = separators(innermost);
    for (PathExplorer.Step step : explorer.steps()) {
      Span span = step.binding().map(bound -> bound.binding().span()).orElse(step.value().span());
      if (covers(span, line)) {
        Stream<Symbol> demands =
            step.binding().isPresent()
                ? ofBinding(step.binding().get(), value(step.value(), step))
                : ofExpression(step, separators);
        demands.forEach(demand -> hazards.add(Hazard.at(step.path(), demand)));
      }
    }
    return hazards.stream();
  }

  private static boolean covers(Span span, CodeLocation line) {
    return span.line() <= line.line()
        && line.line() <= span.endLine()
        && new File(span.file()).getName().equals(line.file());
  }

  /** The short strings in the helper that failed, which it may have been looking for. */
  private Set<String> separators(CodeLocation line) {
    Set<String> found = new LinkedHashSet<>();
    program.helpers().stream()
        .filter(helper -> covers(helper.span(), line))
        .flatMap(helper -> helper.body().descendants().stream())
        .forEach(
            part -> {
              if (part instanceof Expr.StringLiteral text
                  && !text.value().isEmpty()
                  && text.value().length() <= LONGEST_SEPARATOR) {
                found.add(text.value());
              }
            });
    return found;
  }

  private Symbol value(Expr expression, PathExplorer.Step step) {
    return explorer.translator.translate(expression, step.scope());
  }

  private Stream<Symbol> ofExpression(PathExplorer.Step step, Set<String> separators) {
    Expr expression = step.value();
    List<Symbol> demands = new ArrayList<>();
    if (expression instanceof Expr.Navigation read) {
      Symbol receiver = value(read.source(), step);
      demands.add(understands(receiver, read.property().text(), true));
    } else if (expression instanceof Expr.Call call && call.notation() != Expr.Notation.PREFIX) {
      List<Symbol> operands = Lists.map(call.children(), operand -> value(operand, step));
      String name = call.operation().text();
      if (!name.matches("=|<>|and|or|oclIs\\w+")) {
        demands.add(understands(operands.get(0), name, false));
        operands.forEach(operand -> demands.addAll(ofOperand(operand, separators)));
        demands.addAll(ofLibrary(name, operands));
      }
    } else if (expression instanceof Expr.If choice) {
      Symbol test = Logic.isTrue(value(choice.condition(), step));
      demands.addAll(List.of(test, Logic.not(test)));
    } else if (expression instanceof Expr.Loop loop) {
      Symbol all = value(loop.source(), step);
      Symbol result = value(loop, step);
      if (result.op == Op.SELECT) {
        Symbol left = Operations.select(all, result.operand(1), Logic.not(result.operand(2)));
        demands.addAll(
            List.of(
                Logic.not(Logic.notEmpty(left)),
                Logic.not(Logic.notEmpty(result)),
                Logic.compare("<=", Logic.size(result), Symbol.constant(1))));
      }
    }
    return demands.stream();
  }

  /** That the receiver is there, and of a class that has this feature or helper. */
  private Symbol understands(Symbol receiver, String name, boolean isAttribute) {
    if (!receiver.sort.is(SymbolSort.Kind.OBJECT)) {
      return Logic.defined(receiver);
    }
    Symbol stored =
        Logic.kind(
            receiver,
            Lists.filter(
                receiver.sort.classes(),
                type -> isAttribute && type.getEStructuralFeature(name) != null));
    List<Symbol> ways =
        Lists.map(
            explorer.routines.callees(name, isAttribute, receiver), Routines.Callee::condition);
    return ways.isEmpty() && !isAttribute
        ? Logic.defined(receiver)
        : ways.stream().reduce(stored, Logic::or);
  }

  private static List<Symbol> ofOperand(Symbol operand, Set<String> separators) {
    List<Symbol> demands = new ArrayList<>(List.of(Logic.defined(operand)));
    if (operand.sort.is(SymbolSort.Kind.STRING) && !operand.isConstant()) {
      demands.add(Logic.not(Logic.equal(operand, Symbol.constant(""))));
      for (String separator : separators) {
        demands.add(
            matches(operand, "(?s).*" + separator.replaceAll("[^\\w :,;=]", "\\\\$0") + ".*"));
      }
    }
    return demands;
  }

  private static Symbol matches(Symbol text, String pattern) {
    return new Symbol(Op.CALL, "matches", SymbolSort.BOOLEAN, text, Symbol.constant(pattern));
  }

  private static List<Symbol> ofLibrary(String name, List<Symbol> operands) {
    Symbol self = operands.get(0);
    Symbol last = operands.get(operands.size() - 1);
    Symbol zero = Symbol.constant(0);
    return switch (name) {
      case "toInteger" -> List.of(matches(self, "-?[0-9]{1,9}"), matches(self, HAS_DIGIT));
      case "toReal" -> List.of(matches(self, "-?[0-9]+([.][0-9]+)?"), matches(self, HAS_DIGIT));
      case "toBoolean" -> List.of(matches(self, "true|false"));
      case "/", "div", "mod" -> List.of(Logic.not(Logic.equal(last, zero)));
      case "at", "subSequence", "subOrderedSet", "substring" -> {
        Symbol size =
            self.sort.isCollection()
                ? Logic.size(self)
                : new Symbol(Op.CALL, "size", SymbolSort.INTEGER, self);
        Symbol first = operands.get(Math.min(1, operands.size() - 1));
        yield List.of(
            Logic.compare("<=", last, size),
            Logic.compare(">", first, zero),
            Logic.compare("<=", first, last));
      }
      default -> List.of();
    };
  }

  /** That the feature gets as many values as it must, each of a class that it can hold. */
  private Stream<Symbol> ofBinding(PathExplorer.Bound bound, Symbol value) {
    List<Symbol> demands = new ArrayList<>();
    if (value.sort.isCollection()) {
      demands.add(Logic.notEmpty(value));
      demands.add(Logic.compare("<=", Logic.size(value), Symbol.constant(1)));
    } else {
      demands.add(Logic.defined(value));
    }
    Optional<EStructuralFeature> feature =
        targetClass(bound.target())
            .map(type -> type.getEStructuralFeature(bound.binding().feature().text()));
    if (feature.orElse(null) instanceof EReference link
        && value.sort.kind() == SymbolSort.Kind.OBJECT
        && value.sort.depth() <= 1) {
      Symbol each = value.sort.isCollection() ? explorer.translator.element(value) : value;
      List<Rule> all = defaultRules();
      List<Rule> fitting = Lists.filter(all, rule -> fits(rule, link));
      List<Rule> unfitting = Lists.filter(all, rule -> !fitting.contains(rule));
      for (Symbol wrong :
          List.of(
              matchesAny(unfitting, each, List.of()),
              Logic.not(matchesAny(fitting, each, List.of())))) {
        demands.add(
            value.sort.isCollection()
                ? Logic.not(Logic.notEmpty(Operations.selectFurther(value, each, wrong)))
                : Logic.not(Logic.and(Logic.defined(value), wrong)));
      }
    }
    return demands.stream();
  }

  private boolean fits(Rule rule, EReference link) {
    return explorer
        .family(rule)
        .flatMap(member -> member.targets().stream().limit(1))
        .flatMap(target -> targetClass(target).stream())
        .anyMatch(type -> Features.conforms(type, link.getEReferenceType()));
  }

  private Optional<EClass> targetClass(Rule.Target target) {
    return explorer
        .effects
        .classifier(target.type())
        .filter(EClass.class::isInstance)
        .map(EClass.class::cast);
  }
}
