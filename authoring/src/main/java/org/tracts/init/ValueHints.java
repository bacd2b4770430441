package org.tracts.init;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.tracts.atl.ast.Expr;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.model.Model;
import org.tracts.scope.Examples;
import org.tracts.scope.Literals;
import org.tracts.scope.SearchBounds;

/** Proposes the values of the attributes that the module compares, searches or converts. */
final class ValueHints {
  private static final Set<String> EQUATING =
      Set.of("=", "<>", "includes", "excludes", "equals", "equalsIgnoreCase", "get", "count");
  private static final Set<String> ORDERING =
      Set.of("<", "<=", ">", ">=", "startsWith", "endsWith");
  private static final Set<String> SEARCHING =
      Set.of("indexOf", "lastIndexOf", "contains", "split");
  private static final int OTHER_VALUES = 3;

  private final ModuleQueries queries;
  private final ValueFlow flow;
  private final Set<EStructuralFeature> candidates;
  private final Map<Expr, List<EStructuralFeature>> features = new IdentityHashMap<>();
  private final Map<EAttribute, Set<String>> literals = new LinkedHashMap<>();

  /** The texts that are compared with another attribute, and those that are read as numbers. */
  private final Set<EAttribute> joined = new LinkedHashSet<>();

  private final Set<EAttribute> numerals = new LinkedHashSet<>();

  ValueHints(ModuleQueries queries, ReadClasses classes) {
    this.queries = queries;
    this.candidates = classes.features();
    this.flow = new ValueFlow(queries);
    for (Expr expression : queries.expressions()) {
      if (expression instanceof Expr.Call call) {
        read(call, call.operation().text());
      }
    }
  }

  private void read(Expr.Call call, String operation) {
    if (operation.equals("toInteger") || operation.equals("toReal")) {
      numerals.addAll(Lists.filter(attributes(call.source(), false), ValueHints::isText));
    }
    if (call.arguments().size() != 1) {
      return;
    }
    Expr left = call.source();
    Expr right = call.arguments().get(0);
    if (EQUATING.contains(operation) || ORDERING.contains(operation)) {
      compare(left, right);
      compare(right, left);
    }
    if (EQUATING.contains(operation)) {
      List<EAttribute> these = Lists.filter(attributes(left, true), ValueHints::isText);
      List<EAttribute> those = Lists.filter(attributes(right, true), ValueHints::isText);
      if (!these.isEmpty() && !those.isEmpty() && Lists.union(these, those).size() > 1) {
        joined.addAll(Lists.union(these, those));
      }
    } else if (SEARCHING.contains(operation)) {
      // The argument of split is a regular expression, mostly one escaped character.
      addPieces(
          attributes(left, true),
          Lists.map(
              texts(right),
              text -> operation.equals("split") ? text.replaceAll("\\\\(\\W)", "$1") : text));
    }
  }

  private void compare(Expr read, Expr other) {
    List<EAttribute> whole = attributes(read, false);
    add(whole, flow.origins(other, false).stream().flatMap(ValueHints::literals).toList());
    addPieces(Lists.filter(attributes(read, true), each -> !whole.contains(each)), texts(other));
    if (read instanceof Expr.Call size
        && size.operation().text().equals("size")
        && ModuleQueries.number(other).isPresent()) {
      add(
          Lists.filter(attributes(size.source(), false), each -> isText(each) && !each.isMany()),
          List.of(""));
    }
  }

  /** What is looked for in a text gets one of the other values on each side. */
  private void addPieces(List<EAttribute> attributes, List<String> pieces) {
    add(
        Lists.filter(attributes, ValueHints::isText),
        pieces.stream()
            .filter(piece -> !piece.isEmpty())
            .map(piece -> "v1" + piece + "v2")
            .toList());
  }

  private void add(List<EAttribute> attributes, List<String> texts) {
    for (EAttribute attribute : attributes) {
      texts.stream()
          .filter(text -> Literals.parse(attribute.getEAttributeType(), text).isPresent())
          .forEach(
              text -> literals.computeIfAbsent(attribute, key -> new LinkedHashSet<>()).add(text));
    }
  }

  /** Enumerations and Booleans have all their values anyway. */
  private List<EAttribute> attributes(Expr expression, boolean cut) {
    return flow.origins(expression, cut).stream()
        .flatMap(origin -> features.computeIfAbsent(origin, queries::features).stream())
        .filter(feature -> feature instanceof EAttribute && candidates.contains(feature))
        .map(EAttribute.class::cast)
        .filter(
            each ->
                isText(each)
                    || Number.class.isAssignableFrom(Literals.javaClass(each.getEAttributeType())))
        .distinct()
        .toList();
  }

  private static boolean isText(EAttribute attribute) {
    return Literals.javaClass(attribute.getEAttributeType()) == String.class;
  }

  private List<String> texts(Expr expression) {
    return flow.origins(expression, false).stream()
        .filter(Expr.StringLiteral.class::isInstance)
        .flatMap(ValueHints::literals)
        .toList();
  }

  /** A number comes with its neighbours. */
  private static Stream<String> literals(Expr expression) {
    if (expression instanceof Expr.StringLiteral literal) {
      return Stream.of(literal.value());
    }
    return ModuleQueries.number(expression).stream()
        .flatMap(
            number ->
                Stream.of(number.subtract(BigDecimal.ONE), number, number.add(BigDecimal.ONE)))
        .map(BigDecimal::toPlainString);
  }

  /**
   * For each attribute its literals, and those of the examples or else a few others, which are the
   * same for all so that two attributes are often equal. Null is a value.
   *
   * @param objects the most in a model
   */
  Map<EAttribute, List<String>> values(
      List<Model> examples, List<EStructuralFeature> ignored, int objects) {
    Set<EAttribute> learnt = new HashSet<>();
    examples.stream()
        .flatMap(model -> model.objects().stream())
        .forEach(
            object ->
                learnt.addAll(Lists.filter(object.eClass().getEAllAttributes(), object::eIsSet)));
    Set<EStructuralFeature> keys =
        queries.source().classes().stream()
            .flatMap(type -> type.getEReferences().stream())
            .flatMap(reference -> Features.keys(reference).stream())
            .collect(Collectors.toSet());
    // An invariant may want more different values than a few.
    boolean constrained = !queries.tract().source().all().isEmpty();
    Map<EAttribute, List<String>> values = new LinkedHashMap<>();
    for (EAttribute attribute : Lists.union(literals.keySet(), Lists.union(numerals, joined))) {
      boolean distinct = attribute.isID() || keys.contains(attribute);
      List<String> all = new ArrayList<>(literals.getOrDefault(attribute, Set.of()));
      if (learnt.contains(attribute)) {
        all.addAll(all.isEmpty() ? List.of() : List.of(Examples.VALUES));
      } else if (!all.isEmpty() || numerals.contains(attribute) || !distinct && !constrained) {
        all.addAll(others(attribute, distinct ? objects : OTHER_VALUES));
      }
      all = distinct(attribute, all);
      if (!all.isEmpty()) {
        boolean optional = !attribute.isRequired() || ignored.contains(attribute);
        if (optional && !attribute.isMany() && attribute.getDefaultValue() == null) {
          all.add(null);
        }
        all.add(SearchBounds.OTHERS);
        values.put(attribute, all);
      }
    }
    return values;
  }

  private List<String> others(EAttribute attribute, int count) {
    List<String> numbers = Lists.tabulate(count, String::valueOf);
    List<String> words = Lists.tabulate(count, i -> "v" + (i + 1));
    if (numerals.contains(attribute)) {
      return joined.contains(attribute) ? Lists.concat(numbers, words) : numbers;
    }
    return isText(attribute) ? words : numbers;
  }

  private static List<String> distinct(EAttribute attribute, List<String> texts) {
    Set<Object> seen = new HashSet<>();
    return new ArrayList<>(
        Lists.filter(
            texts,
            text ->
                text.equals(Examples.VALUES)
                    || !(attribute.isID() && text.startsWith("/"))
                        && Literals.parse(attribute.getEAttributeType(), text)
                            .filter(seen::add)
                            .isPresent()));
  }
}
