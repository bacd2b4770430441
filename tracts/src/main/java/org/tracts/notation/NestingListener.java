package org.tracts.notation;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.tracts.input.Limit;
import org.tracts.input.Position;

/** Stops a parser where a rule is nested in itself past the limit. */
final class NestingListener implements ParseTreeListener {
  private final Map<Integer, Integer> depths = new HashMap<>();
  private final Function<Token, Position> positions;

  NestingListener(Function<Token, Position> positions) {
    this.positions = positions;
  }

  @Override
  public void enterEveryRule(ParserRuleContext rule) {
    int depth = depths.merge(rule.getRuleIndex(), 1, Integer::sum);
    Limit.NESTING.check(depth, positions.apply(rule.start));
  }

  @Override
  public void exitEveryRule(ParserRuleContext rule) {
    depths.merge(rule.getRuleIndex(), -1, Integer::sum);
  }

  @Override
  public void visitTerminal(TerminalNode node) {}

  @Override
  public void visitErrorNode(ErrorNode node) {}
}
