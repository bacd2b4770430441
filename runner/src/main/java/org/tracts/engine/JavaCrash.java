package org.tracts.engine;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Turns what Java code threw into a finding. */
public final class JavaCrash {
  private static final int MAX_FRAMES = 32;

  private JavaCrash() {}

  public static Finding of(Throwable thrown, List<CodeLocation> stack) {
    if (thrown instanceof OutOfMemoryError memory) {
      throw memory;
    }
    String place = thrown.getClass().getName().replaceFirst(".*\\.", "");
    // The line on which a stack runs out is a matter of chance.
    if (!stack.isEmpty() && !(thrown instanceof StackOverflowError)) {
      place += " at " + stack.get(0).place();
    }
    String cause = thrown.getCause() == null ? "" : "; caused by " + thrown.getCause();
    return new Finding(Finding.Kind.CRASH, place, thrown + cause, stack)
        .asRejection(isRejection(thrown, stack));
  }

  /** EMF and the JDK throw the same exception at code that misuses them, and that is a crash. */
  private static boolean isRejection(Throwable thrown, List<CodeLocation> stack) {
    return thrown instanceof IllegalArgumentException
        && !stack.isEmpty()
        && stack.get(0).equals(locate(Stream.of(thrown.getStackTrace())).get(0));
  }

  /** The innermost of the frames that are the user's own. */
  public static List<CodeLocation> locate(Stream<StackTraceElement> frames) {
    return frames.limit(MAX_FRAMES).map(JavaCrash::location).toList();
  }

  private static CodeLocation location(StackTraceElement frame) {
    String method = frame.getClassName() + "." + frame.getMethodName();
    String file = Objects.requireNonNullElse(frame.getFileName(), frame.getClassName());
    return new CodeLocation(method, file, Math.max(0, frame.getLineNumber()));
  }
}
