package org.tracts.atl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.AtlValues;

/** Compiles one rule, with what it inherits. */
final class RuleCompiler {
  private final Compilation compilation;
  private final RuleAncestry ancestry;
  private final Rule rule;
  private final List<String> sourceNames;

  /** The class that this rule demands of each source, in the order of its root's {@code from}. */
  private final Map<String, Optional<EClass>> sourceTypes = new LinkedHashMap<>();

  RuleCompiler(Compilation compilation, RuleAncestry ancestry) {
    this.compilation = compilation;
    this.ancestry = ancestry;
    rule = ancestry.rule();
    sourceNames = ancestry.root().sources().stream().map(source -> source.name().text()).toList();
    sourceNames.forEach(name -> sourceTypes.put(name, Optional.empty()));
    boolean alwaysResolved = rule.kind() == Rule.Kind.MATCHED && rule.parent().isEmpty();
    for (Rule.Source source : rule.sources()) {
      if (!(source.type() instanceof TypeName.OfModel)
          && !(rule.kind().isLazy() && rule.parent().isEmpty())) {
        compilation.diagnostics.error(
            source.type().span(), "this rule can match only a class of a metamodel");
      }
      TypeResolver types = compilation.types;
      String name = source.name().text();
      if (source.type() instanceof TypeName.OfModel type) {
        sourceTypes.put(
            name,
            alwaysResolved
                ? types.eClass(type, Diagnostic.Severity.ERROR)
                : types
                    .classifier(type, Diagnostic.Severity.WARNING)
                    .flatMap(TypeResolver::asClass));
      }
      if (!sourceNames.contains(name)) {
        compilation.diagnostics.error(
            source.name(),
            "rule " + ancestry.root().name().text() + " has no input element '" + name + "'",
            sourceNames.stream());
      }
    }
  }

  private SymbolTable newSymbolTable() {
    SymbolTable symbols = new SymbolTable(rule.name(), Optional.empty());
    for (Rule.Source source : ancestry.root().sources()) {
      compilation.declare(symbols, source.name()).give(sourceTypes.get(source.name().text()));
    }
    compilation.declareParameters(symbols, rule.parameters());
    ancestry.variables().forEach(variable -> compilation.declare(symbols, variable.value().name()));
    ancestry.targets().forEach(target -> compilation.declare(symbols, target.value().name()));
    return symbols;
  }

  RuleBody body() {
    SymbolTable symbols = newSymbolTable();
    // EMFTVM computes the variables of a matched or lazy rule once the targets exist.
    boolean isLate = compilation.dialect == AtlDialect.EMFTVM && !rule.sources().isEmpty();
    Action start = start();
    Action variables = variables(symbols);
    Action prepare = isLate ? start : Action.all(List.of(start, variables));
    Action beforeBindings = isLate ? variables : frame -> {};

    List<ElementCompiler> compilers = new ArrayList<>();
    for (RuleAncestry.Part<Rule.Target> part : ancestry.targets()) {
      compilers.add(new ElementCompiler(compilation, ancestry, symbols, part, compilers.isEmpty()));
    }
    List<Node> creations = compilers.stream().map(ElementCompiler::creation).toList();
    compilers.forEach(ElementCompiler::makeReadable);
    List<RuleBody.Element> elements =
        IntStream.range(0, compilers.size())
            .mapToObj(i -> compilers.get(i).finish(creations.get(i)))
            .toList();
    symbols.continueIn(rule);
    markConstants(symbols);
    ExpressionCompiler expressions = new ExpressionCompiler(compilation, symbols);
    Action block =
        rule.block()
            .map(new StatementCompiler(compilation, symbols, expressions)::compile)
            .orElse(frame -> {});
    return new RuleBody(
        rule, sourceNames, prepare, beforeBindings, elements, block, symbols.size());
  }

  /** ATL's compiler finds no slot for the inputs of a lazy rule, nor for an element named again. */
  private void markConstants(SymbolTable symbols) {
    Stream<Name> inputs =
        rule.kind().isLazy() || rule.parent().isPresent()
            ? rule.sources().stream().map(Rule.Source::name)
            : Stream.of();
    List<String> inherited =
        ancestry.rules().stream()
            .skip(1)
            .flatMap(parent -> parent.targets().stream())
            .map(target -> target.name().text())
            .toList();
    Stream<Name> outputs =
        rule.targets().stream()
            .map(Rule.Target::name)
            .filter(name -> inherited.contains(name.text()));
    Stream.concat(inputs, outputs)
        .flatMap(name -> symbols.find(name.text()).stream())
        .forEach(local -> local.isConstant = true);
  }

  private Action start() {
    List<Action> actions = new ArrayList<>();
    for (Rule fired : ancestry.rules()) {
      int probe = compilation.probe(Probe.Kind.RULE, fired.name().text(), fired.span());
      actions.add(frame -> frame.run.recorder.hit(probe));
    }
    if (rule.drop().isPresent()) {
      actions.add(frame -> frame.run.refinement.drop((EObject) frame.slots[1]));
    }
    return Action.all(actions);
  }

  private Action variables(SymbolTable symbols) {
    symbols.operands.startAt(rule.kind() == Rule.Kind.MATCHED ? 4 : rule.kind().isLazy() ? 2 : 0);
    List<Action> actions = new ArrayList<>();
    for (RuleAncestry.Part<Variable> variable : ancestry.variables()) {
      symbols.continueIn(variable.owner());
      SymbolTable.Local local = symbols.find(variable.value().name().text()).orElseThrow();
      actions.add(new ExpressionCompiler(compilation, symbols).define(local, variable.value()));
    }
    return Action.all(actions);
  }

  RuleTree.Test types() {
    ExpressionCompiler expressions = new ExpressionCompiler(compilation, newSymbolTable());
    List<RuleTree.Test> tests = new ArrayList<>();
    for (Rule.Source source : rule.sources()) {
      if (source.type() instanceof TypeName.BuiltIn type && !ExpressionCompiler.isValue(type)) {
        continue;
      }
      int index = sourceNames.indexOf(source.name().text());
      Node type = expressions.compile(new Expr.TypeLiteral(source.type(), source.type().span()));
      tests.add(
          (run, sources) -> {
            Object wanted = type.eval(new Frame(run, 1, run.thisModule, Invocable.NO_ARGUMENTS));
            return (Boolean) run.call(sources[index], "oclIsKindOf", wanted);
          });
    }
    return (run, sources) -> tests.stream().allMatch(test -> test.holds(run, sources));
  }

  RuleTree.Test guard() {
    if (rule.guard().isEmpty()) {
      return (run, sources) -> true;
    }
    Span span = rule.guard().get().span();
    compilation.conditions.add(span);
    SymbolTable symbols = newSymbolTable();
    symbols.operands.startAt(rule.kind().isLazy() ? 2 : 0);
    Node value = new ExpressionCompiler(compilation, symbols).compile(rule.guard().get());
    Node guard = Node.at(span, frame -> AtlValues.bool(value.eval(frame)));
    int onTrue = compilation.probe(Probe.Kind.GUARD_TRUE, symbols.owner(), span);
    int onFalse = compilation.probe(Probe.Kind.GUARD_FALSE, symbols.owner(), span);
    int size = symbols.size();
    return (run, sources) -> {
      boolean holds = (Boolean) guard.eval(new Frame(run, size, run.thisModule, sources));
      run.recorder.hit(holds ? onTrue : onFalse);
      if (!holds) {
        run.recorder.rejected(rule.name().text(), span, sources);
      }
      return holds;
    };
  }

  /** The candidates for each element of {@code from}: its instances in the inputs that it names. */
  List<Function<AtlModels, Set<Object>>> extents() {
    List<Function<AtlModels, Set<Object>>> extents = new ArrayList<>();
    for (Rule.Source source : rule.sources()) {
      String metamodel =
          source.type() instanceof TypeName.OfModel named ? named.metamodel().text() : "";
      Stream<Name> inputs =
          compilation.module.inputs().stream()
              .filter(input -> input.metamodel().text().equals(metamodel))
              .map(Unit.ModelDeclaration::name);
      List<String> names =
          (source.models().isEmpty() ? inputs : source.models().stream()).map(Name::text).toList();
      Optional<EClass> type = sourceTypes.get(source.name().text());
      if (names.isEmpty() && type.isPresent()) {
        compilation.diagnostics.error(
            source.type().span(), "no input model has the metamodel " + metamodel);
      }
      extents.add(
          models -> {
            Set<Object> found = models.instances(type.orElseThrow(), names.get(0));
            names.stream()
                .skip(1)
                .forEach(name -> found.addAll(models.instances(type.orElseThrow(), name)));
            return found;
          });
    }
    return extents;
  }
}
