package org.tracts.reports;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.tracts.collect.Lists;
import org.tracts.suite.Stratum;

/** Words the conflict that makes a stratum empty. */
final class ConflictText {
  /** What an item of a conflict is, which its form tells. */
  private enum Kind {
    INVARIANT("the invariant ", "the invariants "),
    STRUCTURE("the metamodel's ", "the metamodel's "),
    BOUND("the bound ", "the bounds "),
    SCOPE("the ", "the ");

    private final String one;
    private final String several;

    Kind(String one, String several) {
      this.one = one;
      this.several = several;
    }

    static Kind of(String item) {
      if (item.equals("scope")) {
        return SCOPE;
      }
      if (item.startsWith("scope.") || item.endsWith(" {drawn without repeats}")) {
        return BOUND;
      }
      return item.matches(".+ (\\[.+]|\\{.+})") ? STRUCTURE : INVARIANT;
    }
  }

  private ConflictText() {}

  /** As in {@code no model has a = true and b = false while it keeps the invariant c}. */
  static String of(Stratum stratum) {
    List<String> conflict = stratum.conflict();
    if (conflict.isEmpty()) {
      return "no valid model in scope belongs here";
    }
    List<String> terms =
        Lists.filter(
            conflict,
            item ->
                stratum.terms().keySet().stream().anyMatch(term -> item.startsWith(term + " = ")));
    Optional<String> broken = stratum.validity().broken().filter(conflict::contains);
    List<String> rest =
        Lists.filter(conflict, item -> !terms.contains(item) && !broken.equals(Optional.of(item)));
    String kept =
        listed(
            new TreeMap<>(Lists.groupBy(rest, Kind::of))
                .entrySet().stream()
                    .map(
                        group ->
                            (group.getValue().size() == 1
                                    ? group.getKey().one
                                    : group.getKey().several)
                                + listed(group.getValue()))
                    .toList());
    if (terms.isEmpty() && broken.isEmpty()) {
      return "no model keeps " + kept;
    }
    return "no model "
        + broken.map(name -> "breaks " + name).orElseGet(() -> "has " + listed(terms))
        + (rest.isEmpty() ? "" : " while it keeps " + kept);
  }

  private static String listed(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }
}
