package org.tracts.regression;

import java.util.List;
import java.util.Optional;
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
