package org.tracts.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tracts.input.Position;
import org.tracts.triage.Assumptions;

/** Words what {@code assume} has done. */
public final class AssumptionsText {
  private AssumptionsText() {}

  public static List<String> of(Assumptions done, Path tract) {
    List<String> lines = new ArrayList<>();
    lines.add(
        done.added().isEmpty()
            ? "Nothing new to assume."
            : "Appended to " + Position.shown(done.file()) + ":");
    done.added().forEach(invariant -> invariant.lines().forEach(line -> lines.add("  " + line)));
    if (done.listed()) {
      lines.add(Position.shown(tract) + " now lists it under source.constraints.");
    }
    done.unavoidable().forEach(id -> lines.add("No precondition, so left to mend: " + id));
    done.excluded()
        .forEach(
            example ->
                lines.add(
                    "This example breaks it, and will not be run: " + Position.shown(example)));
    done.stalePins()
        .forEach(
            pin ->
                lines.add(
                    "This pinned model is no valid source, so no run passes until you delete it: "
                        + Position.shown(pin)));
    if (!done.added().isEmpty()) {
      lines.add(
          "The next run has fresh draws, and its verdict is only about models that keep this.");
    }
    return lines;
  }
}
