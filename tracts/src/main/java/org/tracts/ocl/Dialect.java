package org.tracts.ocl;

import java.nio.file.Path;
import java.util.Locale;

/** Whose meaning some OCL has: USE's in a {@code .use} file, and that of Pivot OCL elsewhere. */
public enum Dialect {
  PIVOT,
  USE;

  static Dialect of(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".use") ? USE : PIVOT;
  }
}
