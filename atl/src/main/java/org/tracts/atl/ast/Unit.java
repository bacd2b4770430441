package org.tracts.atl.ast;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One ATL file and the text it was parsed from. A library has no models and no rules. A query has
 * no rules, and its expression is its last helper: an attribute of the module.
 */
public record Unit(
    Kind kind,
    Name name,
    List<ModelDeclaration> outputs,
    List<ModelDeclaration> inputs,
    List<Name> uses,
    List<Helper> helpers,
    List<Rule> rules,
    String text) {

  private static final Pattern COMPILER_TAG =
      Pattern.compile("(?m)^[ \\t]*-- @atlcompiler[ \\t]+(\\w+)");
  private static final Pattern HEADER = Pattern.compile("(?m)^(module|library|query)");
  private static final int TAGGED_CHARACTERS = 1000;

  /** What the header declares. */
  public enum Kind {
    MODULE,
    REFINING_MODULE,
    /** A refining module of ATL 2004, which copies the objects that its bindings lead to. */
    COPYING_MODULE,
    QUERY,
    LIBRARY
  }

  /** A model in the header, such as {@code IN : Families}. */
  public record ModelDeclaration(Name name, Name metamodel) {}

  /** The compiler that a text asks for. Eclipse ATL looks only above the header, and not far. */
  public static String compiler(String text) {
    String top = text.substring(0, Math.min(text.length(), TAGGED_CHARACTERS));
    Matcher tag = COMPILER_TAG.matcher(HEADER.split(top.replace("\uFEFF", ""), 2)[0]);
    return tag.find() ? tag.group(1) : AtlDialect.ATL2006.tag();
  }

  /** The parser refuses a file that asks for any other. */
  public AtlDialect dialect() {
    return AtlDialect.valueOf(compiler(text).toUpperCase(Locale.ROOT));
  }

  public String file() {
    return name.span().file();
  }

  /** The attribute that holds the value of a query. */
  public Optional<Helper> query() {
    return kind == Kind.QUERY ? Optional.of(helpers.get(helpers.size() - 1)) : Optional.empty();
  }

  /** All expressions in its text, and their parts. */
  public Stream<Expr> expressions() {
    Stream<Expr> reverse =
        rules.stream()
            .flatMap(rule -> rule.targets().stream())
            .flatMap(target -> target.reverseBindings().stream());
    return Stream.of(
            helpers.stream().map(Helper::body),
            rules.stream().flatMap(rule -> rule.expressions().stream()),
            reverse)
        .flatMap(outermost -> outermost)
        .flatMap(expression -> expression.descendants().stream());
  }

  public Unit withInputs(List<ModelDeclaration> models) {
    return new Unit(kind, name, outputs, models, uses, helpers, rules, text);
  }

  /** The inputs, then the outputs. */
  public List<ModelDeclaration> models() {
    return Stream.concat(inputs.stream(), outputs.stream()).toList();
  }

  /** The distinct metamodel names of the header, those of the inputs first. */
  public List<String> metamodelNames() {
    return models().stream().map(model -> model.metamodel().text()).distinct().toList();
  }
}
