package org.tracts.execution.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/**
 * Ends the processes that a worker has started. One whose parent has ended is no longer a
 * descendant, but on Linux it is still in the POSIX session that the worker leads.
 */
public final class ChildProcesses {
  /** A process may start another before it is ended, but not for ever. */
  private static final int MAX_SWEEPS = 20;

  private ChildProcesses() {}

  /** Ends them all, and leaves the worker as it is, dead or alive. */
  public static void end(ProcessHandle worker) {
    Set<ProcessHandle> ended = new HashSet<>(Set.of(worker));
    for (int i = 0; i < MAX_SWEEPS; i++) {
      Stream<ProcessHandle> led =
          SystemUtils.IS_OS_LINUX
              ? ProcessHandle.allProcesses().filter(one -> isLedBy(one, worker))
              : Stream.empty();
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
    } catch (IOException gone) {
      return false;
    }
  }

  /** What to put before a worker's command, so that it leads a session where that can be seen. */
  public static Optional<Path> sessionStarter() {
    return SystemUtils.IS_OS_LINUX ? ProgramFinder.SYSTEM.onPath("setsid") : Optional.empty();
  }
}
