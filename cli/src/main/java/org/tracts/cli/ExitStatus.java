package org.tracts.cli;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tracts.input.BadInputException;
import org.tracts.results.Verdict;
import picocli.CommandLine;

/** How a command ends. */
final class ExitStatus {
  static final int OUR_FAULT = 70;
  private static final int BAD_INPUT = 2;
  private static final int INCONCLUSIVE = 3;

  private ExitStatus() {}

  static int of(Verdict verdict) {
    return switch (verdict) {
      case PASS -> 0;
      case FAIL -> 1;
      case INCONCLUSIVE -> INCONCLUSIVE;
    };
  }

  static int ofUsage(CommandLine.ParameterException mistake, Terminal terminal) {
    CommandLine command = mistake.getCommandLine();
    if (mistake.getMessage().equals("Missing required subcommand")) {
      command.usage(terminal.err());
      return BAD_INPUT;
    }
    terminal.warn("tracts: " + mistake.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, terminal.err());
    terminal.warn("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return BAD_INPUT;
  }

  static int of(Throwable failure, Terminal terminal) {
    if (isShuttingDown()) {
      // An interrupt takes files and workers from under the command; the signal sets the status.
      return INCONCLUSIVE;
    }
    if (failure instanceof BadInputException) {
      terminal.warn(failure.getMessage());
      return BAD_INPUT;
    }
    String trace = ExceptionUtils.getStackTrace(failure);
    terminal.warn(
        trace.contains(OutOfMemoryError.class.getName())
            ? "tracts: out of memory; give it more, as with JAVA_OPTS=-Xmx4g, or narrow the scope"
            : "tracts: this is a fault in Tracts, not in your input; please report it");
    terminal.warn(trace.stripTrailing());
    return OUR_FAULT;
  }

  private static boolean isShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }
}
