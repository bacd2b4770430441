package org.tracts.engine;

import java.util.Optional;
import org.tracts.io.TextFiles;
import org.tracts.tract.Tract;

/** What the engines that give text have in common. */
public final class TextOutput {
  private TextOutput() {}

  public static boolean isWanted(Tract tract) {
    return tract.target().filter(side -> TextFiles.isText(side.metamodel())).isPresent();
  }

  /** Adds files to a target, and says why they cannot be one, if they cannot. */
  public static Optional<Finding> collect(Runnable adding) {
    try {
      adding.run();
      return Optional.empty();
    } catch (TextFiles.RefusedException e) {
      return Optional.of(finding(e));
    }
  }

  public static Finding finding(TextFiles.RefusedException refusal) {
    return new Finding(Finding.Kind.CONFORMANCE, refusal.place(), refusal.getMessage());
  }
}
