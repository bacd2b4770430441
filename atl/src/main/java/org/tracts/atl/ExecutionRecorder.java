package org.tracts.atl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.impl.DynamicEObjectImpl;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.diagnostic.Diagnostic;
import org.tracts.atl.model.FeatureAccess;
import org.tracts.atl.trace.CallSite;
import org.tracts.atl.trace.Origin;
import org.tracts.atl.trace.Trace;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EvaluationFault;

/** Collects the coverage, warnings and trace of one run. */
final class ExecutionRecorder implements FeatureAccess.Observer {
  final StepBudget budget;
  final ExpressionObserver observer;
  private final boolean tracing;
  private final Map<EObject, EObject> originals;
  private final BitSet coverage = new BitSet();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();
  private final Map<String, String> files = new LinkedHashMap<>();
  private final List<Trace.Creation> creations = new ArrayList<>();
  private final List<Trace.Assignment> assignments = new ArrayList<>();
  private final Set<Origin> rejections = new LinkedHashSet<>();
  private Optional<RunResult.Misfit> misfit = Optional.empty();
  private String rule;
  private Object[] sources = Invocable.NO_ARGUMENTS;
  private Span place;

  ExecutionRecorder(
      Name module,
      boolean tracing,
      Map<EObject, EObject> originals,
      StepBudget budget,
      ExpressionObserver observer) {
    this.budget = budget;
    this.observer = observer;
    this.tracing = tracing;
    this.originals = originals;
    rule = module.text();
    place = module.span();
  }

  void hit(int probe) {
    coverage.set(probe);
  }

  /** Notes the place that is about to change a model. */
  void at(Span span) {
    place = span;
  }

  /** Credits what an action does to one firing of a rule. */
  void firing(String firedRule, Object[] matched, Runnable action) {
    String outerRule = rule;
    Object[] outerSources = sources;
    rule = firedRule;
    sources = matched;
    action.run();
    rule = outerRule;
    sources = outerSources;
  }

  /** An action for later, which will still be credited to the present firing and place. */
  Runnable postponed(Runnable action) {
    String firedRule = rule;
    Object[] matched = sources;
    Span span = place;
    return () -> {
      try {
        at(span);
        firing(firedRule, matched, action);
      } catch (RuntimeException e) {
        throw EvaluationFault.of(e).at(span).leaving(firedRule, span);
      }
    };
  }

  void created(EObject target) {
    budget.spend(StepBudget.OBJECT);
    if (tracing) {
      creations.add(new Trace.Creation(target, origin()));
    }
  }

  @Override
  public void changing(EObject object) {
    // The parts of a metamodel are of generated classes.
    if (!(object instanceof DynamicEObjectImpl)) {
      budget.reachOut();
    }
  }

  @Override
  public void assigned(EObject target, EStructuralFeature feature, Object value) {
    if (tracing) {
      assignments.add(new Trace.Assignment(target, feature, value, origin()));
    }
  }

  void rejected(String owner, Span guard, Object[] offered) {
    if (tracing) {
      objects(offered).forEach(object -> rejections.add(new Origin(owner, guard, List.of(object))));
    }
  }

  private Origin origin() {
    return new Origin(rule, place, objects(sources));
  }

  private List<EObject> objects(Object[] values) {
    return AtlValues.flatten(Arrays.asList(values), new ArrayList<>()).stream()
        .filter(EObject.class::isInstance)
        .map(EObject.class::cast)
        .map(object -> originals.getOrDefault(object, object))
        .toList();
  }

  @Override
  public void warn(String message) {
    warn(place, message);
  }

  void warn(Span span, String message) {
    warnings.add(Diagnostic.warning(span, message));
  }

  @Override
  public void misfit(String feature, EObject value, String message) {
    warn(message);
    misfit =
        misfit.or(
            () ->
                Optional.of(
                    new RunResult.Misfit(
                        feature, message, new CallSite(rule, place), historyOf(value))));
  }

  void wrote(String file, String text) {
    files.put(file, text);
  }

  BitSet coverage() {
    return coverage;
  }

  /** What made an object, and what rejected it. */
  Trace historyOf(Object object) {
    return new Trace(
        creations.stream().filter(made -> made.target() == object).toList(),
        List.of(),
        rejections.stream().filter(guard -> guard.sources().get(0) == object).toList());
  }

  /** The value of a query counts unless it is no text, and files are. */
  RunResult result(Optional<Object> value, Function<Object, String> text) {
    Optional<Trace> trace =
        tracing
            ? Optional.of(
                new Trace(
                    List.copyOf(creations), List.copyOf(assignments), List.copyOf(rejections)))
            : Optional.empty();
    return new RunResult(
        coverage,
        trace,
        List.copyOf(warnings),
        Collections.unmodifiableMap(files),
        value.filter(it -> it instanceof String || files.isEmpty()).map(text),
        misfit);
  }
}
