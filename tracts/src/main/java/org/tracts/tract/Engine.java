package org.tracts.tract;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.tracts.input.Setting;

/**
 * A kind of transformation, such as ATL. Each is a {@link java.util.ServiceLoader} provider, so
 * that this module knows none of them.
 */
public interface Engine {
  /** The key that selects it, then its other keys but {@code timeout}. */
  List<String> keys();

  /** {@code keys} has the selecting key, and no unknown one. */
  Transformation read(Setting.Mapping keys, Duration timeout, Charset encoding);

  /** An engine of which {@code --against} takes a bare file. */
  interface FileBased extends Engine {
    /** Those of its files, without the dot. */
    default List<String> extensions() {
      return keys().subList(0, 1);
    }

    /** The file, with the settings of the first of the tract's programs that is of this kind. */
    Transformation ofFile(Path file, Charset encoding, Tract tract);
  }
}
