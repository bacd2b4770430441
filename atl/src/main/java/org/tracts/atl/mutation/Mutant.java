package org.tracts.atl.mutation;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.tracts.atl.ast.Span;

/**
 * One small change to the text of a program. It may not compile.
 *
 * @param unit the index of its file in {@link AtlProgram#units()}
 * @param span the text that is deleted or replaced
 * @param replacement empty for a deletion
 * @param start with {@code end}, the characters that go: the span and any separator beside it
 * @param reach false only of runs that the mutant would repeat step for step
 */
public record Mutant(
    MutationOperator operator,
    int unit,
    Span span,
    String replacement,
    int start,
    int end,
    Predicate<Footprint> reach) {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

  /** The text of its unit after the change. Every line after the change keeps its number. */
  public String applyTo(String text) {
    int lost = lineBreaks(text.substring(start, end)) - lineBreaks(replacement);
    // The spaces keep the new text from joining a token beside it.
    return text.substring(0, start)
        + " "
        + replacement
        + " "
        + "\n".repeat(Math.max(0, lost))
        + text.substring(end);
  }

  private static int lineBreaks(String text) {
    return (int) LINE_BREAK.matcher(text).results().count();
  }
}
