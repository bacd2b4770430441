package org.tracts.junit;

import org.apache.commons.lang3.StringUtils;

/** The test that has called Tracts. */
record TestMethod(String className, String name) {
  /** The outermost frame of the caller's own code below the test framework. */
  static TestMethod calling() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !frame.getClassName().startsWith("org.junit."))
                    .filter(frame -> !frame.getClassName().matches("(java|jdk)\\..*"))
                    .reduce((inner, outer) -> outer)
                    .map(frame -> new TestMethod(frame.getClassName(), frame.getMethodName()))
                    .orElseThrow());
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
