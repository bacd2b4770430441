package org.tracts.diagnosis;

import java.util.List;
import org.tracts.input.Words;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.eval.ViolationCause;
import org.tracts.results.Explanation;

/** Puts the causes of a violation into words. */
final class Reasons {
  private static final int MAX_TEXT = 300;

  private Reasons() {}

  static List<Explanation.Reason> of(List<ViolationCause> causes) {
    return causes.stream().map(Reasons::of).toList();
  }

  private static Explanation.Reason of(ViolationCause cause) {
    List<String> facts =
        cause.facts().stream()
            .map(fact -> cut(fact.name()) + " = " + cut(OclValues.show(fact.value())))
            .toList();
    String outcome = "is " + OclValues.show(cause.value());
    return new Explanation.Reason(
        cause.depth(),
        cause.position().file().getFileName() + ":" + cause.position().line(),
        cause.expression(),
        switch (cause.kind()) {
          case COUNTEREXAMPLE -> outcome + " for " + String.join(", ", facts);
          case NEAREST_MISS -> outcome + "; the nearest miss is " + String.join(", ", facts);
          case CALL, INNERMOST -> outcome;
        },
        cause.isInnermost() ? facts : List.of());
  }

  static String cut(String text) {
    return Words.cut(text, MAX_TEXT);
  }
}
