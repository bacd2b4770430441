package org.tracts.tract;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.tracts.input.Position;
import org.tracts.model.Metamodel;
import org.tracts.ocl.Side;

/** The program under test, as its {@link Engine} read it from a tract. Every path exists. */
public interface Transformation {
  Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

  /** As good as none, and still safe to compute with. */
  Duration NO_TIMEOUT = Duration.ofDays(365);

  /** Where the tract names it. */
  Position position();

  /** How long it may take on one model. */
  Duration timeout();

  /** For its {@link Fingerprint}: all else that decides what it does, but for its files. */
  default List<String> settings() {
    return List.of();
  }

  /** The files, and folders of classes, that make it up. */
  default List<Path> files() {
    return List.of();
  }

  /** For a chain, the tracts whose valid sources are what its steps but the last should make. */
  default List<Tract> intermediates() {
    return List.of();
  }

  /**
   * The models that a side consists of, if the transformation keeps several apart: by the name of
   * each, those files of the side's metamodel that are its own, or none if that is not known.
   */
  default Map<String, List<Path>> submodels(Side side, Metamodel metamodel) {
    return Map.of();
  }
}
