package org.tracts.engine.command;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.tracts.engine.Finding;
import org.tracts.engine.InfrastructureException;
import org.tracts.execution.process.ChildProcesses;
import org.tracts.execution.process.OutputHead;
import org.tracts.execution.process.OutputTail;
import org.tracts.input.Limit;

/** One start of a command. */
final class CommandProcess {
  /**
   * How a shell, and so a wrapper script, says that it could not start a program. The last is that
   * of Windows.
   */
  private static final Set<Integer> NOT_STARTED = Set.of(126, 127, 9009);

  private static final long DRAIN_MILLIS = 200;

  private final Process process;
  private final OutputTail output = new OutputTail();
  private final Thread drain;

  private final Optional<OutputHead> text;

  /** If it {@code printsText}, its standard output is kept apart from its messages. */
  CommandProcess(List<String> arguments, File folder, boolean printsText) throws IOException {
    process =
        new ProcessBuilder(arguments).directory(folder).redirectErrorStream(!printsText).start();
    process.getOutputStream().close();
    drain = output.follow(printsText ? process.getErrorStream() : process.getInputStream());
    text =
        printsText
            ? Optional.of(new OutputHead(process.getInputStream(), Limit.GENERATED_BYTES.max() + 1))
            : Optional.empty();
  }

  /** Waits for its end, or until {@code progress} has stood still for the time-out. */
  Optional<Finding> await(Duration timeout, IntSupplier progress, List<Integer> rejects) {
    try {
      int done = 0;
      while (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        int now = progress.getAsInt();
        if (now <= done) {
          endAll();
          return Optional.of(Finding.timeout(timeout, List.of()));
        }
        done = now;
      }
      drain.join(DRAIN_MILLIS);
      if (drain.isAlive() || text.isPresent() && !text.get().awaitEnd(DRAIN_MILLIS)) {
        endAll();
      }
      if (text.isPresent() && !text.get().awaitEnd(timeout.toMillis())) {
        return Optional.of(Finding.timeout(timeout, List.of()));
      }
    } catch (InterruptedException e) {
      throw new InfrastructureException("the command was interrupted");
    }
    int status = process.exitValue();
    if (NOT_STARTED.contains(status) && !rejects.contains(status)) {
      throw new InfrastructureException(
          "the command could not start a program (status " + status + "): " + printed().strip());
    }
    Finding crash = Finding.crash("exit " + status, "the command ended with status " + status);
    return status == 0
        ? Optional.empty()
        : Optional.of(crash.asRejection(rejects.contains(status)));
  }

  /** A worker runs one command at a time, so all that it has started is this one's. */
  private void endAll() throws InterruptedException {
    ChildProcesses.end(ProcessHandle.current());
    process.waitFor();
    drain.join(DRAIN_MILLIS);
  }

  /** Its standard output, if that was kept apart. */
  byte[] text() {
    return text.orElseThrow().bytes();
  }

  String printed() {
    return output.take();
  }
}
