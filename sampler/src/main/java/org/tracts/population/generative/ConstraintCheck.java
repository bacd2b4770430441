package org.tracts.population.generative;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tracts.model.Model;
import org.tracts.ocl.Invariant;
import org.tracts.ocl.Side;
import org.tracts.ocl.eval.Blame;
import org.tracts.ocl.eval.BlameTracer;
import org.tracts.ocl.eval.Evaluator;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.Tract;

/** Finds what keeps a built draft out of its stratum: the invariants that it breaks, and terms. */
final class ConstraintCheck {
  private static final long STEPS_PER_OBJECT = 300;
  private static final long LEAST_STEPS = 20_000;

  private final Evaluator evaluator;
  private final BlameTracer tracer;
  private final RandomGenerator random;
  private final List<Blame> missing = new ArrayList<>();
  private final Set<String> unmet = new LinkedHashSet<>();
  private final Set<EObject> offenders = new LinkedHashSet<>();
  private long distance;

  /** With no term values, only the invariants count. */
  ConstraintCheck(Tract tract, List<TermValue> stratum, Model model, RandomGenerator random) {
    this.random = random;
    evaluator = new Evaluator(tract.definitions(), Map.of(Side.SOURCE, model));
    tracer =
        new BlameTracer(
            evaluator,
            tract.definitions(),
            random,
            LEAST_STEPS + STEPS_PER_OBJECT * model.objects().size());
    tract.source().all().forEach(this::check);
    for (int i = 0; i < stratum.size(); i++) {
      check(tract.terms().get(i), stratum.get(i));
    }
  }

  /** The names of the invariants and terms that are not met. */
  Set<String> unmet() {
    return unmet;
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

  private void check(Invariant invariant) {
    List<EObject> contexts = evaluator.contexts(invariant);
    Predicate<EObject> holds =
        object -> Boolean.TRUE.equals(evaluator.evaluate(invariant.body(), object));
    if (!invariant.negated()) {
      for (EObject object : contexts) {
        if (!holds.test(object)) {
          distance++;
          offenders.add(object);
          if (unmet.add(invariant.name()) || !tracer.isExhausted()) {
            tracer.require(invariant.body(), object, true);
          }
        }
      }
    } else if (contexts.stream().allMatch(holds)) {
      distance++;
      unmet.add(invariant.name());
      if (contexts.isEmpty()) {
        missing.add(new Blame.Extent(invariant.context(), 1));
      } else {
        tracer.require(invariant.body(), contexts.get(random.nextInt(contexts.size())), false);
      }
    }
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
