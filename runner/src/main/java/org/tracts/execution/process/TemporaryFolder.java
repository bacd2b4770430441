package org.tracts.execution.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tracts.store.Folders;

/** A temporary folder for the files of one start of a command. */
public final class TemporaryFolder implements AutoCloseable {
  private static final Set<TemporaryFolder> OPEN = ConcurrentHashMap.newKeySet();

  private final Path folder;

  public TemporaryFolder() throws IOException {
    folder = Files.createTempDirectory("tracts-").toRealPath();
    OPEN.add(this);
  }

  /** For a worker that ends while a command runs. */
  public static void closeAll() {
    OPEN.forEach(TemporaryFolder::close);
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    Folders.delete(folder);
    OPEN.remove(this);
  }
}
