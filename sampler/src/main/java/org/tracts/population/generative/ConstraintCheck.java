package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.judge.GeneratedValidator;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Blame;
import org.tracts.ocl.eval.BlameTracer;
import org.tracts.ocl.eval.Evaluator;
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

  private final BuiltModel built;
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
    Model model = new Model(built.roots());
    this.built = built;
    this.random = random;
    evaluator = new Evaluator(tract.definitions(), Map.of(Side.SOURCE, model));
    tracer =
        new BlameTracer(
            evaluator,
            tract.definitions(),
            random,
            LEAST_STEPS + STEPS_PER_OBJECT * model.objects().size());
    tract.source().all().stream().filter(Invariant::negated).forEach(this::violate);
    tract.source().all().stream().filter(invariant -> !invariant.negated()).forEach(this::keep);
    for (int i = 0; i < stratum.size(); i++) {
      check(tract.terms().get(i), stratum.get(i));
    }
    if (unmet.isEmpty()) {
      GeneratedValidator.check(tract.source(), model).forEach(this::blame);
    }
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
    return Stream.concat(tracer.found().stream(), missing.stream()).toList();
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
    for (EObject object : evaluator.contexts(invariant)) {
      if (!holds(invariant, object)) {
        distance++;
        offenders.add(object);
        if (unmet.add(invariant.name()) || !tracer.isExhausted()) {
          tracer.require(invariant.body(), object, true);
        }
      }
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
