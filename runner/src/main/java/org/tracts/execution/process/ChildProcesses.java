package org.tracts.execution.process;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds programs to start, and ends those that a worker has started. One whose parent has ended is
 * no longer a descendant, but on Linux it is still in the POSIX session that the worker leads.
 */
public final class ChildProcesses {
  /** A process may start another before it is ended, but not for ever. */
  private static final int MAX_SWEEPS = 20;

  private ChildProcesses() {}

  /** Ends them all, and leaves the worker as it is, dead or alive. */
  public static void end(ProcessHandle worker) {
    Set<ProcessHandle> ended = new HashSet<>(Set.of(worker));
    for (int i = 0; i < MAX_SWEEPS; i++) {
      Stream<ProcessHandle> led = ProcessHandle.allProcesses().filter(one -> isLedBy(one, worker));
      List<ProcessHandle> found =
          Stream.concat(worker.descendants(), led).filter(ended::add).toList();
      if (found.isEmpty()) {
        return;
      }
      found.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static boolean isLedBy(ProcessHandle process, ProcessHandle leader) {
    try {
      String stat =
          Files.readString(
              Path.of("/proc/" + process.pid() + "/stat"), StandardCharsets.ISO_8859_1);
      // After the name come the state, the parent, the group and the session.
      String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 5);
      return fields.length > 3 && fields[3].equals(String.valueOf(leader.pid()));
    } catch (IOException goneOrNotLinux) {
      return false;
    }
  }

  /** The first program of that name in the folders of the PATH. */
  public static Optional<Path> onPath(String name) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(name, name + ".exe").map(file -> Path.of(folder, file)))
        .filter(ChildProcesses::isProgram)
        .map(Path::toAbsolutePath)
        .findFirst();
  }

  public static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
