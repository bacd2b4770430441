package org.tracts.model;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.Duration;
import javax.xml.datatype.XMLGregorianCalendar;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EValidator.PatternMatcher;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xml.type.util.XMLTypeUtil;

/**
 * What XML Schema's facets ask of a data type's values, with those of its base types. EMF's own
 * check forgets an enumeration beside a pattern, throws on a range of dates, and compiles each
 * pattern again for each value. Threads may share this.
 */
public final class Facets {
  private static final ExtendedMetaData META = ExtendedMetaData.INSTANCE;

  /** One end of a range, as the metamodel writes it. */
  public record Bound(String text, boolean inclusive) {}

  private record Rule(String demand, Predicate<Object> holds) {}

  private final List<EDataType> lineage;
  private final Optional<Facets> item;
  private final List<Facets> members;
  private final List<Rule> rules = new ArrayList<>();

  public Facets(EDataType type) {
    lineage = SchemaTypes.lineage(type);
    item = SchemaTypes.item(root()).map(Facets::new);
    members = SchemaTypes.members(root()).stream().map(Facets::new).toList();
    for (EDataType level : lineage) {
      try {
        addRules(level);
      } catch (RuntimeException e) {
        rules.add(
            new Rule(
                "meet a facet of "
                    + level.getName()
                    + " that is malformed ("
                    + e.getMessage()
                    + ")",
                value -> false));
      }
    }
  }

  public EDataType type() {
    return lineage.get(0);
  }

  /** The base type that has none itself. */
  public EDataType root() {
    return lineage.get(lineage.size() - 1);
  }

  /** Whether it is, or comes from, a type of XML Schema. */
  public boolean isSchemaType() {
    return lineage.size() > 1
        || SchemaTypes.isBuiltIn(root())
        || item.isPresent()
        || !members.isEmpty()
        || !rules.isEmpty();
  }

  /** The type of a list's items. */
  public Optional<Facets> item() {
    return item;
  }

  /** The types of which this is a union. */
  public List<Facets> members() {
    return members;
  }

  public List<String> enumeration() {
    return nearest(META::getEnumerationFacet);
  }

  /** Those of the nearest type that has any. A value matches one, and also its base types'. */
  public List<String> patterns() {
    return nearest(META::getPatternFacet);
  }

  /** Whether the patterns are the metamodel's, and not those of a type such as NCName. */
  public boolean hasOwnPatterns() {
    return lineage.stream()
        .anyMatch(level -> !SchemaTypes.isBuiltIn(level) && !META.getPatternFacet(level).isEmpty());
  }

  public Optional<Bound> min() {
    return nearest(Facets::lower).stream().findFirst();
  }

  public Optional<Bound> max() {
    return nearest(Facets::upper).stream().findFirst();
  }

  public int minLength() {
    return IntStream.concat(numbers(META::getLengthFacet), numbers(META::getMinLengthFacet))
        .reduce(0, Math::max);
  }

  public int maxLength() {
    return Math.min(least(META::getLengthFacet), least(META::getMaxLengthFacet));
  }

  /** {@link Integer#MAX_VALUE} if there is no limit, as for the other upper limits. */
  public int totalDigits() {
    return least(META::getTotalDigitsFacet);
  }

  public int fractionDigits() {
    return least(META::getFractionDigitsFacet);
  }

  /** What the value fails to do, as in {@code be at least 1990}; empty if the type has it. */
  public Optional<String> unmetBy(Object held) {
    Object value;
    try {
      value =
          held instanceof String text && XmiLiterals.isHeldAsText(type())
              ? XmiLiterals.meaning(type(), text)
              : held;
    } catch (RuntimeException e) {
      return Optional.of("be of type " + root().getName());
    }
    for (Rule rule : rules) {
      if (!rule.holds().test(value)) {
        return Optional.of(rule.demand());
      }
    }
    if (item.isPresent() && value instanceof List<?> items) {
      return items.stream()
          .flatMap(each -> item.get().unmetBy(each).stream())
          .map(demand -> "have items that " + demand)
          .findFirst();
    }
    return members.isEmpty() || members.stream().anyMatch(member -> member.has(value))
        ? Optional.empty()
        : Optional.of(
            members.stream()
                .map(member -> member.type().getName())
                .collect(Collectors.joining(" or ", "be of type ", "")));
  }

  /** EMF reads a union's text as the first member that can parse it, whatever its facets say. */
  private boolean has(Object value) {
    try {
      String text = value instanceof String string ? string : XmiLiterals.text(value);
      return unmetBy(type().isInstance(value) ? value : XmiLiterals.read(type(), text)).isEmpty();
    } catch (RuntimeException e) {
      return false;
    }
  }

  private void addRules(EDataType level) {
    List<String> listed = META.getEnumerationFacet(level);
    if (!listed.isEmpty()) {
      Set<Object> keys =
          listed.stream()
              .map(text -> JavaValues.key(XmiLiterals.meaning(level, text)))
              .collect(Collectors.toSet());
      rule("be one of " + String.join(", ", listed), value -> keys.contains(JavaValues.key(value)));
    }
    List<String> patterns = META.getPatternFacet(level);
    if (!patterns.isEmpty()) {
      List<PatternMatcher> matchers =
          patterns.stream().map(XMLTypeUtil::createPatternMatcher).toList();
      rule(
          "match " + String.join(" or ", patterns),
          value -> matchers.stream().anyMatch(m -> m.matches(XmiLiterals.write(level, value))));
    }
    lower(level).forEach(end -> bound(level, end, end.inclusive() ? "at least" : "above", 1));
    upper(level).forEach(end -> bound(level, end, end.inclusive() ? "at most" : "below", -1));
    int exact = META.getLengthFacet(level);
    int least = META.getMinLengthFacet(level);
    int most = META.getMaxLengthFacet(level);
    int digits = META.getTotalDigitsFacet(level);
    int fraction = META.getFractionDigitsFacet(level);
    measure(exact, "have a length of %d", Facets::length, n -> n == exact);
    measure(least, "have a length of at least %d", Facets::length, n -> n >= least);
    measure(most, "have a length of at most %d", Facets::length, n -> n <= most);
    measure(
        digits,
        "have at most %d digits",
        value -> decimal(value).map(n -> n.precision() - Math.min(0, n.scale())).orElse(-1),
        n -> n <= digits);
    measure(
        fraction,
        "have at most %d digits after the point",
        value -> decimal(value).map(BigDecimal::scale).orElse(-1),
        n -> n <= fraction);
  }

  private void rule(String demand, Predicate<Object> holds) {
    rules.add(new Rule(demand, holds));
  }

  private void bound(EDataType level, Bound bound, String words, int side) {
    Object end = XmiLiterals.meaning(level, bound.text());
    rule(
        "be " + words + " " + bound.text(),
        value -> {
          int order = compare(value, end);
          return order == side || order == 0 && bound.inclusive();
        });
  }

  /** A facet that is not given, and the measure of a value that has none, are below zero. */
  private void measure(int facet, String demand, ToIntFunction<Object> measure, IntPredicate fits) {
    if (facet >= 0) {
      rule(
          demand.replace("%d", String.valueOf(facet)),
          value -> measure.applyAsInt(value) < 0 || fits.test(measure.applyAsInt(value)));
    }
  }

  /** -1, 0 or 1; or 2 for values in no order, such as a month and 30 days. */
  private static int compare(Object one, Object other) {
    if (one instanceof XMLGregorianCalendar first && other instanceof XMLGregorianCalendar second) {
      return first.compare(second);
    } else if (one instanceof Duration first && other instanceof Duration second) {
      return first.compare(second);
    } else if (one instanceof Number first && other instanceof Number second) {
      if (decimal(first).isPresent() && decimal(second).isPresent()) {
        return decimal(first).get().compareTo(decimal(second).get());
      }
      return Double.isNaN(first.doubleValue())
          ? DatatypeConstants.INDETERMINATE
          : Double.compare(first.doubleValue(), second.doubleValue());
    } else if (one instanceof java.util.Date first && other instanceof java.util.Date second) {
      return Integer.signum(first.compareTo(second));
    }
    return Integer.signum(one.toString().compareTo(other.toString()));
  }

  private static Optional<BigDecimal> decimal(Object value) {
    return value instanceof BigDecimal
            || value instanceof Number number && Double.isFinite(number.doubleValue())
        ? Optional.of(new BigDecimal(value.toString()).stripTrailingZeros())
        : Optional.empty();
  }

  private static int length(Object value) {
    if (value instanceof String text) {
      return text.codePointCount(0, text.length());
    } else if (value instanceof List<?> items) {
      return items.size();
    }
    return value instanceof byte[] bytes ? bytes.length : -1;
  }

  private static List<Bound> lower(EDataType level) {
    return bounds(META.getMinExclusiveFacet(level), META.getMinInclusiveFacet(level));
  }

  private static List<Bound> upper(EDataType level) {
    return bounds(META.getMaxExclusiveFacet(level), META.getMaxInclusiveFacet(level));
  }

  private static List<Bound> bounds(String exclusive, String inclusive) {
    return exclusive == null && inclusive == null
        ? List.of()
        : List.of(new Bound(Objects.requireNonNullElse(exclusive, inclusive), exclusive == null));
  }

  private <T> List<T> nearest(Function<EDataType, List<T>> facet) {
    return lineage.stream().map(facet).filter(all -> !all.isEmpty()).findFirst().orElse(List.of());
  }

  private IntStream numbers(ToIntFunction<EDataType> facet) {
    return lineage.stream().mapToInt(facet).filter(number -> number >= 0);
  }

  private int least(ToIntFunction<EDataType> facet) {
    return numbers(facet).reduce(Integer.MAX_VALUE, Math::min);
  }
}
