package org.tracts.results;

import java.nio.file.Path;
import java.util.List;
import org.tracts.engine.Finding;
import org.tracts.store.Added;

/**
 * How a pinned model fared. It is no draw, so it counts in no stratum and no estimate.
 *
 * @param name the path of its file, from {@link #folder}
 * @param obstacle why it could not be run; else empty
 * @param stale whether that is because it does not load, or is no valid source
 */
public record Pinned(String name, List<Seen> failures, String obstacle, @Added boolean stale) {
  public record Seen(String id, Finding.Kind kind, String place, String message) {
    public static Seen of(Finding finding) {
      return new Seen(Failure.idOf(finding), finding.kind(), finding.place(), finding.message());
    }
  }

  /** Where a tract's pinned models are. */
  public static Path folder(Path tractFile, String tractName) {
    return tractFile.resolveSibling("pinned").resolve(tractName);
  }

  /** What a test report calls it. */
  public String label() {
    return label(name);
  }

  public static String label(String name) {
    return "pinned " + name;
  }

  public Verdict verdict() {
    return !failures.isEmpty()
        ? Verdict.FAIL
        : obstacle.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE;
  }
}
