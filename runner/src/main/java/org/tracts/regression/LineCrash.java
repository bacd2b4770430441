package org.tracts.regression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.tracts.collect.Lists;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.results.Failure;

/**
 * A crash of a baseline whose id holds its line, as those of release 1 do.
 *
 * @param routines the rules, helpers or methods of its stack; empty if they are not known
 */
public record LineCrash(String id, String place, String message, List<String> routines) {

  static Optional<LineCrash> of(EarlierRun.Known known) {
    boolean byLine =
        !Failure.withoutLine(known.place()).equals(known.place())
            && known.id().equals(Failure.idOf(Finding.crash(known.place(), "")));
    List<String> routines = known.suspects().stream().map(CodeLocation::rule).toList();
    return byLine
        ? Optional.of(new LineCrash(known.id(), known.place(), known.message(), routines))
        : Optional.empty();
  }

  public static List<LineCrash> in(EarlierRun run) {
    return run.all().stream().flatMap(known -> of(known).stream()).toList();
  }

  /**
   * By the id of each crash, those of the failures that it is now; none, if it is not among them.
   *
   * @param now by id
   * @param claimed the ids to which no crash can have moved
   */
  public static Map<String, List<String>> match(
      List<LineCrash> crashes, Map<String, Finding> now, List<String> claimed) {
    Function<Predicate<Finding>, List<String>> where =
        test -> Lists.filter(now.keySet(), id -> test.test(now.get(id)));
    Map<String, List<String>> matches = new HashMap<>();
    for (LineCrash crash : crashes) {
      List<String> there = where.apply(crash::isOnLineOf);
      if (there.stream().map(now::get).anyMatch(crash::mayHaveMovedTo)) {
        matches.put(crash.id(), there);
      }
    }
    // A crash moves to one line only, so a second that says the same is new.
    for (LineCrash crash : crashes) {
      List<String> taken =
          Lists.concat(claimed, matches.values().stream().flatMap(List::stream).toList());
      matches.putIfAbsent(
          crash.id(),
          where.apply(crash::mayHaveMovedTo).stream()
              .filter(id -> !taken.contains(id))
              .findFirst()
              .map(List::of)
              .orElseGet(() -> where.apply(crash::isOnLineOf)));
    }
    return matches;
  }

  LineCrash called(String other) {
    return new LineCrash(other, place, message, routines);
  }

  /** Whether the finding is a crash on the same line, and no other routine has moved there. */
  boolean isOnLineOf(Finding now) {
    return now.place().equals(place) && isInRoutineOf(now);
  }

  /** Whether it may be this one on another line: it says the same, in the same routine. */
  boolean mayHaveMovedTo(Finding now) {
    return Failure.withoutLine(now.place()).equals(Failure.withoutLine(place))
        && now.message().equals(message)
        && !routines.isEmpty()
        && isInRoutineOf(now);
  }

  private boolean isInRoutineOf(Finding now) {
    return now.kind() == Finding.Kind.CRASH
        && (routines.isEmpty()
            || now.stack().stream().anyMatch(frame -> frame.rule().equals(routines.get(0))));
  }
}
