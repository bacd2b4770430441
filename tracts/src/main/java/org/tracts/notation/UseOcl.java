package org.tracts.notation;

import java.util.List;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Takes OCL out of a USE file, so that each character keeps its offset from the start. */
final class UseOcl {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_].*");

  private UseOcl() {}

  static String of(NotationSource source, ParserRuleContext node) {
    return of(source, node, List.of());
  }

  /**
   * Comments and the parts {@code leftOut} become spaces, and {@code job[boss]} is {@code
   * job_boss}.
   */
  static String of(NotationSource source, ParserRuleContext node, List<ParserRuleContext> leftOut) {
    int start = node.start.getStartIndex();
    StringBuilder text = new StringBuilder(" ".repeat(node.stop.getStopIndex() + 1 - start));
    List<Token> tokens = source.tokens(node);
    for (int i = 0; i < tokens.size(); i++) {
      int at = tokens.get(i).getStartIndex() - start;
      String word = source.text(tokens.get(i));
      if (namesItsStart(tokens.subList(i, tokens.size()))) {
        word += "_" + source.text(tokens.get(i + 2));
        i += 3;
      }
      text.replace(at, at + word.length(), word);
    }
    for (ParserRuleContext part : leftOut) {
      for (int i = part.start.getStartIndex(); i <= part.stop.getStopIndex(); i++) {
        text.setCharAt(i - start, ' ');
      }
    }
    return text.toString();
  }

  private static boolean namesItsStart(List<Token> from) {
    return from.size() > 3
        && from.get(1).getText().equals("[")
        && from.get(3).getText().equals("]")
        && NAME.matcher(from.get(0).getText()).matches()
        && NAME.matcher(from.get(2).getText()).matches();
  }
}
