package org.tracts.engine;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.tracts.tract.Transformation;

/** Code under a debugger may stand still for any time. */
public final class Debugger {
  /** Whether this JVM was started for one. */
  public static final boolean ATTACHED =
      ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
          .anyMatch(argument -> argument.matches("-(agentlib:|Xrun)jdwp.*"));

  private Debugger() {}

  /** The time-out of code that runs in this JVM. */
  public static Duration timeout(Duration usual) {
    return ATTACHED ? Transformation.NO_TIMEOUT : usual;
  }
}
