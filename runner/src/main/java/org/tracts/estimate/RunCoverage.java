package org.tracts.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.tracts.builtin.BuiltIn;
import org.tracts.collect.Lists;
import org.tracts.ocl.Invariant;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Results;
import org.tracts.results.Unused;
import org.tracts.scope.ConstantValueDetector;
import org.tracts.tract.Acceptor;
import org.tracts.tract.Contract;
import org.tracts.tract.Tract;

/**
 * How much of the contract and of the transformation a run exercised, which decides whether it is
 * vacuous. Only draws count for that, since the interval is theirs.
 *
 * @param required the constraints of which at least one must be evaluated
 * @param unexercised the constraints that never were
 * @param unmet those whose condition no model met, whether drawn or not
 * @param unchecked the invariants that cannot be
 * @param skipped those that the tract does not apply
 * @param atl what the draws reached
 * @param all what they, the examples and the search reached together
 */
public record RunCoverage(
    List<String> required,
    List<String> unexercised,
    List<String> unmet,
    List<String> unchecked,
    List<String> skipped,
    List<String> valueless,
    ConstantValueDetector.State values,
    Optional<Unused> unusedInTarget,
    Optional<AtlCoverage> atl,
    Optional<AtlCoverage> all) {
  private static final String UNREACHED = "no code of the transformation was reached";
  private static final String UNEVALUATED =
      "no constraint of the contract was evaluated, since no object of their context classes was there";

  /** The contract's own constraints or, where nothing else judges a target, its invariants. */
  static List<String> required(Tract tract) {
    List<Invariant> ofTarget = tract.target().map(Contract::constraints).orElse(List.of());
    List<Invariant> own = Lists.concat(ofTarget, tract.sourceTarget());
    List<String> inJava = tract.code().checkNames();
    boolean unjudged =
        own.isEmpty()
            && inJava.isEmpty()
            && tract.reference().isEmpty()
            && !tract.expectations().compareModels();
    return Lists.concat(Lists.map(unjudged ? tract.checks() : own, Invariant::name), inJava);
  }

  /** The tract's own checks other than those exercised, in file order. */
  public static List<String> unexercised(Tract tract, Set<String> exercised) {
    return Stream.concat(
            tract.checks().stream()
                .filter(check -> !BuiltIn.owns(check.body().position().file()))
                .map(Invariant::name),
            tract.code().checkNames().stream())
        .filter(name -> !exercised.contains(name))
        .toList();
  }

  /** The same as {@link #vacuous}, for the commands that must accept one model's text. */
  public static Optional<String> idleCommand(Tract tract, Set<String> exercised) {
    return tract.acceptors().stream()
        .map(Acceptor::key)
        .filter(key -> !exercised.contains(key))
        .findFirst()
        .flatMap(IdleChecks::reason);
  }

  /** Why it says nothing that one model did not fail, if it does not. */
  public static Optional<String> vacuous(
      Tract tract, boolean reachedNoCode, List<String> unexercised) {
    return reachedNoCode
        ? Optional.of(UNREACHED)
        : Optional.of(UNEVALUATED).filter(reason -> evaluatesNone(required(tract), unexercised));
  }

  private static boolean evaluatesNone(List<String> required, List<String> unexercised) {
    return !required.isEmpty() && unexercised.containsAll(required);
  }

  Results.Caveats caveats(List<String> vacuous) {
    return new Results.Caveats(vacuous, unchecked, skipped, valueless, values.constants(), unmet);
  }

  /** Why it says nothing that valid models did not fail. */
  List<String> vacuous() {
    List<String> reasons = new ArrayList<>();
    if (unusedInTarget.filter(unused -> unused.count() == unused.total()).isPresent()) {
      reasons.add("the transformation made nothing, so every target was empty");
    } else if (atl.filter(coverage -> coverage.reached() == 0).isPresent()) {
      reasons.add(UNREACHED);
    }
    if (evaluatesNone(required, unexercised)) {
      reasons.add(UNEVALUATED);
    }
    unexercised.forEach(name -> IdleChecks.reason(name).ifPresent(reasons::add));
    return reasons;
  }
}
