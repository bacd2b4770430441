package org.tracts.execution.worker;

import java.io.IOException;
import java.io.PrintStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.tracts.execution.process.ChildProcesses;
import org.tracts.execution.process.OutputTail;
import org.tracts.execution.process.TemporaryFolder;
import org.tracts.execution.protocol.Channel;
import org.tracts.execution.protocol.WorkerRequest;

/**
 * The JVM that runs users' code. Its main thread does nothing but listen, so that it sees the
 * controller go however busy that code is.
 */
public final class WorkerMain {
  private WorkerMain() {}

  /** The one argument is the path of the controller's socket. */
  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    OutputTail printed = new OutputTail();
    PrintStream capture = new PrintStream(printed, true, StandardCharsets.UTF_8);
    System.setOut(capture);
    System.setErr(capture);
    Runtime.getRuntime().addShutdownHook(new Thread(WorkerMain::endChildren));
    TransformationHost host = new TransformationHost(printed);
    ExecutorService replies = Executors.newSingleThreadExecutor();
    try (Channel channel = new Channel(SocketChannel.open(UnixDomainSocketAddress.of(args[0])))) {
      while (true) {
        WorkerRequest request = channel.receive(WorkerRequest.class);
        replies.execute(() -> answer(request, host, channel));
      }
    } catch (IOException e) {
      halt(0);
    } finally {
      halt(1);
    }
  }

  private static void answer(WorkerRequest request, TransformationHost host, Channel channel) {
    try {
      channel.send(host.answer(request));
    } catch (IOException | RuntimeException | Error e) {
      halt(1);
    }
  }

  /** Not exit, which would wait for the user's shutdown hooks. */
  private static void halt(int status) {
    try {
      endChildren();
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private static void endChildren() {
    ChildProcesses.end(ProcessHandle.current());
    TemporaryFolder.closeAll();
  }
}
