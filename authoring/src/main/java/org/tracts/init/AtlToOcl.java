package org.tracts.init;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClassifier;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Helper;
import org.tracts.atl.ast.Name;
import org.tracts.model.Metamodel;

/**
 * Rewrites the ATL expressions that read the same in OCL, with helpers written out in place. The
 * result has not been type-checked.
 */
final class AtlToOcl {
  private static final int MAX_HELPER_DEPTH = 3;
  private static final int MAX_LENGTH = 240;
  private static final Set<String> ON_VALUES =
      words("oclIsUndefined oclIsKindOf oclIsTypeOf allInstances concat toString abs");
  private static final Set<String> ON_COLLECTIONS =
      words(
          """
          isEmpty notEmpty size includes excludes includesAll first last sum asSet asSequence
          flatten union
          """);
  private static final Set<String> LOOPS =
      words("exists forAll select reject collect one isUnique");
  private static final Set<String> KEYWORDS =
      words(
          """
          and body context def derive else endif endpackage false if implies import in init
          inv invalid let not null or package post pre self static then true xor Set Bag
          Sequence OrderedSet Collection Tuple String Integer Real Boolean
          """);

  private static final class Untranslatable extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final ModuleQueries queries;
  private final String prefix;

  /** {@code prefix} goes before the name of each source class. */
  AtlToOcl(ModuleQueries queries, String prefix) {
    this.queries = queries;
    this.prefix = prefix;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+"));
  }

  static String name(String name) {
    return name.matches("[A-Za-z]\\w*") && !KEYWORDS.contains(name) ? name : "_" + string(name);
  }

  static String name(Metamodel metamodel, EClassifier type) {
    return Stream.of(metamodel.name(type).split("::"))
        .map(AtlToOcl::name)
        .collect(Collectors.joining("::"));
  }

  private static String string(String text) {
    return "'"
        + text.replaceAll("['\\\\]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r")
        + "'";
  }

  /**
   * {@code variables} are the OCL for each of ATL's. It stands wherever an operand can if {@code
   * nested}.
   */
  Optional<String> of(Expr expression, Map<String, String> variables, boolean nested) {
    try {
      return Optional.of(text(expression, variables, 0, nested));
    } catch (Untranslatable e) {
      return Optional.empty();
    }
  }

  private String text(Expr expression, Map<String, String> variables, int depth, boolean nested) {
    String text = unchecked(expression, variables, depth, nested);
    require(text.length() <= MAX_LENGTH);
    return text;
  }

  private String unchecked(
      Expr expression, Map<String, String> variables, int depth, boolean nested) {
    Function<Expr, String> operand = part -> text(part, variables, depth, true);
    Function<Expr, String> whole = part -> text(part, variables, depth, false);
    if (expression instanceof Expr.Reference reference) {
      require(variables.containsKey(reference.name()));
      return variables.get(reference.name());
    } else if (expression instanceof Expr.Navigation navigation) {
      return helper(navigation.property(), true, navigation.children(), variables, depth, nested)
          .orElseGet(
              () -> operand.apply(navigation.source()) + "." + name(navigation.property().text()));
    } else if (expression instanceof Expr.Call call) {
      return helper(call.operation(), false, call.children(), variables, depth, nested)
          .orElseGet(() -> call(call, operand, whole, nested));
    } else if (expression instanceof Expr.Loop loop) {
      require(LOOPS.contains(loop.operation().text()) && loop.iterators().size() == 1);
      String iterator = "x" + (variables.size() + depth * MAX_HELPER_DEPTH);
      require(variables.values().stream().noneMatch(given -> given.contains(iterator)));
      return operand.apply(loop.source())
          + "->"
          + loop.operation().text()
          + "("
          + iterator
          + " | "
          + text(
              loop.body(), with(variables, loop.iterators().get(0).text(), iterator), depth, false)
          + ")";
    } else if (expression instanceof Expr.Let let) {
      return text(
          let.body(),
          with(variables, let.variable().name().text(), operand.apply(let.variable().value())),
          depth,
          nested);
    } else if (expression instanceof Expr.If choice) {
      return "if "
          + whole.apply(choice.condition())
          + " then "
          + whole.apply(choice.then())
          + " else "
          + whole.apply(choice.otherwise())
          + " endif";
    } else if (expression instanceof Expr.CollectionLiteral literal) {
      return literal.children().stream()
          .map(whole)
          .collect(Collectors.joining(", ", literal.kind().text() + "{", "}"));
    }
    return literal(expression).orElseThrow(Untranslatable::new);
  }

  private Optional<String> literal(Expr expression) {
    if (expression instanceof Expr.StringLiteral literal) {
      return Optional.of(string(literal.value()));
    } else if (expression instanceof Expr.BooleanLiteral literal) {
      return Optional.of(String.valueOf(literal.value()));
    } else if (expression instanceof Expr.UndefinedLiteral) {
      return Optional.of("null");
    } else if (expression instanceof Expr.TypeLiteral literal) {
      return queries.sourceClass(literal.type()).map(type -> prefix + name(queries.source(), type));
    } else if (expression instanceof Expr.EnumLiteral literal) {
      return queries
          .enumeration(literal.name())
          .map(type -> name(type.getName()) + "::" + name(literal.name()));
    }
    return ModuleQueries.number(expression).map(BigDecimal::toPlainString);
  }

  private static String call(
      Expr.Call call,
      Function<Expr, String> operand,
      Function<Expr, String> whole,
      boolean nested) {
    String name = call.operation().text();
    String source = operand.apply(call.source());
    if (call.notation() == Expr.Notation.INFIX || call.notation() == Expr.Notation.PREFIX) {
      String text =
          call.arguments().isEmpty()
              ? name + " " + source
              : source + " " + name + " " + operand.apply(call.arguments().get(0));
      return nested ? "(" + text + ")" : text;
    }
    if (name.equals("allInstancesFrom") || name.equals("refImmediateComposite")) {
      return source + (name.equals("allInstancesFrom") ? ".allInstances()" : ".oclContainer()");
    }
    // A string's size is the one that is asked for with a dot.
    boolean dot =
        ON_VALUES.contains(name) || name.equals("size") && call.notation() == Expr.Notation.DOT;
    require(dot || ON_COLLECTIONS.contains(name));
    return source
        + (dot ? "." : "->")
        + name
        + call.arguments().stream().map(whole).collect(Collectors.joining(", ", "(", ")"));
  }

  /** {@code operands} are the receiver and the arguments. Empty if no helper has the name. */
  private Optional<String> helper(
      Name name,
      boolean attribute,
      List<Expr> operands,
      Map<String, String> variables,
      int depth,
      boolean nested) {
    List<Helper> named =
        queries.helpers().stream()
            .filter(
                helper ->
                    helper.isAttribute() == attribute && helper.name().text().equals(name.text()))
            .toList();
    if (named.isEmpty()) {
      return Optional.empty();
    }
    Helper helper = named.get(0);
    require(
        named.size() == 1
            && depth < MAX_HELPER_DEPTH
            && helper.parameters().size() == operands.size() - 1);
    Map<String, String> inner = new HashMap<>();
    helper
        .context()
        .ifPresent(type -> inner.put("self", text(operands.get(0), variables, depth, true)));
    for (int i = 1; i < operands.size(); i++) {
      inner.put(
          helper.parameters().get(i - 1).name().text(),
          text(operands.get(i), variables, depth, true));
    }
    return Optional.of(text(helper.body(), inner, depth + 1, nested));
  }

  private static Map<String, String> with(
      Map<String, String> variables, String name, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(name, value);
    return more;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new Untranslatable();
    }
  }
}
