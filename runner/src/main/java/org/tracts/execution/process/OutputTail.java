package org.tracts.execution.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Keeps the end of what is written to it, however much that is. */
public final class OutputTail extends OutputStream {
  private static final int KEPT = 4_096;

  private final byte[] ring = new byte[KEPT];
  private long written;

  @Override
  public synchronized void write(int b) {
    ring[(int) (written++ % KEPT)] = (byte) b;
  }

  /** Starts a thread that reads a process's output into this, to its end. */
  public Thread follow(InputStream output) {
    Thread thread =
        new Thread(
            () -> {
              try (output) {
                output.transferTo(this);
              } catch (IOException e) {
                take();
              }
            },
            "output");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** The text so far, after which it starts anew. */
  public synchronized String take() {
    long start = Math.max(0, written - KEPT);
    byte[] bytes = new byte[(int) (written - start)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = ring[(int) ((start + i) % KEPT)];
    }
    written = 0;
    return (start > 0 ? "..." : "") + new String(bytes, StandardCharsets.UTF_8);
  }
}
