package org.tracts.atl;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EClass;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Parameter;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.model.Classifiers;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.BuiltinType;

/** What the parts of the compiler share while they compile one program. */
final class Compilation {
  final Unit module;
  final Diagnostics diagnostics = new Diagnostics();
  final DispatchTable dispatch;
  final TypeResolver types;
  final DeclaredNames declaredNames;
  final Lint lint;

  final AtlDialect dialect;

  /** Whether each expression gets a probe and is charged to the run's {@link StepBudget}. */
  final boolean isMetered;

  /** In a metered program, the class of each expression for which that is certain. */
  final Map<Span, EClass> classes = new HashMap<>();

  /** In a metered program, the expression of each probe that has one. */
  final Map<Integer, Expr> expressions = new TreeMap<>();

  /** The guards, and the conditions of {@code if}. */
  final Set<Span> conditions = new HashSet<>();

  private final Map<String, AtlDialect> dialects = new HashMap<>();
  private final Map<String, Span> onModule = new HashMap<>();
  private final Map<Probe, Integer> probes = new LinkedHashMap<>();

  Compilation(
      Unit module, List<Unit> units, Map<String, Classifiers> metamodels, boolean isMetered) {
    units.forEach(unit -> dialects.put(unit.file(), unit.dialect()));
    this.isMetered = isMetered;
    this.module = module;
    dialect = module.dialect();
    dispatch = new DispatchTable(module.kind(), dialect);
    types = new TypeResolver(metamodels, diagnostics);
    declaredNames = new DeclaredNames(types, dispatch);
    lint = new Lint(declaredNames, types, dispatch, diagnostics);
  }

  /** A library is compiled by itself, and may ask for another compiler than its module. */
  AtlDialect dialectAt(Span span) {
    return dialects.get(span.file());
  }

  boolean isRefining() {
    return module.kind() == Unit.Kind.REFINING_MODULE;
  }

  /** The index of a probe. Text that several rules inherit has one probe. */
  int probe(Probe.Kind kind, String owner, Span span) {
    return probes.computeIfAbsent(new Probe(kind, owner, span), probe -> probes.size());
  }

  List<Probe> probes() {
    return List.copyOf(probes.keySet());
  }

  /** Declares a variable of the user's, as yet without a value. */
  SymbolTable.Local declare(SymbolTable symbols, Name name) {
    if (name.text().equals("self") || name.text().equals("thisModule")) {
      diagnostics.error(name.span(), "'" + name.text() + "' cannot be declared as a variable");
    }
    diagnostics.checkSpelling(name);
    return symbols.declare(name.text());
  }

  /** Makes a helper or rule callable on {@code thisModule}. */
  void declareOnModule(Name name, int arity, Invocable operation) {
    if (dialect != AtlDialect.EMFTVM && name.text().matches("main|__(resolve|matcher|exec)__")) {
      diagnostics.error(
          name.span(),
          "EMFVM would run this in place of its own operation '" + name.text() + "'; rename it");
    }
    // Of a helper and a rule with one name, the later in the text wins, and helpers are compiled
    // first.
    Span rival = onModule.put(name.text(), name.span());
    if (rival != null
        && rival.file().equals(name.span().file())
        && rival.start() > name.span().start()) {
      return;
    }
    dispatch.operation(name.text()).declare(BuiltinType.MODULE, operation);
    declaredNames.moduleOperations.put(name.text(), arity);
  }

  void declareParameters(SymbolTable symbols, List<Parameter> parameters) {
    diagnostics.requireDistinct("parameter", parameters.stream().map(Parameter::name));
    for (Parameter parameter : parameters) {
      types.check(parameter.type());
      declare(symbols, parameter.name()).give(Optional.empty());
    }
  }
}
