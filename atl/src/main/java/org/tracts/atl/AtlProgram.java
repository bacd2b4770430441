package org.tracts.atl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.resource.Resource;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.library.Printer;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.model.Classifiers;
import org.tracts.atl.trace.Probe;
import org.tracts.atl.value.EvaluationFault;

/**
 * A module compiled with its libraries against its metamodels. It holds no state of a run, so it
 * may run any number of times.
 */
public final class AtlProgram {
  private final List<Unit> units;
  private final Unit module;
  private final List<Unit> libraries;
  private final Map<String, Classifiers> metamodels;
  private final DispatchTable dispatch;
  private final ModuleCode code;
  private final List<Probe> probes;
  private final List<Diagnostic> warnings;
  private final Map<Span, EClass> classes;
  private final Map<Integer, Expr> expressions;
  private final Set<Span> conditions;

  private AtlProgram(List<Unit> units, Map<String, Classifiers> metamodels, boolean metered) {
    this.units = List.copyOf(units);
    module = Linker.link(units);
    libraries = units.stream().skip(1).filter(unit -> unit.kind() == Unit.Kind.LIBRARY).toList();
    this.metamodels = metamodels;
    Compilation compilation = new Compilation(module, units, metamodels, metered);
    units.forEach(unit -> DialectCheck.check(unit, compilation));
    code = new ModuleCompiler(compilation).compile(libraries);
    warnings = compilation.diagnostics.warningsOrThrow();
    dispatch = compilation.dispatch;
    probes = compilation.probes();
    classes = compilation.classes;
    expressions = Collections.unmodifiableMap(compilation.expressions);
    conditions = compilation.conditions;
  }

  /**
   * Compiles a module. As in Eclipse ATL, a data type with no Java class that is named String,
   * Integer, Boolean, Double, Real or Float is given one.
   *
   * @param others its libraries, and the modules to superimpose on it, the last on top
   * @param metamodels the packages behind each metamodel name that the module uses
   * @throws InvalidAtlException if Eclipse ATL would not compile it, or would fail on every model
   */
  public static AtlProgram compile(
      Unit module, List<Unit> others, Map<String, List<EPackage>> metamodels) {
    Map<String, Classifiers> named = new LinkedHashMap<>();
    new TreeMap<>(metamodels).forEach((name, roots) -> named.put(name, new Classifiers(roots)));
    return new AtlProgram(
        Stream.concat(Stream.of(module), others.stream()).toList(),
        Collections.unmodifiableMap(named),
        false);
  }

  /**
   * Compiles a module and then its libraries against this program's metamodels, so that each
   * expression has a probe and is charged to the run's {@link StepBudget}.
   *
   * @throws InvalidAtlException as {@link #compile} does
   */
  public AtlProgram metered(List<Unit> variants) {
    List<Unit> all = new ArrayList<>(variants);
    if (module.kind() == Unit.Kind.QUERY) {
      all.set(0, all.get(0).withInputs(module.inputs()));
    }
    return new AtlProgram(all, metamodels, true);
  }

  /** The files as they were given: the module, then its libraries and superimposed modules. */
  public List<Unit> units() {
    return units;
  }

  public Map<String, Classifiers> metamodels() {
    return metamodels;
  }

  /** In a metered program, the class of an expression's value or elements, where it is certain. */
  public Optional<EClass> classOf(Expr expression) {
    return Optional.ofNullable(classes.get(expression.span()));
  }

  /** In a metered program, each expression by the index of its probe. */
  public Map<Integer, Expr> expressions() {
    return expressions;
  }

  /** Whether it is a whole guard, or the whole condition of an {@code if}. */
  public boolean isCondition(Expr expression) {
    return conditions.contains(expression.span());
  }

  /** With all that is superimposed on it, whose spans lie in other files than its text. */
  public Unit module() {
    return module;
  }

  public List<Unit> libraries() {
    return libraries;
  }

  /** The helpers of all units, in the order in which a later one replaces an earlier one. */
  public List<Helper> helpers() {
    return ModuleCompiler.helpers(module, libraries);
  }

  /** What will fail or surprise if a model reaches it, in source order. */
  public List<Diagnostic> warnings() {
    return warnings;
  }

  /** The places that a run can cover. The same sources always give the same list. */
  public List<Probe> probes() {
    return probes;
  }

  public RunResult run(Map<String, Resource> inputs, Map<String, Resource> outputs) {
    return run(inputs, outputs, RunOptions.DEFAULT);
  }

  /**
   * Runs the module once, adding to the outputs. A refining module refines a copy of its input,
   * which it puts in the output.
   *
   * @param inputs a resource for each input of the header, by name
   * @param outputs a resource for each output of the header, by name
   * @throws AtlRunException if the transformation fails, or the thread is interrupted
   */
  public RunResult run(
      Map<String, Resource> inputs, Map<String, Resource> outputs, RunOptions options) {
    return run(inputs, outputs, options, StepBudget.unlimited());
  }

  /** The same, but it also fails once the budget is spent. */
  public RunResult run(
      Map<String, Resource> inputs,
      Map<String, Resource> outputs,
      RunOptions options,
      StepBudget budget) {
    return run(inputs, outputs, options, budget, ExpressionObserver.NONE);
  }

  /** The same, and a metered program tells the observer of each value. */
  public RunResult run(
      Map<String, Resource> inputs,
      Map<String, Resource> outputs,
      RunOptions options,
      StepBudget budget,
      ExpressionObserver observer) {
    ModelBinder binder = new ModelBinder(module, inputs, outputs);
    observer.begin(binder.originals());
    ExecutionRecorder recorder =
        new ExecutionRecorder(module.name(), options.trace(), binder.originals(), budget, observer);
    StepLimit steps = new StepLimit(options.steps(), inputs.values());
    try (CallStack stack = new CallStack(steps, recorder)) {
      AtlModels models = new AtlModels(metamodels, binder.models());
      Execution run = new Execution(dispatch, models, recorder, stack, steps, options);
      code.run(run);
      return recorder.result(
          module.query().map(query -> run.get(run.thisModule, query.name().text())),
          value -> value instanceof String text ? text : new Printer(models).pretty(value));
    } catch (EvaluationFault fault) {
      throw new AtlRunException(fault, recorder.coverage(), recorder.historyOf(fault.subject()));
    }
  }
}
