package org.tracts.atl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.Parameter;
import org.tracts.atl.ast.Rule;
import org.tracts.atl.ast.Span;
import org.tracts.atl.ast.Statement;
import org.tracts.atl.ast.TypeName;
import org.tracts.atl.ast.Unit;
import org.tracts.atl.diagnostic.InvalidAtlException;
import org.tracts.atl.grammar.AtlGrammarParser.AtlRuleContext;
import org.tracts.atl.grammar.AtlGrammarParser.BindingContext;
import org.tracts.atl.grammar.AtlGrammarParser.BlockContext;
import org.tracts.atl.grammar.AtlGrammarParser.BranchContext;
import org.tracts.atl.grammar.AtlGrammarParser.ForStatementContext;
import org.tracts.atl.grammar.AtlGrammarParser.HeaderContext;
import org.tracts.atl.grammar.AtlGrammarParser.HelperContext;
import org.tracts.atl.grammar.AtlGrammarParser.IfStatementContext;
import org.tracts.atl.grammar.AtlGrammarParser.ModelContext;
import org.tracts.atl.grammar.AtlGrammarParser.ParametersContext;
import org.tracts.atl.grammar.AtlGrammarParser.SimpleStatementContext;
import org.tracts.atl.grammar.AtlGrammarParser.SourceContext;
import org.tracts.atl.grammar.AtlGrammarParser.StatementContext;
import org.tracts.atl.grammar.AtlGrammarParser.TargetContext;
import org.tracts.atl.grammar.AtlGrammarParser.UnitContext;

/** Builds the header, helpers, rules and statements from the parse tree. */
record UnitBuilder(SourceText source, ExpressionBuilder expressions) {
  private static final int MOST_DECLARATIONS = 1000;
  private static final List<String> MODIFIERS =
      List.of("entrypoint", "endpoint", "unique", "lazy", "nodefault", "abstract", "refining");

  Unit unit(UnitContext unit) {
    HeaderContext header = unit.header();
    String compiler = Unit.compiler(source.text());
    List<String> compilers = Stream.of(AtlDialect.values()).map(AtlDialect::tag).toList();
    if (!compilers.contains(compiler)) {
      throw new InvalidAtlException(
          source.span(header.kind),
          "@atlcompiler names '"
              + compiler
              + "', which is none of "
              + String.join(", ", compilers));
    }
    Unit.Kind kind = kind(header, compiler);
    limit(header, "models", header.model().size());
    if (header.link == null && !unit.atlRule().isEmpty()) {
      throw new InvalidAtlException(
          source.span(unit.atlRule(0)), "a " + header.kind.getText() + " cannot hold rules");
    }
    List<Helper> helpers = new ArrayList<>(map(unit.helper(), this::helper));
    if (kind == Unit.Kind.QUERY) {
      helpers.add(query(header));
    }
    return new Unit(
        kind,
        source.name(header.name()),
        map(header.outputs, this::model),
        map(header.inputs, this::model),
        source.names(unit.used),
        List.copyOf(helpers),
        map(unit.atlRule(), this::rule),
        source.text());
  }

  /** Its name has a space, so that it is no helper's. */
  private Helper query(HeaderContext header) {
    Name name = source.name(header.name());
    return new Helper(
        Optional.empty(),
        new Name("query " + name.text(), name.span()),
        true,
        List.of(),
        new TypeName.BuiltIn("OclAny", List.of(), name.span()),
        expressions.build(header.expr()),
        source.span(header));
  }

  private Unit.Kind kind(HeaderContext header, String compiler) {
    Unit.Kind refining =
        compiler.equals(AtlDialect.ATL2004.tag())
            ? Unit.Kind.COPYING_MODULE
            : Unit.Kind.REFINING_MODULE;
    return switch (header.kind.getText()) {
      case "module" -> header.link.getText().equals("from") ? Unit.Kind.MODULE : refining;
      case "library" -> Unit.Kind.LIBRARY;
      default -> Unit.Kind.QUERY;
    };
  }

  private Unit.ModelDeclaration model(ModelContext model) {
    return new Unit.ModelDeclaration(source.name(model.name(0)), source.name(model.name(1)));
  }

  private Helper helper(HelperContext helper) {
    return new Helper(
        Optional.ofNullable(helper.owner).map(expressions::type),
        source.name(helper.name()),
        helper.parameters() == null,
        parameters(helper.parameters()),
        expressions.type(helper.result),
        expressions.build(helper.expr()),
        source.span(helper));
  }

  private List<Parameter> parameters(ParametersContext list) {
    return list == null
        ? List.of()
        : map(
            list.parameter(),
            p -> new Parameter(source.name(p.name()), expressions.type(p.type())));
  }

  private Rule rule(AtlRuleContext rule) {
    if (rule.parents.size() > 1) {
      throw new InvalidAtlException(
          source.span(rule.parents.get(1)), "multiple rule inheritance is not supported");
    }
    limit(
        rule,
        "elements and variables",
        rule.source().size() + rule.variable().size() + rule.target().size());
    List<String> modifiers = map(rule.modifiers, Token::getText);
    return new Rule(
        kind(rule, modifiers),
        source.name(rule.name()),
        modifiers.contains("abstract"),
        modifiers.contains("nodefault"),
        source.names(rule.parents).stream().findFirst(),
        parameters(rule.parameters()),
        map(rule.source(), this::sourceElement),
        Optional.ofNullable(rule.guard).map(expressions::build),
        map(rule.variable(), expressions::variable),
        Optional.ofNullable(rule.drop()).map(source::span),
        map(rule.target(), this::target),
        Optional.ofNullable(rule.block()).map(this::block),
        source.span(rule));
  }

  private Rule.Kind kind(AtlRuleContext rule, List<String> modifiers) {
    boolean called = rule.parameters() != null;
    boolean lazy = modifiers.contains("lazy");
    for (Token modifier : rule.modifiers) {
      String text = modifier.getText();
      if (called != (text.equals("entrypoint") || text.equals("endpoint"))
          || text.equals("unique") && !lazy
          || text.equals("nodefault") && lazy) {
        String kind = called ? "called" : lazy ? "lazy" : "matched";
        throw new InvalidAtlException(
            source.span(modifier), "'" + text + "' does not apply to a " + kind + " rule");
      }
    }
    if (!MODIFIERS.stream().filter(modifiers::contains).toList().equals(modifiers)) {
      throw new InvalidAtlException(
          source.span(rule.modifiers.get(0)),
          "syntax error: Eclipse ATL takes each word before 'rule' once, in the order "
              + String.join(", ", MODIFIERS));
    }
    if (modifiers.contains("entrypoint")) {
      return Rule.Kind.ENTRYPOINT;
    } else if (called) {
      return modifiers.isEmpty() ? Rule.Kind.CALLED : Rule.Kind.ENDPOINT;
    } else if (lazy) {
      return modifiers.contains("unique") ? Rule.Kind.UNIQUE_LAZY : Rule.Kind.LAZY;
    }
    return Rule.Kind.MATCHED;
  }

  private Rule.Source sourceElement(SourceContext element) {
    return new Rule.Source(
        source.name(element.name()),
        expressions.type(element.type()),
        source.names(element.models),
        source.span(element));
  }

  private Rule.Target target(TargetContext target) {
    return new Rule.Target(
        source.name(target.name()),
        expressions.classType(target.classType()),
        Optional.ofNullable(target.into).map(source::name),
        Optional.ofNullable(target.iterator)
            .map(
                iterator ->
                    new Rule.ForEach(source.name(iterator), expressions.build(target.collection))),
        Optional.ofNullable(target.mapped).map(source::name),
        map(target.reverse, expressions::build),
        map(target.binding(), this::binding),
        source.span(target));
  }

  private Rule.Binding binding(BindingContext binding) {
    return new Rule.Binding(
        source.name(binding.word()),
        replaces(binding.arrow),
        expressions.build(binding.expr()),
        source.span(binding));
  }

  private Statement.Block block(BlockContext block) {
    List<Statement> statements = new ArrayList<>();
    for (StatementContext statement : block.statement()) {
      statements.add(statement(statement));
    }
    return new Statement.Block(List.copyOf(statements), source.span(block));
  }

  private Statement branch(BranchContext branch) {
    return branch.block() == null ? statement(branch.statement()) : block(branch.block());
  }

  private Statement statement(StatementContext statement) {
    Span span = source.span(statement);
    if (statement instanceof IfStatementContext s) {
      return new Statement.If(
          expressions.build(s.expr()),
          branch(s.branch(0)),
          Optional.ofNullable(s.branch(1)).map(this::branch),
          span);
    } else if (statement instanceof ForStatementContext s) {
      return new Statement.For(
          source.name(s.name()), expressions.build(s.expr()), block(s.block()), span);
    }
    SimpleStatementContext simple = (SimpleStatementContext) statement;
    Expr first = expressions.build(simple.expr(0));
    return simple.arrow == null
        ? new Statement.Evaluate(first, span)
        : new Statement.Assign(
            first, replaces(simple.arrow), expressions.build(simple.expr(1)), span);
  }

  private void limit(ParserRuleContext owner, String what, int count) {
    if (count > MOST_DECLARATIONS) {
      throw new InvalidAtlException(
          source.span(owner),
          "this declares more " + what + " than the limit of " + MOST_DECLARATIONS);
    }
  }

  private static boolean replaces(Token arrow) {
    return arrow.getText().equals("<:=");
  }

  private static <A, B> List<B> map(List<A> items, Function<A, B> function) {
    return items.stream().map(function).toList();
  }
}
