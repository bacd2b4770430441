package org.tracts.ocl.eval;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.ocl.EvaluationHaltedException;
import org.tracts.concurrent.LargeStack;

/** The calls of definitions that are open. A recursion may go as deep as a large model does. */
final class RecursionGuard {
  private static final int MAX_DEPTH = 100_000;

  /** An ordinary thread has room for this many calls; deeper ones get a thread of their own. */
  private static final int SHALLOW = 64;

  private static final int CALLS_PER_THREAD = 4_096;

  private final Set<List<Object>> open = new HashSet<>();

  boolean isOpen(List<Object> call) {
    return open.contains(call);
  }

  Object run(List<Object> call, Supplier<Object> body) {
    if (open.size() >= MAX_DEPTH) {
      throw new EvaluationHaltedException(
          "goes more than " + MAX_DEPTH + " calls deep; does it recurse without end?");
    }
    open.add(call);
    try {
      return open.size() % CALLS_PER_THREAD == SHALLOW
          ? LargeStack.WORKER.call("ocl", body)
          : body.get();
    } finally {
      open.remove(call);
    }
  }
}
