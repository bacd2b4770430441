package org.tracts.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.counts.ImpossibleClasses;
import org.tracts.input.BadInputException;
import org.tracts.model.Features;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.population.Population;
import org.tracts.population.StratumSampler;
import org.tracts.tract.Term;
import org.tracts.tract.Tract;

/** What a suite tells its reader about its population. */
public final class SuiteNotes {
  private static final int MAX_UNDECIDED = 8;

  private SuiteNotes() {}

  static List<String> of(Population population) {
    return Stream.concat(
            population.notes().stream(),
            ImpossibleClasses.notes(population.context().tract().scope()).stream())
        .toList();
  }

  /** Why strata are undecided, for the first few. */
  static List<String> undecided(List<StratumSampler> strata) {
    List<String> notes = new ArrayList<>();
    strata.stream().limit(MAX_UNDECIDED).forEach(stratum -> notes.add(stratum.undecidedNote()));
    if (strata.size() > MAX_UNDECIDED) {
      notes.add("The table has %d more undecided strata.".formatted(strata.size() - MAX_UNDECIDED));
    }
    return notes;
  }

  /** The error for a population in which no model is valid. */
  public static BadInputException noModel(Population population) {
    Tract tract = population.context().tract();
    List<String> conflict = population.conflict(List.of()).orElse(List.of());
    return new BadInputException(
        tract.scope().declared().position(),
        "no valid model is in scope"
            + (conflict.isEmpty() ? "" : "; these cannot all hold: " + String.join(", ", conflict))
            + Stream.concat(
                    defaultValues(tract, conflict).stream(),
                    ImpossibleClasses.notes(tract.scope()).stream())
                .map(note -> "\n" + note)
                .collect(Collectors.joining()));
  }

  /**
   * A conflict is about the values in scope, and the user did not choose those that are defaults.
   */
  static Optional<String> defaultValues(Tract tract, Collection<String> conflict) {
    Stream<Expression> expressions =
        Stream.concat(
            tract.source().all().stream()
                .filter(invariant -> conflict.contains(invariant.name()))
                .map(Invariant::body),
            tract.terms().stream()
                .filter(
                    term ->
                        conflict.stream().anyMatch(item -> item.startsWith(term.name() + " = ")))
                .map(Term::expression));
    List<String> attributes =
        expressions
            .flatMap(start -> tract.definitions().reachable(start).stream())
            .flatMap(expression -> Expression.nodes(expression.tree()).stream())
            .map(Definitions::member)
            .filter(
                member ->
                    member instanceof EAttribute attribute
                        && tract.scope().hasSampleValues(attribute))
            .map(attribute -> Features.name((EAttribute) attribute))
            .distinct()
            .toList();
    return Optional.of(attributes)
        .filter(some -> !some.isEmpty())
        .map(
            some ->
                "The solver tried only the default values of "
                    + String.join(", ", some)
                    + "; scope.values gives it others.");
  }
}
