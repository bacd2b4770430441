package org.tracts.ocl.document;

import java.util.List;
import java.util.regex.Pattern;
import org.tracts.ocl.parser.Token;

/** Recognises, among the tokens of a USE file, the parts that are not constraints. */
final class UseModel {
  private static final Pattern CLASSIFIER =
      Pattern.compile("class|association[cC]lass|dataType|signal");
  private static final Pattern DECLARATION =
      Pattern.compile(
          CLASSIFIER + "|abstract|association|aggregation|composition|enum|end|statemachines");

  private UseModel() {}

  /** Whether the file has a {@code model} line, after any imports and annotations. */
  static boolean isOne(List<Token> tokens) {
    int at = 0;
    for (int i = 0;
        is(tokens, at, "import") && i < tokens.size() && !is(tokens, i, "context");
        i++) {
      at = is(tokens, i, "from") ? i + 2 : at;
    }
    at = annotationEnd(tokens, at);
    return is(tokens, at, "model") && at + 1 < tokens.size() && tokens.get(at + 1).isName();
  }

  static boolean declaresClassifier(List<Token> tokens, int at) {
    return CLASSIFIER.matcher(tokens.get(at).text()).matches()
        && at + 1 < tokens.size()
        && tokens.get(at + 1).isName()
        && !is(tokens, at - 1, ".")
        && !is(tokens, at - 1, "role")
        && !is(tokens, at + 1, "end");
  }

  /**
   * Whether something other than OCL starts here. Most of USE's keywords may also name features.
   */
  static boolean endsExpression(DeclarationBoundaries boundaries, int at, boolean model) {
    List<Token> tokens = boundaries.tokens();
    boolean complete = boundaries.endsOperand(at - 1) || is(tokens, at - 1, ";");
    return annotationEnd(tokens, at) > at
        || complete
            && (is(tokens, at, "constraints") && !is(tokens, at + 1, ":")
                || model && DECLARATION.matcher(tokens.get(at).text()).matches());
  }

  /** The index after the annotations, such as {@code @Doc(text = "...")}, that start here. */
  static int annotationEnd(List<Token> tokens, int start) {
    int at = start;
    while (is(tokens, at, "@") && !is(tokens, at + 1, "pre") && is(tokens, at + 2, "(")) {
      while (at < tokens.size() && !is(tokens, at, ")")) {
        at++;
      }
      at = Math.min(at + 1, tokens.size());
    }
    return at;
  }

  private static boolean is(List<Token> tokens, int at, String word) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(word);
  }
}
