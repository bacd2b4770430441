package org.tracts.execution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.Failable;
import org.tracts.engine.Finding;
import org.tracts.execution.process.ChildProcesses;
import org.tracts.execution.process.OutputTail;
import org.tracts.execution.protocol.Channel;
import org.tracts.execution.protocol.WorkerReply;
import org.tracts.execution.protocol.WorkerRequest;
import org.tracts.input.BadInputException;

/** The controller's handle on one worker JVM. One thread uses it at a time. */
final class JvmWorker implements Worker {
  /** For all but the transformation itself, which the worker times. */
  private static final Duration GRACE = Duration.ofMinutes(2);

  private final Path socketFile;
  private final ServerSocketChannel server;
  private final Process process;
  private final boolean startsProcesses;
  private final OutputTail output = new OutputTail();
  private Channel channel;
  private Duration timeout = Duration.ZERO;
  private boolean closed;

  /** Starts the JVM, and does not wait for it. */
  JvmWorker(boolean startsProcesses) {
    this.startsProcesses = startsProcesses;
    try {
      // Given no address the JDK picks a short one; the temporary folder's may be too long.
      server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(null);
      socketFile = ((UnixDomainSocketAddress) server.getLocalAddress()).getPath();
      process = new ProcessBuilder(WorkerCommand.of(socketFile)).redirectErrorStream(true).start();
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot start a worker JVM", e);
    } catch (UnsupportedOperationException e) {
      throw new BadInputException(
          "workers need Unix domain sockets, which Windows has from version 10 (1803) and Server 2019 on");
    }
    output.follow(process.getInputStream());
    process.onExit().thenRun(this::stopListening);
  }

  @Override
  public WorkerReply exchange(WorkerRequest request) {
    CompletableFuture<Void> watchdog =
        watchdog(request instanceof WorkerRequest.Batch batch ? batch.models().size() + 1 : 2);
    try {
      if (request instanceof WorkerRequest.Load load) {
        channel = new Channel(server.accept());
        stopListening();
        timeout = load.timeout();
      }
      channel.send(request);
      return channel.receive(WorkerReply.class);
    } catch (IOException e) {
      if (request instanceof WorkerRequest.Load) {
        close();
        throw new UncheckedIOException("a worker JVM ended as it started: " + output.take(), e);
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the run was interrupted");
      }
      boolean killed = watchdog.isCompletedExceptionally();
      Finding finding = killed ? Finding.timeout(timeout, List.of()) : unexpectedExit();
      close();
      return WorkerReply.Ran.failing(finding, new BitSet(), output.take());
    } finally {
      watchdog.complete(null);
    }
  }

  /** Ends a worker that is too stuck to report its own time-out. */
  private CompletableFuture<Void> watchdog(int timeouts) {
    CompletableFuture<Void> answered = new CompletableFuture<>();
    answered
        .orTimeout(timeout.multipliedBy(timeouts).plus(GRACE).toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(
            late -> {
              kill();
              return null;
            });
    return answered;
  }

  private Finding unexpectedExit() {
    int status = process.onExit().join().exitValue();
    return Finding.crash(
        "exit " + status,
        "the transformation ended its JVM with status " + status + ", as System.exit does");
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  private void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    ChildProcesses.end(process.toHandle());
  }

  private void stopListening() {
    Failable.run(server::close);
    Failable.run(() -> Files.deleteIfExists(socketFile));
    Failable.run(() -> Files.deleteIfExists(WorkerCommand.argumentFile(socketFile)));
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (channel != null) {
        Failable.run(channel::close);
        if (startsProcesses) {
          // It ends by itself now, and removes the files that it made for a command.
          process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
        }
      }
    } finally {
      kill();
      process.onExit().join();
      stopListening();
    }
  }
}
