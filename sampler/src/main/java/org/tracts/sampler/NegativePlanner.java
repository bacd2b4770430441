package org.tracts.sampler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.concurrent.Parallel;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.suite.Fairness;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Plans a suite with one stratum for each invariant, of the models that break it and no other. A
 * tract without a target tests a validator, so half of its weight goes to the valid models.
 */
final class NegativePlanner {
  private final Tract tract;
  private final SamplingOptions sampling;

  NegativePlanner(Tract tract, SamplingOptions sampling) {
    this.tract = tract;
    this.sampling = sampling;
    if (tract.source().invariants().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "--invalid needs an invariant to break; name OCL files under source.invariants");
    }
  }

  /** The strata, in order. */
  List<Validity> strata() {
    return Stream.concat(
            Stream.of(Validity.VALID).filter(valid -> tract.target().isEmpty()),
            tract.source().invariants().stream()
                .map(invariant -> Validity.breaking(invariant.name())))
        .toList();
  }

  private SamplingContext bench(Validity validity) {
    Tract own = validity.applyTo(tract);
    return SamplingContext.of(own.holding(own.source().invariants()), sampling);
  }

  Plan plan() {
    List<StratumSpace> populations = new ArrayList<>();
    List<Validity> validities = strata();
    for (Validity validity : validities) {
      SamplingContext bench = bench(validity);
      populations.add(
          new StratumSpace(
              bench,
              new CircuitCache(bench.tract(), bench.library(), List.of()),
              List.of(),
              validity.id()));
    }
    List<Status> statuses =
        Parallel.map(sampling.threads(), populations, all -> new Planner(all.bench()).decide(all));
    boolean validator = tract.target().isEmpty();
    if (validator && statuses.get(0) == Status.INFEASIBLE) {
      throw new Planner(populations.get(0).bench()).noModel();
    }
    int breakable =
        statuses.size() - Collections.frequency(statuses, Status.INFEASIBLE) - (validator ? 1 : 0);
    SamplingContext whole = bench(Validity.VALID);
    List<String> notes = new ArrayList<>(SuiteNotes.of(whole));
    List<Stratum> strata = new ArrayList<>();
    for (StratumSpace population : populations) {
      Validity validity = validities.get(strata.size());
      Status status = statuses.get(strata.size());
      if (status == Status.INFEASIBLE) {
        strata.add(empty(validity, notes));
        continue;
      }
      BigFraction weight =
          validity.isValid()
              ? BigFraction.ONE_HALF
              : new BigFraction(1, breakable * (validator ? 2 : 1));
      int planned =
          sampling
              .sizing()
              .draws(weight, Math.max(1, Collections.frequency(statuses, Status.FEASIBLE)));
      if (status == Status.UNKNOWN) {
        notes.add(SuiteNotes.undecided(population));
      }
      strata.add(
          new Stratum(
              validity.id(),
              validity.terms(),
              weight.doubleValue(),
              status == Status.FEASIBLE ? planned : 0,
              List.of(),
              status,
              List.of(),
              Fairness.UNCONFIRMED));
    }
    if (breakable == 0) {
      throw unbreakable(notes);
    }
    return new Plan(whole, whole.suite(notes, strata), populations);
  }

  BadInputException unbreakable(List<String> notes) {
    return new BadInputException(
        tract.scope().declared().position(),
        "no model in scope breaks exactly one invariant\n" + String.join("\n", notes));
  }

  /** A stratum that is known to have no model. The reason is added to {@code notes}. */
  Stratum empty(Validity validity, List<String> notes) {
    List<String> conflict = new Planner(bench(validity)).conflicts().explain(List.of());
    validity.broken().ifPresent(name -> notes.add(reason(name, conflict)));
    List<String> worded =
        conflict.stream()
            .map(item -> Validity.breaking(item).equals(validity) ? "not " + item : item)
            .toList();
    return new Stratum(
        validity.id(),
        validity.terms(),
        0,
        0,
        List.of(),
        Status.INFEASIBLE,
        worded,
        Fairness.UNCONFIRMED);
  }

  private static String reason(String name, List<String> conflict) {
    List<String> others = conflict.stream().filter(item -> !item.equals(name)).toList();
    return name
        + (others.isEmpty()
            ? " cannot be broken: every model in scope keeps it."
            : " cannot be broken alone: in this scope it follows from "
                + String.join(", ", others)
                + ".");
  }
}
