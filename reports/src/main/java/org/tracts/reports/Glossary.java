package org.tracts.reports;

import java.util.LinkedHashMap;
import java.util.Map;
import org.tracts.results.Run;
import org.tracts.suite.Fairness;
import org.tracts.suite.Method;
import org.tracts.suite.Status;
import org.tracts.suite.Stratum;

/** What the labels of a page mean. */
public final class Glossary {
  private Glossary() {}

  /** The headings of the table of strata, and the kinds of fairness that it shows. */
  public static Map<String, String> ofStrata(Run run) {
    boolean listed = run.results().exact() != null;
    Map<String, String> meanings = new LinkedHashMap<>();
    meanings.put(
        "Weight",
        listed
            ? "The stratum's share of the isomorphism classes in scope."
            : "The stratum's share of the population, by which it counts in the failure rate.");
    meanings.put("Distinct", "How many of the models that were run differ, up to isomorphism.");
    if (!listed) {
      meanings.put("Repaired", "The draws that the solver had to change to make them valid.");
      run.suite().strata().stream()
          .filter(stratum -> stratum.status() == Status.FEASIBLE)
          .map(Stratum::fairness)
          .sorted()
          .forEach(fairness -> meanings.put(Wording.word(fairness), of(fairness)));
    }
    return meanings;
  }

  private static String of(Fairness fairness) {
    return switch (fairness) {
      case EXACT ->
          "The draws are independent and none needed the solver. An interval can be guaranteed.";
      case REPAIRED ->
          "The solver changed some draws. They are still independent, so an interval can be guaranteed for models made this way.";
      case CHECKED ->
          "The draws come from a Markov chain that passed a test, so the interval is not guaranteed.";
      case UNCONFIRMED ->
          "The models are not known to be independent draws, so no interval is guaranteed.";
    };
  }

  public static String of(Method method) {
    return switch (method) {
      case RANDOM -> "independent draws from the population";
      case ENUMERATE -> "the solver's first solutions, which are no random sample";
      case EXHAUSTIVE -> "one model of each isomorphism class in scope";
    };
  }
}
