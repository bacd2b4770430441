package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.random.RandomGenerator;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.collect.Lists;
import org.tracts.judge.GeneratedValidator;
import org.tracts.model.Model;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Blame;
import org.tracts.ocl.eval.BlameTracer;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.ocl.eval.FeaturesRead;
import org.tracts.ocl.eval.ViolationCause;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Finds what keeps a built draft out of its stratum: the invariants that it breaks, and terms. */
final class ConstraintCheck {
  private static final long STEPS_PER_OBJECT = 300;
  private static final long LEAST_STEPS = 20_000;

  /**
   * The object that is to break the stratum's invariant.
   *
   * @param blames the changes that would make it do so
   * @param reads what decides whether it does, which changes for other reasons should leave alone
   */
  record Goal(EObject object, boolean met, List<Blame> blames, Set<ViolationCause.Read> reads) {}

  private record Breach(Invariant invariant, List<EObject> objects) {}

  private final Tract tract;
  private final List<TermValue> stratum;
  private final BuiltModel built;
  private final Model model;
  private final List<Breach> breaches = new ArrayList<>();
  private final Evaluator evaluator;
  private final BlameTracer tracer;
  private final RandomGenerator random;
  private final List<Blame> missing = new ArrayList<>();
  private final Set<String> unmet = new LinkedHashSet<>();
  private final Set<EObject> offenders = new LinkedHashSet<>();
  private long distance;
  private Optional<Goal> goal = Optional.empty();

  /** With no term values, only the invariants count. */
  ConstraintCheck(Tract tract, List<TermValue> stratum, BuiltModel built, RandomGenerator random) {
    this(tract, stratum, built, new Model(built.roots()), random);
    check((name, expression) -> true);
  }

  private void check(BiPredicate<String, Expression> due) {
    List<Invariant> invariants = tract.source().all();
    for (Invariant invariant : invariants) {
      if (invariant.negated()) {
        violate(invariant);
      }
    }
    for (Invariant invariant : invariants) {
      if (!invariant.negated() && due.test(invariant.name(), invariant.body())) {
        keep(invariant);
      }
    }
    for (int i = 0; i < stratum.size(); i++) {
      Term term = tract.terms().get(i);
      if (due.test(term.name(), term.expression())) {
        check(term, stratum.get(i));
      }
    }
    if (unmet.isEmpty()) {
      GeneratedValidator.check(tract.source(), model).forEach(this::blame);
    }
  }

  private ConstraintCheck(
      Tract tract, List<TermValue> stratum, BuiltModel built, Model model, RandomGenerator random) {
    this.tract = tract;
    this.stratum = stratum;
    this.model = model;
    this.built = built;
    this.random = random;
    evaluator = new Evaluator(tract.definitions(), Map.of(Side.SOURCE, model));
    tracer =
        new BlameTracer(
            evaluator,
            tract.definitions(),
            random,
            LEAST_STEPS + STEPS_PER_OBJECT * model.objects().size());
  }

  /** The findings on a model of the same objects, in which only these features have changed. */
  ConstraintCheck after(BuiltModel now, List<EStructuralFeature> changed) {
    ConstraintCheck next =
        new ConstraintCheck(
            tract, stratum, now, now == built ? model : new Model(now.roots()), random);
    next.check(
        (name, expression) ->
            unmet.contains(name)
                || FeaturesRead.of(expression, tract.definitions()).includesAnyOf(changed));
    return next;
  }

  /** Whether {@link #again} can tell what has become of its findings. */
  boolean canRepeat() {
    return !breaches.isEmpty() && tract.source().all().stream().noneMatch(Invariant::negated);
  }

  /**
   * What is left of its findings once values have changed in place. It takes time for those alone,
   * and so misses what the changes broke.
   */
  ConstraintCheck again() {
    ConstraintCheck next = new ConstraintCheck(tract, stratum, built, model, random);
    for (Breach breach : breaches) {
      Invariant invariant = breach.invariant();
      next.keep(
          invariant,
          invariant.isAboutWholeModel() ? next.evaluator.contexts(invariant) : breach.objects());
    }
    for (int i = 0; i < stratum.size(); i++) {
      if (unmet.contains(tract.terms().get(i).name())) {
        next.check(tract.terms().get(i), stratum.get(i));
      }
    }
    return next;
  }

  /** The names of the invariants and terms that are not met. */
  Set<String> unmet() {
    return unmet;
  }

  Optional<Goal> goal() {
    return goal;
  }

  /** The objects that break an invariant. */
  Set<EObject> offenders() {
    return offenders;
  }

  List<Blame> blames() {
    return Lists.concat(tracer.found(), missing);
  }

  /** Roughly how many changes are needed. */
  long distance() {
    return Math.max(distance, tracer.found().size());
  }

  private void blame(GeneratedValidator.Complaint complaint) {
    distance++;
    unmet.add(complaint.rule());
    missing.add(complaint.blame(random));
  }

  private void keep(Invariant invariant) {
    List<EObject> all = evaluator.contexts(invariant);
    boolean alike = all.size() > 1 && evaluator.isClosed(invariant.body());
    if (!alike || !holds(invariant, all.get(0))) {
      keep(invariant, all);
    }
  }

  private void keep(Invariant invariant, List<EObject> contexts) {
    List<EObject> broken = new ArrayList<>();
    for (int i = 0; i < contexts.size(); i++) {
      EObject object = contexts.get(i);
      if (!holds(invariant, object)) {
        broken.add(object);
        distance++;
        offenders.add(object);
        if (unmet.add(invariant.name()) || !tracer.isExhausted()) {
          tracer.require(invariant.body(), object, true);
        }
      }
    }
    if (!broken.isEmpty()) {
      breaches.add(new Breach(invariant, broken));
    }
  }

  /** Each round takes the same object, so that the changes to it add up. */
  private void violate(Invariant invariant) {
    List<EObject> contexts = evaluator.contexts(invariant);
    Comparator<EObject> bySalt = Comparator.comparingLong(object -> built.draft(object).salt);
    Optional<EObject> violator =
        contexts.stream().filter(object -> !holds(invariant, object)).min(bySalt);
    Optional<EObject> chosen = violator.or(() -> contexts.stream().min(bySalt));
    if (violator.isEmpty()) {
      distance++;
      unmet.add(invariant.name());
      chosen.ifPresentOrElse(
          object -> tracer.require(invariant.body(), object, false),
          () -> missing.add(new Blame.Extent(invariant.context(), 1)));
    }
    List<Blame> own = List.copyOf(tracer.found());
    goal =
        chosen.map(
            object ->
                new Goal(
                    object,
                    violator.isPresent(),
                    own,
                    Set.copyOf(tracer.reads(invariant.body(), object))));
  }

  private boolean holds(Invariant invariant, EObject object) {
    return Boolean.TRUE.equals(evaluator.evaluate(invariant.body(), object));
  }

  private void check(Term term, TermValue wanted) {
    Object value = evaluator.evaluate(term.expression(), null);
    if (term.valueOf(value).equals(wanted)) {
      return;
    }
    distance++;
    unmet.add(term.name());
    if (wanted instanceof TermValue.Truth truth) {
      tracer.require(term.expression(), null, truth.holds());
    } else if (wanted instanceof TermValue.Bin bin && value instanceof Number number) {
      long now = number.longValue();
      // Not always to the nearest end, where the draws would pile up.
      long nearest = now < bin.min() ? bin.min() : bin.max();
      long inwards =
          random.nextLong(
              1 + (long) Math.min((double) bin.max() - bin.min(), 2 + Math.abs(nearest / 4)));
      tracer.shift(term.expression(), nearest + (now < bin.min() ? inwards : -inwards) - now);
    } else {
      tracer.vary(
          term.expression(),
          wanted instanceof TermValue.Literal literal ? List.of(literal.literal()) : List.of());
    }
  }
}
