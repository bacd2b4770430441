package org.tracts.atl.mutation;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.atl.ast.Name;
import org.tracts.atl.ast.TypeName;

/**
 * Mutates expressions. A change stays inside one expression and keeps the parse around it, so it
 * can show only on a run that evaluates that expression.
 */
record ExpressionMutator(
    MutantCollector collector, ReachConditions conditions, Alternatives alternatives) {
  /** Each operator is replaced by others of its own precedence. */
  private static final Map<String, List<String>> OPERATORS =
      table(
          "=:<> <>:= <:<=,>= <=:<,> >:>=,<= >=:>,< and:or or:and xor:or implies:and +:- -:+ *:div /:* div:* mod:div");

  private static final Map<String, List<String>> OPERATIONS =
      table(
          "select:reject reject:select exists:forAll forAll:exists one:exists first:last last:first"
              + " isEmpty:notEmpty notEmpty:isEmpty includes:excludes excludes:includes"
              + " includesAll:excludesAll excludesAll:includesAll including:excluding"
              + " excluding:including append:prepend prepend:append intersection:union"
              + " asSet:asSequence asOrderedSet:asSequence oclIsKindOf:oclIsTypeOf"
              + " oclIsTypeOf:oclIsKindOf startsWith:endsWith endsWith:startsWith toUpper:toLower"
              + " toLower:toUpper min:max max:min floor:round round:floor");

  /** These give a value of the kind that they take, so they can be left out. */
  private static final Set<String> REMOVABLE =
      Set.of(
          "select",
          "reject",
          "sortedBy",
          "including",
          "excluding",
          "append",
          "prepend",
          "union",
          "intersection",
          "insertAt",
          "subSequence",
          "concat",
          "substring",
          "trim",
          "toUpper",
          "toLower",
          "replaceAll",
          "regexReplaceAll",
          "abs");

  /** The strings that these take are names or labels, and no data. */
  private static final Set<String> NAMING =
      Set.of(
          "allInstancesFrom",
          "newInstanceIn",
          "resolveTemp",
          "refGetValue",
          "refSetValue",
          "refUnsetValue",
          "refInvokeOperation",
          "debug");

  private static final Set<String> NUMERIC =
      Set.of("size", "count", "indexOf", "toInteger", "toReal", "-", "*", "/", "div", "mod");

  private static Map<String, List<String>> table(String entries) {
    return Stream.of(entries.split(" "))
        .map(entry -> entry.split(":"))
        .collect(
            Collectors.toUnmodifiableMap(entry -> entry[0], entry -> List.of(entry[1].split(","))));
  }

  /** Whether it only writes to the log or to a file, which no contract sees. */
  static boolean prints(Expr expression) {
    return expression instanceof Expr.Call call
        && call.operation().text().matches("println|writeTo(WithCharset)?");
  }

  void mutate(Expr expression) {
    mutate(expression, ReachConditions.ALWAYS);
  }

  /** {@code around} is the reach of what holds the expression. */
  void mutate(Expr expression, Predicate<Footprint> around) {
    if (prints(expression)) {
      return;
    }
    Predicate<Footprint> reach = conditions.evaluated(expression, around);
    List<Expr> children = expression.children();
    if (expression instanceof Expr.Navigation navigation) {
      navigation(navigation, reach);
    } else if (expression instanceof Expr.Call call) {
      call(call, reach);
      if (NAMING.contains(call.operation().text())) {
        children =
            children.stream().filter(child -> !(child instanceof Expr.StringLiteral)).toList();
      }
    } else if (expression instanceof Expr.Loop loop) {
      operation(loop, "->", loop.operation(), reach);
    } else if (expression instanceof Expr.If conditional) {
      collector.negate(MutationOperator.NEGATE_CONDITION, conditional.condition(), reach);
    } else if (expression instanceof Expr.CollectionLiteral) {
      collector.deleteEach(
          MutationOperator.CHANGE_LITERAL, children.stream().map(Expr::span).toList(), reach);
    } else if (expression instanceof Expr.TypeLiteral literal
        && literal.type() instanceof TypeName.OfModel type) {
      for (EClass other : alternatives.relatives(type, any -> true)) {
        collector.rename(MutationOperator.CHANGE_TYPE, type.name(), other.getName(), reach);
      }
    } else {
      collector.replace(
          MutationOperator.CHANGE_LITERAL, expression.span(), literals(expression), reach);
    }
    children.forEach(child -> mutate(child, reach));
  }

  private void navigation(Expr.Navigation navigation, Predicate<Footprint> reach) {
    Name name = navigation.property();
    Optional<EClass> owner = alternatives.owner(navigation);
    owner
        .map(type -> Alternatives.features(type, name.text(), any -> true))
        .orElseGet(() -> alternatives.helpers(name, true))
        .forEach(other -> collector.rename(MutationOperator.CHANGE_NAVIGATION, name, other, reach));
    EStructuralFeature feature = alternatives.feature(navigation).orElse(null);
    if (feature != null
        && !feature.isMany()
        && feature.getEType() instanceof EClass type
        && type.isSuperTypeOf(owner.orElseThrow())) {
      collector.deleteFrom(
          MutationOperator.DELETE_NAVIGATION, ".", name.span(), name.span(), reach);
    }
  }

  private void call(Expr.Call call, Predicate<Footprint> reach) {
    Name name = call.operation();
    if (call.notation() == Expr.Notation.PREFIX) {
      collector.replace(
          MutationOperator.CHANGE_OPERATOR, call.span(), collector.operand(call.source()), reach);
    } else if (call.notation() == Expr.Notation.INFIX) {
      // Strings have no minus.
      if (!name.text().equals("+") || isNumber(call)) {
        collector.replace(
            MutationOperator.CHANGE_OPERATOR, name.span(), OPERATORS.get(name.text()), reach);
      }
      if (name.text().matches("and|or|\\+")) {
        List<String> operands = call.children().stream().map(collector::operand).toList();
        collector.replace(MutationOperator.DELETE_OPERAND, call.span(), operands, reach);
      }
    } else if (!testsLeafClass(call)) {
      operation(call, call.notation() == Expr.Notation.DOT ? "." : "->", name, reach);
      for (String other : alternatives.helpers(name, false)) {
        collector.rename(MutationOperator.CHANGE_OPERATION, name, other, reach);
      }
    }
  }

  private void operation(Expr whole, String lead, Name name, Predicate<Footprint> reach) {
    List<String> others = OPERATIONS.getOrDefault(name.text(), List.of());
    collector.replace(MutationOperator.CHANGE_OPERATION, name.span(), others, reach);
    if (REMOVABLE.contains(name.text())) {
      collector.deleteFrom(
          MutationOperator.DELETE_OPERATION, lead, name.span(), whole.span(), reach);
    }
  }

  /** For a class without subclasses, the two type tests are the same. */
  private boolean testsLeafClass(Expr.Call call) {
    return call.operation().text().startsWith("oclIs")
        && call.arguments().stream()
            .filter(Expr.TypeLiteral.class::isInstance)
            .flatMap(literal -> alternatives.eClass(((Expr.TypeLiteral) literal).type()).stream())
            .anyMatch(type -> !alternatives.hasSubclasses(type));
  }

  /** Whether it is known to be one. */
  private boolean isNumber(Expr expression) {
    if (expression instanceof Expr.Call call) {
      return call.operation().text().equals("+")
          ? call.children().stream().anyMatch(this::isNumber)
              && call.descendants().stream().noneMatch(Expr.StringLiteral.class::isInstance)
          : NUMERIC.contains(call.operation().text());
    }
    Optional<EClassifier> held = alternatives.feature(expression).map(EStructuralFeature::getEType);
    return expression instanceof Expr.IntegerLiteral
        || expression instanceof Expr.RealLiteral
        || held.filter(type -> type.isInstance(1) || type.isInstance(1.0)).isPresent();
  }

  private List<String> literals(Expr expression) {
    if (expression instanceof Expr.StringLiteral literal) {
      return List.of(literal.value().equals("mutant") ? "''" : "'mutant'");
    } else if (expression instanceof Expr.IntegerLiteral literal) {
      return List.of(
          String.valueOf(literal.value() + 1L),
          literal.value() == 0 ? "(-1)" : String.valueOf(literal.value() - 1));
    } else if (expression instanceof Expr.RealLiteral literal) {
      return List.of(
          new BigDecimal(collector.text(literal.span())).add(BigDecimal.ONE).toPlainString());
    } else if (expression instanceof Expr.BooleanLiteral literal) {
      return List.of(String.valueOf(!literal.value()));
    } else if (expression instanceof Expr.EnumLiteral literal) {
      return alternatives.literals(literal.name()).stream()
          .map(other -> "#" + MutantCollector.quoted(other))
          .toList();
    }
    return List.of();
  }
}
