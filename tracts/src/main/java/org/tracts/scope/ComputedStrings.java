package org.tracts.scope;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.ocl.ecore.OperationCallExp;
import org.eclipse.ocl.expressions.BooleanLiteralExp;
import org.eclipse.ocl.expressions.EnumLiteralExp;
import org.eclipse.ocl.expressions.IntegerLiteralExp;
import org.eclipse.ocl.expressions.OCLExpression;
import org.eclipse.ocl.expressions.RealLiteralExp;
import org.eclipse.ocl.expressions.StringLiteralExp;
import org.tracts.ocl.Connectives;
import org.tracts.ocl.Definitions;
import org.tracts.ocl.Expression;
import org.tracts.ocl.OclNumbers;
import org.tracts.ocl.OclTypes;
import org.tracts.ocl.OclValues;
import org.tracts.ocl.ScalarOperations;

/**
 * Finds the strings that the OCL computes and holds an attribute against, such as {@code table.name
 * + ':id'}, by running each formula on the values of the attributes that it reads. It only proposes
 * values, so it may ignore which object each is read from.
 */
final class ComputedStrings {
  private static final Set<String> JOINING = Set.of("+", "concat");
  private static final Set<String> EQUATING =
      Set.of("=", "<>", "includes", "excludes", "includesAll", "excludesAll", "equalsIgnoreCase");

  /** Of several operands' values, this many combinations of the likeliest are all tried. */
  private static final int GRID = 100;

  private static final int MAX_VALUES = 10_000;
  private static final int MAX_COUNT = 5;
  private static final int MAX_RECURSION = 2;
  private static final int MAX_CALLS = 50_000;
  private static final int PLAIN_SIZE = 3;

  private final ValueOrigins origins;
  private final ScalarOperations operations = new ScalarOperations();
  private final Map<EAttribute, Set<OCLExpression<EClassifier>>> formulas = new HashMap<>();
  private final Map<EAttribute, Set<OCLExpression<EClassifier>>> prefixes = new HashMap<>();
  private final Map<EAttribute, Set<OCLExpression<EClassifier>>> suffixes = new HashMap<>();
  private final Map<EAttribute, Set<String>> patterns = new HashMap<>();
  private final Map<EAttribute, Set<String>> affixes = new HashMap<>();
  private final Map<EAttribute, Set<String>> quotes = new HashMap<>();

  private final Set<String> separators = new HashSet<>();

  /** {@code drawn} tells the attributes of the source. */
  ComputedStrings(
      List<Expression> expressions, Definitions definitions, Predicate<EAttribute> drawn) {
    origins = new ValueOrigins(expressions, definitions);
    for (Expression expression : expressions) {
      for (OCLExpression<EClassifier> node : Expression.nodes(expression.tree())) {
        if (node instanceof OperationCallExp call && definitions.bodies(call).isEmpty()) {
          note(call, expression);
        }
      }
    }
    findSeparators(expressions, drawn);
  }

  private void findSeparators(List<Expression> expressions, Predicate<EAttribute> drawn) {
    Set<OCLExpression<EClassifier>> inFormulas = new HashSet<>();
    formulas.forEach(
        (attribute, all) ->
            all.stream()
                .filter(formula -> drawn.test(attribute))
                .forEach(formula -> inFormulas.addAll(Expression.nodes(formula))));
    Set<String> others = new HashSet<>();
    for (Expression expression : expressions) {
      for (OCLExpression<EClassifier> node : Expression.nodes(expression.tree())) {
        if (node instanceof StringLiteralExp<?> literal) {
          boolean joined =
              inFormulas.contains(node)
                  && node.eContainer() instanceof OperationCallExp call
                  && JOINING.contains(Definitions.operationName(call));
          (joined ? separators : others).add(literal.getStringSymbol());
        }
      }
    }
    separators.removeAll(others);
  }

  /** Whether the OCL uses this literal only as a part of computed strings. */
  boolean isSeparator(Object literal) {
    return separators.contains(literal);
  }

  private void note(OperationCallExp call, Expression expression) {
    String name = Definitions.operationName(call);
    OCLExpression<EClassifier> source = call.getSource();
    if (source == null || call.getArgument().size() > 1) {
      return;
    }
    if (call.getArgument().isEmpty()) {
      if (name.equals("toInteger") || name.equals("toReal")) {
        texts(source).forEach(attribute -> pattern(attribute, "0|[1-9]\\d?"));
      }
      return;
    }
    OCLExpression<EClassifier> argument = call.getArgument().get(0);
    for (int side = 0; side < 2; side++) {
      OCLExpression<EClassifier> one = side == 0 ? source : argument;
      OCLExpression<EClassifier> other = side == 0 ? argument : source;
      if (EQUATING.contains(name)) {
        formula(formulas, one, other, expression);
      } else if (JOINING.contains(name)) {
        texts(one).forEach(attribute -> at(affixes, attribute).addAll(strings(other)));
      }
      if (OclTypes.isBoolean(call.getType())) {
        size(one, other);
      }
    }
    if (name.equals("startsWith") || name.equals("endsWith")) {
      formula(name.equals("startsWith") ? prefixes : suffixes, source, argument, expression);
    } else if (name.equals("matches")) {
      texts(source).forEach(attribute -> strings(argument).forEach(re -> pattern(attribute, re)));
    }
  }

  private void formula(
      Map<EAttribute, Set<OCLExpression<EClassifier>>> kind,
      OCLExpression<EClassifier> held,
      OCLExpression<EClassifier> against,
      Expression expression) {
    for (EAttribute attribute : texts(held)) {
      for (OCLExpression<EClassifier> origin : origins.of(against)) {
        boolean computes = kind != formulas || origin instanceof OperationCallExp;
        if (computes || Definitions.member(origin) instanceof EAttribute) {
          at(kind, attribute).add(origin);
        }
        if (computes) {
          at(quotes, attribute).add(expression.quote(against).replace(" ", ""));
        }
      }
    }
  }

  /** One text of the right length would be no choice. */
  private void size(OCLExpression<EClassifier> one, OCLExpression<EClassifier> other) {
    if (one instanceof OperationCallExp call
        && Definitions.operationName(call).equals("size")
        && OclValues.kind(call.getSource().getType()) == null
        && other instanceof IntegerLiteralExp<?> literal
        && literal.getLongSymbol() != null
        && literal.getLongSymbol() > PLAIN_SIZE
        && literal.getLongSymbol() < DefaultValues.LONGEST) {
      long size = literal.getLongSymbol();
      texts(call.getSource())
          .forEach(text -> pattern(text, "[a-z]{" + (size - 1) + "," + (size + 1) + "}"));
    }
  }

  private void pattern(EAttribute attribute, String regex) {
    at(patterns, attribute).add(regex);
    at(quotes, attribute).add(regex);
  }

  private static <T> Set<T> at(Map<EAttribute, Set<T>> sets, EAttribute attribute) {
    return sets.computeIfAbsent(attribute, key -> new LinkedHashSet<>());
  }

  /** The attributes of text whose value the node may be. */
  private List<EAttribute> texts(OCLExpression<EClassifier> node) {
    return origins.of(node).stream()
        .map(Definitions::member)
        .filter(EAttribute.class::isInstance)
        .map(EAttribute.class::cast)
        .filter(attribute -> Literals.javaClass(attribute.getEAttributeType()) == String.class)
        .toList();
  }

  private List<String> strings(OCLExpression<EClassifier> node) {
    return origins.of(node).stream()
        .filter(StringLiteralExp.class::isInstance)
        .map(literal -> ((StringLiteralExp<?>) literal).getStringSymbol())
        .toList();
  }

  /** Java's regular expressions for texts that the OCL asks of the attribute. */
  List<String> patterns(EAttribute attribute) {
    return List.copyOf(patterns.getOrDefault(attribute, Set.of()));
  }

  /** Whether the OCL joins the attribute to another string. */
  boolean isJoined(EAttribute attribute) {
    return affixes.containsKey(attribute);
  }

  /** The literals that the OCL joins to the attribute. */
  Set<String> affixes(EAttribute attribute) {
    return affixes.getOrDefault(attribute, Set.of());
  }

  /** The formulas and patterns as they are written. */
  Set<String> quotes(EAttribute attribute) {
    return quotes.getOrDefault(attribute, Set.of());
  }

  /**
   * The strings, each with a weight.
   *
   * @param inputs the values of an attribute that a formula reads
   * @param lends whether an attribute that is only compared with this one has values that it lacks
   * @param fillers how many endings a prefix gets
   */
  Map<String, Double> values(
      EAttribute attribute,
      Function<EAttribute, Map<Object, Double>> inputs,
      Predicate<EAttribute> lends,
      int fillers) {
    Map<String, Double> found = new LinkedHashMap<>();
    Run run = new Run(inputs);
    for (OCLExpression<EClassifier> formula : formulas.getOrDefault(attribute, Set.of())) {
      if (!(Definitions.member(formula) instanceof EAttribute other)
          || other != attribute && lends.test(other)) {
        run.ofOrigin(formula).forEach((value, weight) -> add(found, value, weight));
      }
    }
    for (boolean before : new boolean[] {true, false}) {
      for (OCLExpression<EClassifier> part :
          (before ? prefixes : suffixes).getOrDefault(attribute, Set.of())) {
        List<Map.Entry<Object, Double>> all = List.copyOf(run.ofOrigin(part).entrySet());
        for (int i = 0; !all.isEmpty() && i < Math.max(fillers, all.size()); i++) {
          Map.Entry<Object, Double> entry = all.get(i % all.size());
          String filler = "v" + (1 + i / all.size());
          add(found, before ? entry.getKey() + filler : filler + entry.getKey(), entry.getValue());
        }
      }
    }
    return found;
  }

  private static void add(Map<String, Double> found, Object value, double weight) {
    if (value instanceof String text && text.length() <= TextPattern.LONGEST) {
      found.merge(text, weight, Double::sum);
    }
  }

  /** The formulas of one attribute, on one choice of inputs. */
  private final class Run {
    private final Function<EAttribute, Map<Object, Double>> inputs;
    private final Map<OCLExpression<EClassifier>, Integer> open = new HashMap<>();
    private int calls;

    Run(Function<EAttribute, Map<Object, Double>> inputs) {
      this.inputs = inputs;
    }

    private Map<Object, Double> of(OCLExpression<EClassifier> node) {
      Map<Object, Double> all = new LinkedHashMap<>();
      origins
          .of(node)
          .forEach(each -> ofOrigin(each).forEach((v, w) -> all.merge(v, w, Double::sum)));
      return all;
    }

    Map<Object, Double> ofOrigin(OCLExpression<EClassifier> node) {
      if (Definitions.member(node) instanceof EAttribute attribute) {
        return inputs.apply(attribute);
      } else if (node instanceof OperationCallExp call) {
        Map<Object, Double> results =
            open.merge(call, 1, Integer::sum) > MAX_RECURSION || ++calls > MAX_CALLS
                ? Map.of()
                : results(call);
        open.merge(call, -1, Integer::sum);
        return results;
      } else if (node instanceof StringLiteralExp<?> literal) {
        return Map.of(literal.getStringSymbol(), 1.0);
      } else if (node instanceof IntegerLiteralExp<EClassifier> literal
          && literal.getLongSymbol() != null) {
        return Map.of(OclNumbers.literal(literal), 1.0);
      } else if (node instanceof RealLiteralExp<EClassifier> literal) {
        return Map.of(OclNumbers.literal(literal), 1.0);
      } else if (node instanceof BooleanLiteralExp<?> literal) {
        return Map.of(literal.getBooleanSymbol(), 1.0);
      }
      return node instanceof EnumLiteralExp<?, ?> literal
          ? Map.of(literal.getReferredEnumLiteral(), 1.0)
          : Map.of();
    }

    private Map<Object, Double> results(OperationCallExp call) {
      Map<Object, Double> results = new LinkedHashMap<>();
      if (ValueOrigins.isCount(call)) {
        IntStream.rangeClosed(0, MAX_COUNT).forEach(n -> results.put(n, 1.0 / (MAX_COUNT + 1)));
        return results;
      }
      List<List<Map.Entry<Object, Double>>> operands =
          Connectives.operands(call).stream().map(operand -> likeliestFirst(of(operand))).toList();
      for (List<Map.Entry<Object, Double>> row : rows(operands)) {
        Object result =
            ++calls > MAX_CALLS
                ? null
                : operations.apply(call, row.stream().map(Map.Entry::getKey).toList());
        if (!OclValues.isUndefined(result)
            && !(result instanceof String text && text.length() > TextPattern.LONGEST)) {
          results.merge(
              result,
              row.stream().mapToDouble(Map.Entry::getValue).reduce(1, (a, b) -> a * b),
              Double::sum);
        }
      }
      return results;
    }
  }

  private static List<Map.Entry<Object, Double>> likeliestFirst(Map<Object, Double> values) {
    return values.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(MAX_VALUES)
        .toList();
  }

  /** All combinations of the first few, and then enough for each value to stand in one. */
  private static <T> Set<List<T>> rows(List<List<T>> columns) {
    Set<List<T>> rows = new LinkedHashSet<>();
    if (columns.stream().anyMatch(List::isEmpty)) {
      return rows;
    }
    long varied = columns.stream().filter(column -> column.size() > 1).count();
    int most = columns.stream().mapToInt(List::size).max().orElseThrow();
    int side = 1;
    while (side < most && gridSize(columns, side + 1) <= GRID && varied > 1) {
      side++;
    }
    for (int cell = 0; cell < gridSize(columns, side); cell++) {
      List<T> row = new ArrayList<>();
      int rest = cell;
      for (List<T> column : columns) {
        row.add(column.get(rest % Math.min(side, column.size())));
        rest /= Math.min(side, column.size());
      }
      rows.add(row);
    }
    IntStream.range(0, most)
        .forEach(i -> rows.add(columns.stream().map(all -> all.get(i % all.size())).toList()));
    return rows;
  }

  private static <T> int gridSize(List<List<T>> columns, int side) {
    return columns.stream().mapToInt(all -> Math.min(side, all.size())).reduce(1, (a, b) -> a * b);
  }
}
