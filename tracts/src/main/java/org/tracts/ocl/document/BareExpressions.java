package org.tracts.ocl.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tracts.ocl.parser.Token;

/** Splits a list of expressions with no {@code context}, as papers publish their contracts. */
final class BareExpressions {
  private static final String COMMENT = "(?m)^\\h*+(?:--++|//++|/?\\*++)\\h*+";

  /** As in {@code --OCL1. Each book}. */
  private static final Pattern NUMBERED =
      Pattern.compile(COMMENT + "([\\p{L}_]++\\d[\\p{L}\\d_]*+(?:\\.\\d++)*+)[.:)]?(?!\\S)");

  /** As in {@code -- sameTitles: each book}, which a file's header also has. */
  private static final Pattern WORD =
      Pattern.compile(COMMENT + "([\\p{L}_][\\p{L}\\d_]*+):(?!\\S)");

  private static final Pattern BLANK_LINE = Pattern.compile("\\R\\h*+\\R");

  /** The label is empty if the comment before it has none. */
  record Labelled(String label, List<Token> tokens) {}

  private BareExpressions() {}

  /** Whether all that follows, which is something, has no declaration. */
  static boolean areAll(DeclarationBoundaries boundaries, int from) {
    return from < boundaries.tokens().size()
        && !boundaries.get(from).is("constraints")
        && !boundaries.get(from).is("context")
        && !boundaries.startsSection(from)
        && IntStream.range(from + 1, boundaries.tokens().size())
            .noneMatch(at -> boundaries.startsSection(at) && boundaries.interrupts(at));
  }

  static List<Labelled> split(DeclarationBoundaries boundaries, int from) {
    List<Labelled> found = new ArrayList<>();
    int start = from;
    for (int at = from + 1; at <= boundaries.tokens().size(); at++) {
      if (at == boundaries.tokens().size() || startsAnother(boundaries, at)) {
        int end = boundaries.get(at - 1).is(";") && at - 1 > start ? at - 1 : at;
        found.add(new Labelled(label(boundaries, start), boundaries.tokens().subList(start, end)));
        start = at;
      }
    }
    return found;
  }

  /** No operator joins a line to the one before it. */
  private static boolean startsAnother(DeclarationBoundaries boundaries, int at) {
    if (!boundaries.startsLine(at)) {
      return false;
    }
    Token token = boundaries.get(at);
    if (boundaries.get(at - 1).is(";")) {
      return !boundaries.get(at + 1).is(":") && !boundaries.get(at + 1).is("=");
    }
    if (!boundaries.endsOperand(at - 1)) {
      return false;
    }
    return token.is("(")
        ? !boundaries.get(at - 1).isName() || !boundaries.gapBefore(at).matches("\\h*+\\R\\h*+")
        : boundaries.isPlainName(at)
            || token.kind() == Token.Kind.LITERAL
            || token.text().matches("not|let|if|#");
  }

  private static String label(DeclarationBoundaries boundaries, int at) {
    // A comment on the line where the last expression ends belongs to that one.
    String gap =
        at == 0 ? boundaries.gapBefore(at) : boundaries.gapBefore(at).replaceFirst("^.*", "");
    String lines = gap.replace("\r\n", "\n");
    return last(NUMBERED, lines.stripTrailing()).or(() -> last(WORD, lines)).orElse("");
  }

  /** The last label of the last paragraph. */
  private static Optional<String> last(Pattern label, String comments) {
    String[] paragraphs = BLANK_LINE.split(comments, -1);
    return label
        .matcher(paragraphs[paragraphs.length - 1])
        .results()
        .map(found -> found.group(1))
        .reduce((earlier, later) -> later);
  }
}
