package org.tracts.atl;

import java.util.function.Consumer;

/**
 * The choices for one run.
 *
 * @param trace whether to record what made each target object and value
 * @param interModelReferences Eclipse ATL's "allow inter-model references". Without it, a binding
 *     leaves out objects of other models.
 * @param log receives the lines of {@code println()} and {@code debug()}
 * @param steps the most steps that the run may take, or 0 for no limit, or {@link #GROWING}
 */
public record RunOptions(
    boolean trace, boolean interModelReferences, Consumer<String> log, long steps) {
  /** A limit of steps that grows with the inputs. */
  public static final long GROWING = -1;

  /** No trace, no inter-model references, and a log that discards its lines. */
  public static final RunOptions DEFAULT = new RunOptions(false, false, line -> {});

  public RunOptions(boolean trace, boolean interModelReferences, Consumer<String> log) {
    this(trace, interModelReferences, log, GROWING);
  }
}
