package org.tracts.atl.value;

import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.tracts.atl.ast.Span;
import org.tracts.atl.trace.CallSite;

/** A run-time error on its way out of the engine. It collects the ATL call stack as it unwinds. */
public final class EvaluationFault extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_CALLS = 64;

  private final transient List<CallSite> stack = new ArrayList<>();
  private transient Span place;
  private transient Object subject;
  private boolean outOfSteps;
  private transient List<CallSite> conflict = List.of();

  public EvaluationFault(String message) {
    this(message, null);
  }

  private EvaluationFault(String message, Throwable cause) {
    super(message, cause, false, false);
  }

  /** EMFVM turns whatever Java or EMF throws into an error of the transformation, and so do we. */
  public static EvaluationFault of(Throwable thrown) {
    if (thrown instanceof EvaluationFault fault) {
      return fault;
    } else if (thrown instanceof StackOverflowError) {
      return new EvaluationFault("the stack overflowed; is a recursion endless?");
    } else if (thrown instanceof ConcurrentModificationException) {
      return new EvaluationFault(
          "a list changed while it was read, which EMFVM does not allow; read a copy, such as Sequence{}->union(list)",
          thrown);
    }
    String detail = thrown.getMessage() == null ? "" : ": " + thrown.getMessage();
    return new EvaluationFault(thrown.getClass().getSimpleName() + detail, thrown);
  }

  /** Notes that the fault is that these two rules match one object. */
  public EvaluationFault between(CallSite later, CallSite earlier) {
    conflict = List.of(later, earlier);
    return this;
  }

  /** Notes the value that was of the wrong class. */
  public EvaluationFault about(Object value) {
    subject = value;
    return this;
  }

  /** Notes that the run may only be slow. */
  public EvaluationFault outOfSteps() {
    outOfSteps = true;
    return this;
  }

  public boolean isOutOfSteps() {
    return outOfSteps;
  }

  /** Null unless {@link #about} named one. */
  public Object subject() {
    return subject;
  }

  public List<CallSite> conflict() {
    return conflict;
  }

  /** Notes the place in the current rule or helper, unless a more exact one is known. */
  public EvaluationFault at(Span span) {
    if (place == null) {
      place = span;
    }
    return this;
  }

  /** Notes that the fault leaves a rule or helper. A long stack loses its middle. */
  public EvaluationFault leaving(String routine, Span span) {
    if (stack.size() == MOST_CALLS) {
      stack.remove(MOST_CALLS / 2);
    }
    stack.add(new CallSite(routine, place == null ? span : place));
    place = null;
    return this;
  }

  public List<CallSite> stack() {
    return List.copyOf(stack);
  }
}
