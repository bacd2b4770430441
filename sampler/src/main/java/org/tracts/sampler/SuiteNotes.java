package org.tracts.sampler;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.tracts.encoding.Encoding;
import org.tracts.model.Features;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.Invariant;
import org.tracts.suite.Fairness;
import org.tracts.tract.Term;
import org.tracts.tract.Tract;

/** What a suite tells its reader about its population. */
final class SuiteNotes {
  private static final int REASONS_SHOWN = 5;
  private static final int NAMES_SHOWN = 12;

  private SuiteNotes() {}

  static List<String> of(SamplingContext bench) {
    List<String> notes = new ArrayList<>();
    bench
        .classifier()
        .filters()
        .forEach((name, reason) -> notes.add(filter(name, reason, bench.tract())));
    notes.addAll(impossibleClasses(bench));
    return notes;
  }

  static String filter(String name, Encoding.Doubt doubt, Tract tract) {

    return name
        + " works as a filter on drawn models where the solver cannot tell ("
        + doubt.position().get().from(tract.file().getParent())
        + ": "
        + doubt.cause()
        + ").";
  }

  static List<String> impossibleClasses(SamplingContext bench) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    Metamodel metamodel = bench.tract().source().metamodel();
    bench
        .space()
        .impossibleClasses()
        .forEach(
            (type, reason) ->
                byReason.computeIfAbsent(reason, r -> new ArrayList<>()).add(metamodel.name(type)));
    List<String> notes = new ArrayList<>();
    byReason.entrySet().stream()
        .limit(REASONS_SHOWN)
        .forEach(
            e -> notes.add("No valid model has " + some(e.getValue()) + ": " + e.getKey() + "."));
    List<String> rest =
        byReason.values().stream().skip(REASONS_SHOWN).flatMap(List::stream).toList();
    if (!rest.isEmpty()) {
      notes.add("Nor does any have " + some(rest) + ".");
    }
    return notes;
  }

  private static String some(List<String> classes) {
    String shown = classes.stream().limit(NAMES_SHOWN).collect(Collectors.joining(", "));
    return "an instance of "
        + shown
        + (classes.size() > NAMES_SHOWN
            ? " or " + (classes.size() - NAMES_SHOWN) + " more classes"
            : "");
  }

  /** What the solver showed of a tract without terms, whose one stratum is all its models. */
  static Optional<String> ruledOut(SamplingContext bench, StratumSpace all) {
    List<String> names =
        all.space().ruledOut().stream().map(bench.tract().source().metamodel()::name).toList();
    return Optional.of(names)
        .filter(some -> !some.isEmpty())
        .map(
            some ->
                "No valid model has "
                    + some(names)
                    + ": the invariants rule it out in this scope.");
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

  static String undecided(StratumSpace population) {
    return "Stratum "
        + population.id()
        + (population.starving().isEmpty()
            ? " is undecided: the solver ran out of budget. Raise --solver-budget, or narrow the scope."
            : " is undecided: "
                + String.join(" and ", population.starving())
                + " turned down every draw. Choose scope.values that it accepts, or restate it.");
  }

  /** {@code counts} is the fairness of the first two steps of the stratum's draws. */
  static String unconfirmed(StratumSpace population, Fairness counts) {
    String cause;
    if (!population.starving().isEmpty()) {
      cause =
          "some object counts were given up on, because "
              + String.join(" and ", population.starving())
              + " turned down every draw.";
    } else if (population.ranOutOfBudget()) {
      cause =
          "the solver could not decide some object counts. Raise --solver-budget, or narrow the scope.";
    } else if (counts == Fairness.UNCONFIRMED) {
      cause =
          "so few object counts have a model that they could only be approximated. In scope.objects, give 0 to the classes that do not matter.";
    } else {
      cause =
          "some random walks did not pass the test of convergence. Fewer objects or values would help.";
    }
    return "Stratum " + population.id() + " is unconfirmed: " + cause;
  }
}
