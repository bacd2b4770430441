package org.tracts.cli;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.tracts.execution.WorkerHost;

/** What a command gave. */
record Outcome(int status, String out, String err) {
  /**
   * A {@code run} does not triage, nor search unless it has an option of the search, to be quick.
   */
  static Outcome of(String... args) {
    List<String> words = new ArrayList<>(List.of(args));
    if (words.indexOf("run") == 0
        && words.stream().noneMatch(word -> word.startsWith("--search"))) {
      words.add(1, "--search=0");
    }
    if (words.indexOf("run") == 0) {
      words.add(1, "--no-triage");
    }
    return asTyped(words.toArray(String[]::new));
  }

  static Outcome asTyped(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status = Main.execute(new Terminal(out, err, false), WorkerHost.THREAD, args);
    return new Outcome(status, out.toString(), err.toString());
  }
}
