package org.tracts.store;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.function.FailableSupplier;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Position;

/**
 * A tract's folder of results, which one command at a time replaces. New files are staged beside it
 * and moved in at the end. Only the files on the folder's {@link FileList} are ever replaced or
 * deleted, and those only while they are as we wrote them.
 *
 * <p>The staged files get their list last. With it they are complete, so a move that was cut short
 * is finished by the next command; without it they are thrown away.
 */
public final class OutputFolder implements AutoCloseable {
  /** The file that marks a folder of results, and lists them. */
  public static final String MARK = ".tracts-files";

  private static final int SWEEPS = 5;

  /** A digest that no content has. */
  private static final String EDITED = "0".repeat(64);

  private final Path folder;
  private final Optional<Path> origin;
  private final Consumer<String> warnings;
  private final Path work;
  private final Path staging;
  private final boolean madeParent;
  private final FileChannel lock;
  private final Thread hook = new Thread(this::discard);
  private final Map<String, String> sealed = new ConcurrentHashMap<>();
  private final Set<String> made = ConcurrentHashMap.newKeySet();
  private Set<String> previous = Set.of();
  private boolean discarded;

  private OutputFolder(Path named, Optional<Path> origin, Consumer<String> warnings)
      throws IOException {
    this.origin = origin.map(file -> file.toAbsolutePath().normalize());
    this.warnings = warnings;
    folder = named.toAbsolutePath();
    work = folder.resolveSibling("." + folder.getFileName() + ".tracts-staging");
    staging = work.resolve("new");
    madeParent = !Files.exists(folder.getParent());
    Files.createDirectories(work);
    lock =
        FileChannel.open(work.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw new BadInputException(
          Position.of(folder), "another command is writing here; wait, or choose another --out");
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /**
   * @param origin the file that the results come from, which must be that of any earlier ones
   * @param expected files that will be written, so that a clash is found before the work
   */
  public static OutputFolder open(
      Path folder, Optional<Path> origin, List<String> expected, Consumer<String> warnings) {
    OutputFolder output = writing(folder, () -> new OutputFolder(folder, origin, warnings));
    try {
      output.prepare(expected);
      return output;
    } catch (RuntimeException e) {
      output.close();
      throw e;
    }
  }

  private void prepare(List<String> expected) {
    try {
      if (FileList.existsIn(staging)) {
        moveIn();
      }
      Folders.delete(staging);
      FileList old = FileList.read(folder);
      previous = old.files();
      requireSameOrigin(old);
      requireWritable(old);
      requireFree(expected);
      Files.createDirectory(staging);
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  /** The file that a folder's results came from, if that is recorded. */
  public static Optional<Path> originOf(Path folder) {
    return writing(folder, () -> FileList.read(folder)).origin(folder.toAbsolutePath());
  }

  /** By path, the digests that the files of a folder had when we wrote them. */
  public static Map<String, String> digests(Path folder) {
    return writing(folder, () -> FileList.read(folder)).digests();
  }

  /** Whether a file that we wrote into a folder is no longer as we left it. */
  public static boolean isEdited(Path folder, String file) {
    try {
      FileList list = FileList.read(folder);
      return list.files().contains(file)
          && Files.exists(folder.resolve(file))
          && list.isEdited(folder, file);
    } catch (IOException e) {
      throw new BadInputException(Position.of(folder), "cannot be read: " + e);
    }
  }

  /** An origin that is gone has been moved or renamed, so its results pass to the new one. */
  private void requireSameOrigin(FileList old) throws IOException {
    Optional<Path> earlier = old.origin(folder).filter(Files::exists);
    if (earlier.isPresent()
        && origin.filter(Files::exists).isPresent()
        && !Files.isSameFile(earlier.get(), origin.get())) {
      throw new BadInputException(
          Position.of(folder),
          String.format(
              "this holds the results of %s, which has the same name as %s; name one otherwise, choose another --out, or delete this folder",
              Position.shown(earlier.get()), Position.shown(origin.get())));
    }
  }

  private void requireWritable(FileList old) throws IOException {
    for (Path part :
        old.files().stream().map(file -> folder.resolve(file).getParent()).distinct().toList()) {
      if (Files.exists(part) && !Files.isWritable(part)) {
        throw new AccessDeniedException(Position.shown(part), null, "it is read-only");
      }
    }
  }

  public Path folder() {
    return folder.normalize();
  }

  /** Where to write the new files. */
  public Path staging() {
    return staging;
  }

  public void write(Path relative, byte[] content) {
    writing(folder, () -> Files.createDirectories(staging.resolve(relative).getParent()));
    writing(folder, () -> Files.write(staging.resolve(relative), content));
  }

  /**
   * Writes a file that only this method may change, and that so need not be read for its digest.
   */
  public void writeSealed(String file, byte[] content) {
    // A suite has thousands, and NIO's paths and channels would take longer than the writing.
    File path = new File(staging.toString(), file);
    try {
      if (!made.contains(path.getParent())) {
        Files.createDirectories(Path.of(path.getParent()));
        made.add(path.getParent());
      }
      try (OutputStream out = new FileOutputStream(path)) {
        out.write(content);
      }
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
    sealed.put(file, FileList.digest(path.getName(), content));
  }

  /** The digests of some staged files, which are not to change any more. */
  public List<String> seal(List<String> files) {
    return Lists.map(files, this::seal);
  }

  private String seal(String file) {
    String digest = sealed.get(file);
    if (digest == null) {
      digest = writing(folder, () -> FileList.digest(staging.resolve(file)));
      sealed.put(file, digest);
    }
    return digest;
  }

  /** The relative paths of the new files. */
  public List<String> staged() {
    return writing(folder, () -> FileList.under(staging, sealed::containsKey));
  }

  /** The files that the folder's list named when it was opened. */
  public Set<String> previous() {
    return previous;
  }

  /** Whether an earlier command wrote this file, and it is still there. */
  public boolean holds(String file) {
    return previous.contains(file) && Files.exists(folder.resolve(file));
  }

  /**
   * Replaces our old files with the staged ones, but for those that {@code kept} accepts. An
   * interrupt waits until that is done.
   */
  public synchronized void commit(Predicate<String> kept) {
    if (discarded) {
      throw new CancellationException("the run was stopped");
    }
    try {
      List<String> files = staged();
      requireFree(files);
      FileList old = FileList.read(folder);
      Map<String, String> digests = new LinkedHashMap<>();
      for (String file : files) {
        Path now = folder.resolve(file);
        // A replay in place stages the user's own edits.
        boolean theirs =
            old.files().contains(file)
                && Files.exists(now)
                && Files.mismatch(now, staging.resolve(file)) < 0
                && old.isEdited(folder, file);
        digests.put(file, theirs ? EDITED : seal(file));
      }
      for (String file : old.files()) {
        if (!digests.containsKey(file)
            && StagedReplacement.isPlainFile(folder, folder.resolve(file))) {
          boolean edited = old.mayBeEdited(folder, file);
          // An edited model stays where the user has it; an edited verdict would pass for the new
          // one.
          if (kept.test(file) || edited && file.contains("/")) {
            digests.put(file, edited ? EDITED : FileList.digest(folder.resolve(file)));
          }
        }
      }
      new FileList(
              origin.map(file -> Position.path(file, folder.normalize())).orElse(old.origin()),
              digests)
          .write(staging);
      moveIn();
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  private void requireFree(List<String> files) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw inTheWay(folder);
    }
    Set<String> ours = FileList.read(folder).files();
    for (String file : files) {
      Path path = folder.resolve(file);
      Optional<Path> blocked = StagedReplacement.obstacleAbove(folder, path);
      if (blocked.isPresent()) {
        throw inTheWay(blocked.get());
      }
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
          && !(ours.contains(file) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))) {
        throw inTheWay(path);
      }
    }
  }

  private void moveIn() throws IOException {
    Path trash = work.resolve("old");
    try {
      new StagedReplacement(folder, staging, trash).run().forEach(warnings);
    } finally {
      if (!FileList.existsIn(staging)) {
        Folders.delete(trash);
      }
    }
  }

  private synchronized void discard() {
    if (discarded) {
      return;
    }
    discarded = true;
    // On an interrupt other threads may still be writing, and what is left goes the next time.
    for (int i = 0; i < SWEEPS && Files.exists(work) && !FileList.existsIn(staging); i++) {
      Folders.delete(work);
    }
    removeEmptyFolders();
  }

  private void removeEmptyFolders() {
    work.toFile().delete();
    if (madeParent) {
      folder.getParent().toFile().delete();
    }
  }

  @Override
  public void close() {
    discard();
    try {
      lock.close();
      // On Windows a deleted file may stay in its folder for as long as it is open.
      removeEmptyFolders();
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IOException e) {
      throw unwritable(folder, e);
    } catch (IllegalStateException shuttingDown) {
      throw new CancellationException("the run was stopped");
    }
  }

  private static BadInputException inTheWay(Path path) {
    return new BadInputException(
        Position.of(path),
        "Tracts did not write this and will not replace it; move it, or choose another --out");
  }

  private static <T> T writing(Path folder, FailableSupplier<T, IOException> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw unwritable(folder, e);
    }
  }

  private static BadInputException unwritable(Path folder, IOException cause) {
    return new BadInputException(
        Position.of(folder), "cannot be written (" + cause + "); choose another --out");
  }
}
