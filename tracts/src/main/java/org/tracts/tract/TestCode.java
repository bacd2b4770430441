package org.tracts.tract;

import java.util.List;
import java.util.function.Function;
import org.tracts.collect.Lists;

/**
 * The parts of a tract that a test gives as Java code. No file can name them.
 *
 * @param transforms whether the test's code stands in for the tract's transformation
 */
public record TestCode(List<JavaTerm> terms, List<Check> checks, boolean transforms) {
  public static final TestCode NONE = new TestCode(List.of(), List.of(), false);

  /**
   * A classifying term that neither the solver nor the generator can see into.
   *
   * @param valueOn gives one of the values for a source as XMI. Any thread may call it.
   */
  public record JavaTerm(
      String name, List<TermValue> values, Function<byte[], TermValue> valueOn) {}

  /** A named assertion about a source and its target, which an oracle runs. */
  public interface Check {
    String name();
  }

  public List<String> checkNames() {
    return Lists.map(checks, Check::name);
  }

  /** The value of each term on a source. */
  public List<TermValue> classify(byte[] xmi) {
    return Lists.map(terms, term -> term.valueOn().apply(xmi));
  }
}
