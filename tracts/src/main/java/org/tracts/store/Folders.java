package org.tracts.store;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Removes the working folders that we made. */
public final class Folders {
  private Folders() {}

  /** Deletes as much as it can, and follows no link. */
  public static void delete(Path path) {
    File[] children = Files.isSymbolicLink(path) ? null : path.toFile().listFiles();
    if (children != null) {
      Arrays.stream(children).forEach(child -> delete(child.toPath()));
    }
    path.toFile().delete();
  }
}
