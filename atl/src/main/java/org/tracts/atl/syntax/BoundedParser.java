package org.tracts.atl.syntax;

import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.tracts.atl.grammar.AtlGrammarParser;

/** The generated parser, kept from recursing or looking ahead without bound. */
final class BoundedParser extends AtlGrammarParser {
  private static final Set<String> CONTINUE_A_CONDITION =
      Set.of(
          "then", ".", "->", "*", "/", "div", "mod", "+", "-", "=", "<>", "<", "<=", ">", ">=",
          "and", "or", "xor", "implies");

  private final List<Token> tokens;
  private final NestingDepth nesting;

  BoundedParser(CommonTokenStream tokens, SourceText source) {
    super(tokens);
    tokens.fill();
    this.tokens = tokens.getTokens();
    nesting = new NestingDepth(source);
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    if (nests(rule)) {
      nesting.enter(getCurrentToken());
    }
    if (rule == RULE_statement && startsIfStatement(getCurrentToken().getTokenIndex())) {
      ((WritableToken) getCurrentToken()).setType(STATEMENT_IF);
    }
    super.enterRule(context, state, rule);
  }

  /**
   * An if statement and an if expression differ only after the condition, which ANTLR is slow to
   * skip.
   */
  private boolean startsIfStatement(int index) {
    if (!tokens.get(index).getText().equals("if") || !tokens.get(index + 1).getText().equals("(")) {
      return false;
    }
    int next = index + 2;
    for (int open = 1; open > 0 && next < tokens.size() - 1; next++) {
      String text = tokens.get(next).getText();
      open += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
    }
    return !CONTINUE_A_CONDITION.contains(tokens.get(next).getText());
  }

  @Override
  public void exitRule() {
    if (nests(getContext().getRuleIndex())) {
      nesting.leave();
    }
    super.exitRule();
  }

  @Override
  public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
    nesting.enter(getCurrentToken());
    super.enterRecursionRule(context, state, rule, precedence);
  }

  @Override
  public void unrollRecursionContexts(ParserRuleContext parent) {
    nesting.leave();
    super.unrollRecursionContexts(parent);
  }

  private static boolean nests(int rule) {
    return rule == RULE_statement || rule == RULE_type;
  }
}
