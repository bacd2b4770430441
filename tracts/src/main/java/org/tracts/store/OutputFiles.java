package org.tracts.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/** Writes single files at places that the user named. */
public final class OutputFiles {
  private OutputFiles() {}

  /** Whether the paths lead to one file, through any links. It need not exist. */
  public static boolean isSame(Path one, Path other) {
    try {
      return Files.exists(one) && Files.exists(other)
          ? Files.isRegularFile(one) && Files.isSameFile(one, other)
          : real(one).equals(real(other));
    } catch (IOException e) {
      throw unwritable(one, e);
    }
  }

  private static Path real(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    return Files.exists(path)
        ? path.toRealPath()
        : real(path.getParent()).resolve(path.getFileName()).normalize();
  }

  /** Replaces no file until the content of each is on its disk. */
  public static void write(Map<Path, byte[]> contents) {
    Map<Path, Path> staged = new LinkedHashMap<>();
    Path file = Path.of("");
    try {
      for (Map.Entry<Path, byte[]> content : contents.entrySet()) {
        file = content.getKey();
        if (Files.exists(file) && !(Files.isRegularFile(file) && Files.isWritable(file))) {
          // A device takes the bytes as they come, and a read-only file turns them down.
          Files.write(file, content.getValue());
        } else {
          Path target = real(file);
          Path partial =
              Files.createDirectories(target.getParent())
                  .resolve("." + UUID.randomUUID() + ".partial");
          staged.put(target, partial);
          if (Files.exists(target)) {
            Files.copy(target, partial, StandardCopyOption.COPY_ATTRIBUTES);
          }
          Files.write(partial, content.getValue());
        }
      }
      for (Map.Entry<Path, Path> ready : staged.entrySet()) {
        file = ready.getKey();
        Files.move(ready.getValue(), file, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      staged.values().forEach(Folders::delete);
      throw unwritable(file, e);
    }
  }

  private static BadInputException unwritable(Path file, IOException cause) {
    return new BadInputException(Position.of(file), "cannot be written: " + cause);
  }
}
