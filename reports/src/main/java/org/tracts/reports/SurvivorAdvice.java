package org.tracts.reports;

import java.util.List;
import java.util.Objects;
import org.tracts.atl.ast.Span;
import org.tracts.collect.Lists;
import org.tracts.results.AtlCoverage;
import org.tracts.results.Mutation;

/** What the user can do about one mutant that was not killed. */
public final class SurvivorAdvice {
  private SurvivorAdvice() {}

  public static String of(Mutation.Mutant mutant, AtlCoverage code) {
    List<Integer> points = around(mutant, code);
    String owner =
        points.stream().findFirst().map(i -> code.probes().get(i).owner()).orElse("this code");
    return switch (mutant.fate()) {
      case KILLED -> throw new IllegalArgumentException("mutant " + mutant.id() + " was killed");
      case UNNOTICED ->
          "Add a constraint on what "
              + owner
              + " gives, which holds of the original's target and rules out this difference.";
      case UNCHANGED ->
          String.format(
              "It gave the original's target on %s%s. Add an example, or values under scope.values,"
                  + " on which this change to %s matters, or raise --search-each. If there can be no"
                  + " such model, the mutant is equivalent and needs nothing.",
              NumberFormats.count(mutant.runs(), "model"),
              mutant.searched() == 0
                  ? ""
                  : " and in " + NumberFormats.count(mutant.searched(), "run") + " of a search",
              owner);
      case UNREACHED ->
          points.stream()
              .map(code.dead()::get)
              .filter(Objects::nonNull)
              .findFirst()
              .map(
                  dead ->
                      "Remove this dead code from "
                          + owner
                          + ", or lift what rules it out. "
                          + dead.reason()
                          + " "
                          + dead.bounds())
              .orElse(
                  "No passing model reaches this part of "
                      + owner
                      + ". Add an example that does, or widen the scope.");
    };
  }

  /** The indexes of the probes in whose text the mutant starts. */
  private static List<Integer> around(Mutation.Mutant mutant, AtlCoverage code) {
    return Lists.filter(
        Lists.tabulate(code.probes().size(), i -> i),
        i -> holds(code.probes().get(i).span(), mutant, code));
  }

  private static boolean holds(Span span, Mutation.Mutant mutant, AtlCoverage code) {
    if (!span.file().equals(mutant.file())
        || mutant.line() < span.line()
        || mutant.line() > span.endLine()
        || mutant.line() == span.line() && mutant.column() < span.column()) {
      return false;
    }
    return mutant.line() < span.endLine()
        || code.files().stream()
            .filter(file -> file.file().equals(span.file()))
            .anyMatch(
                file ->
                    mutant.column()
                        < span.end() - file.content().lastIndexOf('\n', span.end() - 1));
  }
}
