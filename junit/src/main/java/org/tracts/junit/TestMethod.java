package org.tracts.junit;

import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The test that has called Tracts. */
record TestMethod(String className, String name) {
  private static final Pattern NO_TEST = Pattern.compile("(java|jdk|org\\.tracts\\.junit)\\..*");

  /** As javac and Kotlin name the body of a lambda after its method. */
  private static final Pattern LAMBDA = Pattern.compile("^lambda\\$|\\$(lambda.*|\\d+)$");

  /**
   * The outermost frame of the caller's own code below the test framework. There is none where the
   * framework itself calls a method reference, as in a lazy stream.
   */
  static Optional<TestMethod> calling() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !frame.getClassName().startsWith("org.junit."))
                    .filter(frame -> !NO_TEST.matcher(frame.getClassName()).matches())
                    .reduce((inner, outer) -> outer))
        .map(
            frame ->
                new TestMethod(
                    frame.getClassName(), LAMBDA.matcher(frame.getMethodName()).replaceAll("")));
  }

  /** Usable as the name of a folder. */
  String tractName() {
    return StringUtils.right(
            (simpleClassName() + "." + name).replaceAll("[^\\p{L}\\p{N}_.]", "_"), 100)
        .replaceFirst("^\\.", "");
  }

  /** As Surefire's {@code -Dtest} selects it. */
  String selector() {
    return simpleClassName() + "#" + name;
  }

  private String simpleClassName() {
    return className.substring(className.lastIndexOf('.') + 1);
  }
}
