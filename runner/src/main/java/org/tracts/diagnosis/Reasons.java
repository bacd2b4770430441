package org.tracts.diagnosis;

import java.util.List;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.eval.ViolationCause;
import org.tracts.results.Explanation;

/** Puts clues into words. */
final class Reasons {
  private static final int MAX_TEXT = 300;

  private Reasons() {}

  static List<Explanation.Reason> of(List<ViolationCause> clues) {
    return clues.stream().map(Reasons::of).toList();
  }

  private static Explanation.Reason of(ViolationCause clue) {
    List<String> facts =
        clue.facts().stream()
            .map(fact -> cut(fact.name()) + " = " + cut(OclValues.show(fact.value())))
            .toList();
    String outcome = "is " + OclValues.show(clue.value());
    return new Explanation.Reason(
        clue.depth(),
        clue.position().file().getFileName() + ":" + clue.position().line(),
        clue.expression(),
        switch (clue.kind()) {
          case COUNTEREXAMPLE -> outcome + " for " + String.join(", ", facts);
          case NEAREST_MISS -> outcome + "; the nearest miss is " + String.join(", ", facts);
          case CALL, INNERMOST -> outcome;
        },
        clue.isInnermost() ? facts : List.of());
  }

  static String cut(String text) {
    return text.replaceFirst("(?s)^(.{" + MAX_TEXT + "}).+", "$1...");
  }
}
