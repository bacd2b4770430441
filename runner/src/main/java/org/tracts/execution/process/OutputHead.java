package org.tracts.execution.process;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads a process's output to its end on a thread of its own, and keeps the start of it. */
public final class OutputHead {
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final Thread reader;

  public OutputHead(InputStream output, int most) {
    reader = new Thread(() -> read(output, most), "output");
    reader.setDaemon(true);
    reader.start();
  }

  private void read(InputStream output, int most) {
    byte[] buffer = new byte[8_192];
    try (output) {
      for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
        kept.write(buffer, 0, Math.min(count, most - kept.size()));
      }
    } catch (IOException closed) {
      // Ending a process closes its output, and what came before that stands.
      return;
    }
  }

  /** Whether the output ended in time. */
  public boolean awaitEnd(long millis) throws InterruptedException {
    reader.join(millis);
    return !reader.isAlive();
  }

  public byte[] bytes() {
    return kept.toByteArray();
  }
}
