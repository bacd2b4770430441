package org.tracts.atl;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.tracts.atl.trace.CallSite;
import org.tracts.atl.trace.Trace;
import org.tracts.atl.value.EvaluationFault;

/** A transformation failed on one model. Its outputs are then incomplete. */
public final class AtlRunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<CallSite> callStack;
  private final transient List<CallSite> conflict;
  private final transient Trace trace;
  private final BitSet coverage;
  private final boolean outOfSteps;

  AtlRunException(EvaluationFault fault, BitSet coverage, Trace trace) {
    super(fault.getMessage(), fault.getCause());
    this.callStack = fault.stack();
    this.conflict = fault.conflict();
    this.trace = trace;
    this.coverage = coverage;
    this.outOfSteps = fault.isOutOfSteps();
  }

  /** Whether it met the limit of {@link RunOptions#steps}, and so may only be slow. */
  public boolean isOutOfSteps() {
    return outOfSteps;
  }

  /** Innermost first, and never empty. Of more than 64 levels, the 32 at each end are kept. */
  public List<CallSite> callStack() {
    return callStack;
  }

  /** The two rules that matched one object, the later first. Empty for any other failure. */
  public List<CallSite> conflict() {
    return conflict;
  }

  /** The trace of the object whose class was wrong, if that is the failure and a trace was kept. */
  public Trace trace() {
    return trace;
  }

  /** The probes reached before the failure. */
  public BitSet coverage() {
    return coverage;
  }

  /** The message, and below it one line for each level of the ATL call stack. */
  public String describe() {
    return getMessage()
        + callStack.stream().map(site -> "\n  at " + site).collect(Collectors.joining());
  }
}
