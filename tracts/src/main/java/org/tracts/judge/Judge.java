package org.tracts.judge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.io.ModelFiles;
import org.tracts.model.Conformance;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Antecedents;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.tract.Contract;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Has the last word on a model, through EMF's validator and Eclipse OCL. Threads may share one. */
public final class Judge {
  private final Tract tract;

  private final Evaluator.Listener listener;

  public Judge(Tract tract) {
    this(tract, null);
  }

  /** One whose evaluations the listener hears, on the thread that asks. */
  public Judge(Tract tract, Evaluator.Listener listener) {
    this.tract = tract;
    this.listener = listener;
  }

  /** Holds a source model against its metamodel, its invariants and the tract's assumptions. */
  public Judgement source(Model source) {
    return judge(Side.SOURCE, Map.of(Side.SOURCE, source), tract.source(), tract.source().all());
  }

  /** Whether {@link #source} would find nothing. It is quicker to say no. */
  public boolean admits(Model source) {
    Evaluator evaluator = new Evaluator(tract.definitions(), Map.of(Side.SOURCE, source));
    for (Invariant invariant : tract.source().all()) {
      boolean holds =
          evaluator.contexts(invariant).stream()
              .allMatch(
                  object -> Boolean.TRUE.equals(evaluator.evaluate(invariant.body(), object)));
      if (holds == invariant.negated()) {
        return false;
      }
    }
    return judge(Side.SOURCE, Map.of(Side.SOURCE, source), tract.source(), List.of()).holds();
  }

  /** Holds a result against the target metamodel and then, even if it fails that, every check. */
  public Judgement target(Model source, Model target) {
    return judge(
        Side.TARGET,
        Map.of(Side.SOURCE, source, Side.TARGET, target),
        tract.target().orElseThrow(),
        tract.checks());
  }

  /** Of the tract's own checks with a wanted name, those that do not hold just vacuously. */
  public Set<String> met(Model source, Model target, Predicate<String> wanted) {
    Evaluator evaluator =
        new Evaluator(tract.definitions(), Map.of(Side.SOURCE, source, Side.TARGET, target));
    int objects = source.objects().size() + target.objects().size();
    return ownChecks(wanted).stream()
        .filter(check -> Antecedents.areMet(check, evaluator, objects))
        .map(Invariant::name)
        .collect(Collectors.toSet());
  }

  /** For each of the same checks, the objects that meet its condition. */
  public Map<String, Integer> tested(Model source, Model target, Predicate<String> wanted) {
    Evaluator evaluator =
        new Evaluator(tract.definitions(), Map.of(Side.SOURCE, source, Side.TARGET, target));
    int objects = source.objects().size() + target.objects().size();
    Map<String, Integer> counts = new HashMap<>();
    for (Invariant check : ownChecks(wanted)) {
      counts.put(check.name(), Antecedents.count(check, evaluator, objects));
    }
    return counts;
  }

  private List<Invariant> ownChecks(Predicate<String> wanted) {
    return Lists.filter(
        tract.checks(),
        check -> wanted.test(check.name()) && !BuiltIn.owns(check.body().position().file()));
  }

  /** The value of each term, in the tract's order. */
  public List<TermValue> classify(Model source) {
    Evaluator evaluator =
        new Evaluator(tract.definitions(), Map.of(Side.SOURCE, source)).heardBy(listener);
    return Lists.map(
        tract.terms(), term -> term.valueOf(evaluator.evaluate(term.expression(), null)));
  }

  /** The values that name its stratum: those of {@link #classify}, then of the terms in Java. */
  public List<TermValue> stratum(Model source) {
    return tract.code().terms().isEmpty()
        ? classify(source)
        : Lists.concat(
            classify(source),
            tract
                .code()
                .classify(ModelFiles.write(List.copyOf(EcoreUtil.copyAll(source.roots())))));
  }

  private Judgement judge(
      Side side, Map<Side, Model> models, Contract contract, List<Invariant> invariants) {
    List<Violation> violations = conformance(side, models.get(side), contract);
    Set<String> exercised = new HashSet<>();
    Evaluator evaluator = new Evaluator(tract.definitions(), models).heardBy(listener);
    violations.addAll(StoredValues.check(tract.definitions(), side, models.get(side), evaluator));
    for (Invariant invariant : invariants) {
      Optional<Violation> broken = firstViolation(invariant, evaluator, exercised);
      if (!invariant.negated()) {
        broken.ifPresent(violations::add);
      } else if (broken.isEmpty()) {
        String name = invariant.name();
        violations.add(
            new Violation(Violation.Kind.CONSTRAINT, name, null, "nothing breaks " + name));
      }
    }
    if (violations.isEmpty()) {
      violations.addAll(generated(contract, models.get(side)));
    }
    return new Judgement(List.copyOf(violations), Set.copyOf(exercised));
  }

  /** The first error of each rule that the validator of a built-in metamodel finds. */
  private static Collection<Violation> generated(Contract contract, Model model) {
    Map<String, Violation> found = new LinkedHashMap<>();
    for (GeneratedValidator.Complaint one : GeneratedValidator.check(contract, model)) {
      if (one.error()) {
        found.putIfAbsent(
            one.rule(),
            new Violation(
                Violation.Kind.CONFORMANCE, one.rule(), one.objects().get(0), one.message()));
      }
    }
    return found.values();
  }

  private static Optional<Violation> firstViolation(
      Invariant invariant, Evaluator evaluator, Set<String> exercised) {
    List<EObject> contexts = evaluator.contexts(invariant);
    if (!contexts.isEmpty()) {
      exercised.add(invariant.name());
    }
    for (int i = 0; i < contexts.size(); i++) {
      EObject object = contexts.get(i);
      Object result = evaluator.evaluate(invariant.body(), object);
      if (!Boolean.TRUE.equals(result)) {
        return Optional.of(
            new Violation(
                Violation.Kind.CONSTRAINT,
                invariant.name(),
                object,
                message(invariant, object, result, evaluator)));
      }
    }
    return Optional.empty();
  }

  private static List<Violation> conformance(Side side, Model model, Contract contract) {
    Map<String, Violation> found = new LinkedHashMap<>();
    for (EObject object : model.roots()) {
      String name = object.eClass().getName();
      // Inside the model, the type of the containment decides, and EMF checks that.
      if (!contract.metamodel().contains(object.eClass())) {
        found.putIfAbsent(
            name,
            new Violation(
                Violation.Kind.CONFORMANCE,
                name,
                object,
                name + " is not a class of the metamodel"));
      }
    }
    for (Conformance.Fault fault : Conformance.check(model)) {
      EStructuralFeature bounded = fault.multiplicity().orElse(null);
      if (contract.ignored().stream()
          .noneMatch(member -> member.covers(fault.object().eClass(), bounded))) {
        String remedy =
            bounded == null
                ? ""
                : "; if that is intended, list "
                    + fault.place()
                    + " under "
                    + side.key()
                    + ".ignore";
        found.putIfAbsent(
            fault.place(),
            new Violation(
                Violation.Kind.CONFORMANCE,
                fault.place(),
                fault.object(),
                fault.message() + remedy));
      }
    }
    return new ArrayList<>(found.values());
  }

  private static String message(
      Invariant invariant, EObject object, Object result, Evaluator evaluator) {
    String outcome =
        invariant.name() + " is " + OclValues.show(result) + " for " + Model.describe(object);
    if (result == OclValues.INVALID) {
      return outcome
          + ": it cannot be evaluated, as when it navigates from null or divides by zero";
    }
    try {
      return invariant
          .message()
          .map(message -> evaluator.evaluate(message, object))
          .filter(String.class::isInstance)
          .map(text -> outcome + ": " + text)
          .orElse(outcome);
    } catch (BadInputException e) {
      // The verdict stands without its message.
      return outcome + " (" + e.getMessage() + ")";
    }
  }

  public Tract tract() {
    return tract;
  }
}
