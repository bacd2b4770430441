package org.tracts.cli;

import java.io.StringWriter;
import org.tracts.execution.WorkerHost;

/** What a command gave. */
record Outcome(int status, String out, String err) {
  static Outcome of(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.execute(new Terminal(out, err, false), WorkerHost.THREAD, args);
    return new Outcome(status, out.toString(), err.toString());
  }
}
