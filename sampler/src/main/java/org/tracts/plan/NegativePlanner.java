package org.tracts.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.sampling.SamplingContext;
import org.tracts.sampling.SamplingOptions;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;
import org.tracts.suite.Validity;
import org.tracts.tract.Tract;

/**
 * Plans a suite with one stratum for each invariant, of the models that break it and no other. A
 * tract without a target tests a validator, so half of its weight goes to the valid models.
 */
public final class NegativePlanner {
  private final SamplingContext context;
  private final Tract tract;
  private final SamplingOptions options;
  private final Population.Factory factory;
  private final Map<Validity, Population> populations = new HashMap<>();

  public NegativePlanner(SamplingContext context, Population.Factory factory) {
    this.context = context;
    this.factory = factory;
    this.tract = context.tract();
    this.options = context.options();
    if (tract.source().invariants().isEmpty()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "--invalid needs an invariant to break; name OCL files under source.invariants");
    }
  }

  /** The strata, in order. */
  public List<Validity> strata() {
    return Stream.concat(
            Stream.of(Validity.VALID).filter(valid -> tract.target().isEmpty()),
            tract.source().invariants().stream()
                .map(invariant -> Validity.breaking(invariant.name())))
        .toList();
  }

  private Population population(Validity validity) {
    Tract own = validity.applyTo(tract);
    return populations.computeIfAbsent(
        validity, key -> factory.open(context.with(own.holding(own.source().invariants()))));
  }

  Plan plan() {
    List<Validity> validities = strata();
    List<Plan.Source> sources =
        validities.stream()
            .map(each -> new Plan.Source(population(each), population(each).whole(each.id())))
            .toList();
    List<Status> statuses =
        Planner.decide(sources.stream().map(Plan.Source::sampler).toList(), context);
    for (int i = 0; i < statuses.size(); i++) {
      if (statuses.get(i) == Status.INFEASIBLE
          && sources.get(i).population().conflict(List.of()).isEmpty()) {
        statuses.set(i, Status.UNKNOWN);
      }
    }
    boolean validator = tract.target().isEmpty();
    if (validator && statuses.get(0) == Status.INFEASIBLE) {
      throw SuiteNotes.noModel(population(Validity.VALID));
    }
    int breakable =
        statuses.size() - Collections.frequency(statuses, Status.INFEASIBLE) - (validator ? 1 : 0);
    Population whole = population(Validity.VALID);
    List<String> notes = new ArrayList<>(SuiteNotes.of(whole));
    List<Stratum> strata = new ArrayList<>();
    List<StratumSampler> undecided = new ArrayList<>();
    for (Plan.Source source : sources) {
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
          options
              .sizing()
              .draws(weight, Math.max(1, Collections.frequency(statuses, Status.FEASIBLE)));
      if (status == Status.UNKNOWN) {
        undecided.add(source.sampler());
      }
      strata.add(
          Stratum.planned(
              validity.id(),
              validity.terms(),
              weight.doubleValue(),
              status == Status.FEASIBLE ? planned : 0,
              status,
              List.of()));
    }
    notes.addAll(SuiteNotes.undecided(undecided));
    if (breakable == 0) {
      throw unbreakable(notes);
    }
    return new Plan(whole.context().suite(notes, strata), options, sources);
  }

  public BadInputException unbreakable(List<String> notes) {
    return new BadInputException(
        tract.scope().declared().position(),
        "no model in scope breaks exactly one invariant\n" + String.join("\n", notes));
  }

  /** A stratum that is known to have no model. The reason is added to {@code notes}. */
  public Stratum empty(Validity validity, List<String> notes) {
    List<String> conflict = population(validity).conflict(List.of()).orElse(List.of());
    validity.broken().ifPresent(name -> notes.add(reason(name, conflict)));
    List<String> worded =
        conflict.stream()
            .map(item -> Validity.breaking(item).equals(validity) ? "not " + item : item)
            .toList();
    return Stratum.planned(validity.id(), validity.terms(), 0, 0, Status.INFEASIBLE, worded);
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
