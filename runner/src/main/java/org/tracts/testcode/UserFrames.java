package org.tracts.testcode;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tracts.engine.CodeLocation;
import org.tracts.engine.Finding;
import org.tracts.engine.JavaCrash;

/** Reads what a test's code has thrown. */
public final class UserFrames {
  /** The test shares our class loader, so only a name tells its frames from a library's. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|jdk|sun|org\\.(tracts|eclipse\\.emf|junit|opentest4j|assertj|hamcrest|mockito))\\..*");

  /** By name, since only the test has JUnit. */
  private static final Set<String> ASSUMPTIONS =
      Set.of("org.opentest4j.TestAbortedException", "org.junit.AssumptionViolatedException");

  private UserFrames() {}

  /** The frames of the test's own code, innermost first. */
  public static List<CodeLocation> of(StackTraceElement[] frames) {
    return JavaCrash.locate(
        Arrays.stream(frames)
            .takeWhile(frame -> !frame.getClassName().startsWith(TestThread.class.getName()))
            .filter(frame -> !LIBRARY.matcher(frame.getClassName()).matches()));
  }

  /** The finding that discards the model, if this is a failed assumption. */
  public static Optional<Finding> discard(Throwable thrown) {
    return Stream.<Class<?>>iterate(thrown.getClass(), Objects::nonNull, Class::getSuperclass)
        .filter(type -> ASSUMPTIONS.contains(type.getName()))
        .findFirst()
        .map(
            any ->
                Finding.discard(
                    thrown.getMessage()
                        + of(thrown.getStackTrace()).stream()
                            .findFirst()
                            .map(line -> " at " + line.place())
                            .orElse("")));
  }
}
