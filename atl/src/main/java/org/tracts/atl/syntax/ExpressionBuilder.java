package org.tracts.atl.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Variable;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.grammar.AtlGrammarBaseVisitor;
import org.tracts.atl.grammar.AtlGrammarLexer;
import org.tracts.atl.grammar.AtlGrammarParser.ArrowCallContext;
import org.tracts.atl.grammar.AtlGrammarParser.BinaryContext;
import org.tracts.atl.grammar.AtlGrammarParser.ClassTypeContext;
import org.tracts.atl.grammar.AtlGrammarParser.CollectionLiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.ConditionalContext;
import org.tracts.atl.grammar.AtlGrammarParser.EnumLiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.ExprContext;
import org.tracts.atl.grammar.AtlGrammarParser.IterateContext;
import org.tracts.atl.grammar.AtlGrammarParser.LetContext;
import org.tracts.atl.grammar.AtlGrammarParser.LiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.LoopContext;
import org.tracts.atl.grammar.AtlGrammarParser.MapLiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.MemberContext;
import org.tracts.atl.grammar.AtlGrammarParser.ParenthesizedContext;
import org.tracts.atl.grammar.AtlGrammarParser.PartContext;
import org.tracts.atl.grammar.AtlGrammarParser.ReferenceContext;
import org.tracts.atl.grammar.AtlGrammarParser.TupleLiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.TypeContext;
import org.tracts.atl.grammar.AtlGrammarParser.TypeLiteralContext;
import org.tracts.atl.grammar.AtlGrammarParser.UnaryContext;
import org.tracts.atl.grammar.AtlGrammarParser.VariableContext;

/** Builds expressions and types from the parse tree. */
final class ExpressionBuilder extends AtlGrammarBaseVisitor<Expr> {
  private final SourceText source;
  private final NestingDepth nesting;

  ExpressionBuilder(SourceText source) {
    this.source = source;
    nesting = new NestingDepth(source);
  }

  /** The parser reads a chain such as {@code a + b + c} in a loop, so its depth shows only here. */
  Expr build(ExprContext expression) {
    nesting.enter(expression.getStart());
    Expr built = expression.accept(this);
    nesting.leave();
    return built;
  }

  private List<Expr> all(List<ExprContext> expressions) {
    List<Expr> built = new ArrayList<>();
    for (ExprContext expression : expressions) {
      built.add(build(expression));
    }
    return List.copyOf(built);
  }

  Variable variable(VariableContext variable) {
    return new Variable(
        source.name(variable.name()),
        type(variable.type()),
        build(variable.expr()),
        source.span(variable));
  }

  TypeName type(TypeContext type) {
    if (type.classType() != null) {
      return classType(type.classType());
    }
    List<TypeName> arguments = new ArrayList<>();
    for (TypeContext argument : type.type()) {
      arguments.add(type(argument));
    }
    return new TypeName.BuiltIn(type.kind.getText(), List.copyOf(arguments), source.span(type));
  }

  TypeName.OfModel classType(ClassTypeContext type) {
    return new TypeName.OfModel(
        source.name(type.name()), source.name(type.word()), source.span(type));
  }

  @Override
  public Expr visitMember(MemberContext e) {
    Expr receiver = build(e.expr());
    Name name = source.name(e.word());
    return e.arguments() == null
        ? new Expr.Navigation(receiver, name, source.span(e))
        : new Expr.Call(
            Expr.Notation.DOT, receiver, name, all(e.arguments().expr()), source.span(e));
  }

  @Override
  public Expr visitIterate(IterateContext e) {
    return new Expr.Iterate(
        build(e.expr(0)),
        source.names(e.iterators().name()),
        variable(e.variable()),
        build(e.expr(1)),
        source.span(e));
  }

  @Override
  public Expr visitLoop(LoopContext e) {
    return new Expr.Loop(
        build(e.expr(0)),
        source.name(e.name()),
        source.names(e.iterators().name()),
        build(e.expr(1)),
        source.span(e));
  }

  @Override
  public Expr visitArrowCall(ArrowCallContext e) {
    return new Expr.Call(
        Expr.Notation.ARROW,
        build(e.expr()),
        source.name(e.name()),
        all(e.arguments().expr()),
        source.span(e));
  }

  @Override
  public Expr visitUnary(UnaryContext e) {
    if (e.expr() instanceof UnaryContext || e.expr() instanceof LetContext) {
      throw needsBrackets(e.expr(), e.op);
    }
    return new Expr.Call(
        Expr.Notation.PREFIX, build(e.expr()), source.name(e.op), List.of(), source.span(e));
  }

  @Override
  public Expr visitBinary(BinaryContext e) {
    if (e.expr(1) instanceof LetContext) {
      throw needsBrackets(e.expr(1), e.op);
    }
    return new Expr.Call(
        Expr.Notation.INFIX,
        build(e.expr(0)),
        source.name(e.op),
        List.of(build(e.expr(1))),
        source.span(e));
  }

  private InvalidAtlException needsBrackets(ExprContext operand, Token operator) {
    return new InvalidAtlException(
        source.span(operand),
        "syntax error: Eclipse ATL takes '%s' after '%s' only in brackets"
            .formatted(operand.getStart().getText(), operator.getText()));
  }

  @Override
  public Expr visitLet(LetContext e) {
    return new Expr.Let(variable(e.variable()), build(e.expr()), source.span(e));
  }

  @Override
  public Expr visitConditional(ConditionalContext e) {
    return new Expr.If(build(e.expr(0)), build(e.expr(1)), build(e.expr(2)), source.span(e));
  }

  @Override
  public Expr visitParenthesized(ParenthesizedContext e) {
    return build(e.expr());
  }

  @Override
  public Expr visitCollectionLiteral(CollectionLiteralContext e) {
    return new Expr.CollectionLiteral(source.name(e.kind), all(e.expr()), source.span(e));
  }

  @Override
  public Expr visitMapLiteral(MapLiteralContext e) {
    return new Expr.MapLiteral(
        all(e.entry().stream().flatMap(entry -> entry.expr().stream()).toList()), source.span(e));
  }

  @Override
  public Expr visitTupleLiteral(TupleLiteralContext e) {
    return new Expr.TupleLiteral(
        source.names(e.part().stream().map(PartContext::word).toList()),
        all(e.part().stream().map(PartContext::expr).toList()),
        source.span(e));
  }

  @Override
  public Expr visitEnumLiteral(EnumLiteralContext e) {
    return new Expr.EnumLiteral(source.name(e.word()).text(), source.span(e));
  }

  @Override
  public Expr visitLiteral(LiteralContext e) {
    Span span = source.span(e);
    String text = e.value.getText();
    return switch (e.value.getType()) {
      case AtlGrammarLexer.STRING -> new Expr.StringLiteral(source.unquote(e.value), span);
      case AtlGrammarLexer.INTEGER -> new Expr.IntegerLiteral(integer(text, span), span);
      case AtlGrammarLexer.REAL -> new Expr.RealLiteral(Double.parseDouble(text), span);
      default ->
          text.equals("OclUndefined")
              ? new Expr.UndefinedLiteral(span)
              : new Expr.BooleanLiteral(text.equals("true"), span);
    };
  }

  private static int integer(String digits, Span span) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw new InvalidAtlException(span, "an Integer is at most " + Integer.MAX_VALUE);
    }
  }

  @Override
  public Expr visitTypeLiteral(TypeLiteralContext e) {
    return new Expr.TypeLiteral(type(e.type()), source.span(e));
  }

  @Override
  public Expr visitReference(ReferenceContext e) {
    return new Expr.Reference(source.name(e.name()).text(), source.span(e));
  }
}
