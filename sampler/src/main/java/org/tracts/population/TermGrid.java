package org.tracts.population;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.tracts.collect.Lists;
import org.tracts.input.BadInputException;
import org.tracts.input.Limit;
import org.tracts.input.Position;
import org.tracts.tract.Term;
import org.tracts.tract.TermValue;
import org.tracts.tract.TestCode;
import org.tracts.tract.Tract;

/** The combinations of a tract's term values. */
public final class TermGrid {
  /** The id of the stratum that stands for all those which the solver may have missed. */
  public static final String UNLISTED = "unlisted";

  private static final Comparator<List<TermValue>> ORDER =
      (one, other) ->
          Arrays.compare(
              one.toArray(TermValue[]::new),
              other.toArray(TermValue[]::new),
              TermValue.ORDER.thenComparing(TermValue::toString));

  private final Tract tract;
  private final List<Set<TermValue>> defined = new ArrayList<>();
  private final Set<Term> maybeUndefined = new HashSet<>();
  private final Set<List<TermValue>> found = new HashSet<>();

  public TermGrid(Tract tract) {
    this.tract = tract;
    for (Term term : tract.terms()) {
      Set<TermValue> values = new LinkedHashSet<>(term.values());
      term.probabilities().keySet().stream()
          .filter(value -> !value.equals(TermValue.UNDEFINED))
          .sorted(TermValue.ORDER)
          .forEach(values::add);
      defined.add(values);
    }
    checkSize(defined);
  }

  public static String id(List<TermValue> stratum) {
    return stratum.isEmpty()
        ? "all"
        : stratum.stream().map(TermValue::toString).collect(Collectors.joining(","));
  }

  /** Adds a combination that has a model, and so its values. */
  public void add(List<TermValue> stratum) {
    found.add(stratum);
    for (int i = 0; i < stratum.size(); i++) {
      if (!stratum.get(i).equals(TermValue.UNDEFINED)) {
        defined.get(i).add(stratum.get(i));
      }
    }
  }

  public void allowUndefined(Term term) {
    maybeUndefined.add(term);
  }

  /** For each term, every value that a stratum may have. */
  public List<List<TermValue>> values() {
    return defined.stream()
        .map(values -> Stream.concat(values.stream(), Stream.of(TermValue.UNDEFINED)).toList())
        .toList();
  }

  /**
   * Every combination of defined values, and those with an undefined one that may occur, in order.
   */
  public List<List<TermValue>> strata() {
    List<List<TermValue>> all = values();
    List<Collection<TermValue>> axes = new ArrayList<>();
    tract
        .terms()
        .forEach(
            term ->
                axes.add(
                    maybeUndefined.contains(term)
                        ? all.get(axes.size())
                        : defined.get(axes.size())));
    return Stream.concat(product(axes).stream(), found.stream()).distinct().sorted(ORDER).toList();
  }

  /** Every combination of the values of the terms in Java, which follow the others in a stratum. */
  public List<List<TermValue>> javaCombinations() {
    return product(Lists.map(tract.code().terms(), TestCode.JavaTerm::values));
  }

  private List<List<TermValue>> product(List<? extends Collection<TermValue>> axes) {
    checkSize(axes);
    List<List<TermValue>> product = List.of(List.of());
    for (Collection<TermValue> axis : axes) {
      product =
          product.stream()
              .flatMap(head -> axis.stream().map(value -> Lists.concat(head, List.of(value))))
              .toList();
    }
    return product;
  }

  private void checkSize(List<? extends Collection<TermValue>> axes) {
    if (axes.stream().mapToDouble(axis -> Math.max(1, axis.size())).reduce(1, (a, b) -> a * b)
        > Limit.STRATA.max()) {
      throw new BadInputException(
          Position.of(tract.file()),
          "these terms are " + Limit.STRATA.exceeded() + "; use fewer, or give them wider bins");
    }
  }

  /** The product of the values' probabilities. Those of a term in Java are all alike. */
  public BigFraction weight(List<TermValue> stratum) {
    return IntStream.range(0, tract.terms().size())
        .mapToObj(i -> tract.terms().get(i).probabilitiesOver(defined.get(i)).get(stratum.get(i)))
        .reduce(BigFraction.ONE, BigFraction::multiply);
  }

  public Map<String, JsonNode> labels(List<TermValue> stratum) {
    Map<String, JsonNode> labels = new LinkedHashMap<>();
    for (TermValue value : stratum) {
      JsonNode label = JsonNodeFactory.instance.textNode(value.toString());
      if (value instanceof TermValue.Truth truth) {
        label = JsonNodeFactory.instance.booleanNode(truth.holds());
      } else if (value instanceof TermValue.Bin bin && bin.min() == bin.max()) {
        label = JsonNodeFactory.instance.numberNode(bin.min());
      }
      labels.put(tract.termNames().get(labels.size()), label);
    }
    return Collections.unmodifiableMap(labels);
  }

  /** The labels of the stratum that stands for all those which the solver may have missed. */
  public Map<String, JsonNode> unknownLabels() {
    Map<String, JsonNode> labels = new LinkedHashMap<>();
    tract.termNames().forEach(term -> labels.put(term, JsonNodeFactory.instance.textNode("?")));
    return Collections.unmodifiableMap(labels);
  }
}
