package org.tracts.input;

import java.nio.file.Path;

/** A place in a user's file. Lines and columns count from 1; 0 means not known. */
public record Position(Path file, int line, int column) {
  public static Position of(Path file) {
    return new Position(file, 0, 0);
  }

  /** A path as the user would type it: relative where it lies under the working directory. */
  public static String shown(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path path = file.toAbsolutePath().normalize();
    return (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString();
  }

  /**
   * A path from a folder, so that what is stored does not depend on where it is made. To another
   * drive there is only the absolute path.
   */
  public static String path(Path file, Path folder) {
    boolean apart =
        file.isAbsolute() && folder.isAbsolute() && !file.getRoot().equals(folder.getRoot());
    String path = (apart ? file : folder.relativize(file)).toString().replace('\\', '/');
    return path.isEmpty() ? "." : path;
  }

  /** As {@link #toString}, with the path from a folder. */
  public String from(Path folder) {
    return path(file, folder) + ":" + line + ":" + column;
  }

  @Override
  public String toString() {
    return shown(file)
        + (line > 0 ? ":" + line : "")
        + (line > 0 && column > 0 ? ":" + column : "");
  }
}
