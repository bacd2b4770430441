package org.tracts.scope;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.tracts.input.Limit;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.model.Facets;
import org.tracts.model.Features;
import org.tracts.model.JavaValues;
import org.tracts.ocl.OclValues;

/**
 * Reads one entry of {@code scope.values}: a list, a range, a map from value to share, {@code {any:
 * N}} or {@code {pattern: REGEX}}.
 */
final class DeclaredValues {
  static final String ANY = "any";
  static final String PATTERN = "pattern";
  static final String UNSET = "(unset)";
  private static final Pattern SPAN =
      Pattern.compile("([+-]?\\d{1,18})\\s*\\.\\.\\s*([+-]?\\d{1,18})");

  /** A range of more is checked against a pattern or a list of values only that far. */
  private static final int CHECKED = 10_000;

  private final EAttribute attribute;
  private final EDataType type;
  private final Literals parser;
  private final Map<Object, Double> shares = new LinkedHashMap<>();
  private final Set<Object> listed = new HashSet<>();
  private Optional<TextPattern> pattern = Optional.empty();
  private double unset;
  private boolean learns;
  private boolean open;

  private DeclaredValues(EClass owner, EAttribute attribute) {
    this.attribute = attribute;
    this.type = Features.dataType(owner, attribute);
    this.parser = new Literals(type);
  }

  static Domain read(Setting setting, EClass owner, EAttribute attribute) {
    return new DeclaredValues(owner, attribute).read(setting);
  }

  private Domain read(Setting setting) {
    if (setting instanceof Setting.Mapping mapping && !isPattern(setting)) {
      if (mapping.entries().keySet().equals(Set.of(ANY))) {
        return any(mapping.entries().get(ANY).value()).asInterchangeable();
      }
      for (Setting.Entry entry : mapping.entries().values()) {
        if (isExamples(entry.key())) {
          throw entry.key().error(Examples.VALUES + " takes no share; put it in a list of values");
        }
        BigDecimal share = entry.value().number();
        if (share.signum() < 0) {
          throw entry.value().error("a share cannot be negative");
        }
        add(entry.key(), share.doubleValue());
      }
    } else if (isSpan(setting)) {
      return span(setting);
    } else {
      items(setting.list());
    }
    if (unset > 0) {
      shares.merge(attribute.getDefaultValue(), unset, Double::sum);
    }
    Domain domain = Domain.of(type, shares, 0);
    if (domain.size() == 0) {
      throw setting.error(
          learns
              ? "list a value beside "
                  + Examples.VALUES
                  + ", or leave this entry out: the examples' values are the default"
              : "give at least one value with a share above 0");
    }
    if (unset > 0) {
      double all = shares.values().stream().reduce(0.0, Double::sum);
      double blank = all * domain.share(domain.indexOf(attribute.getDefaultValue()));
      boolean alsoSet = listed.contains(JavaValues.key(attribute.getDefaultValue()));
      domain = domain.leavingUnset(attribute.getDefaultValue(), alsoSet ? unset / blank : 1);
    }
    domain = open ? domain.opened() : domain;
    return pattern.map(domain::matching).orElse(learns ? domain.learning() : domain);
  }

  private void items(List<Setting> items) {
    for (Setting item : items) {
      if (isPattern(item)) {
        if (items.stream().anyMatch(other -> other != item && !other.isNull() && !isUnset(other))) {
          throw item.error("only null and " + UNSET + " may stand beside a pattern; use | in it");
        }
        pattern(item.mapping().entries().get(PATTERN).value());
      } else if (isExamples(item)) {
        learns = true;
      } else if (item instanceof Setting.Scalar scalar
          && SearchBounds.OTHERS.equals(scalar.text())) {
        open = true;
      } else if (Literals.isNumeric(type) && isSpan(item)) {
        Domain span = span(item);
        Limit.DRAWS.check(span.size(), item.position());
        IntStream.range(0, span.size()).forEach(i -> put(span.value(i), 1, item));
      } else {
        add(item, 1);
      }
    }
  }

  /** With a number it gives the share of the word. */
  private static boolean isPattern(Setting setting) {
    return setting instanceof Setting.Mapping mapping
        && mapping.entries().keySet().equals(Set.of(PATTERN))
        && !(mapping.entries().get(PATTERN).value() instanceof Setting.Scalar share
            && !share.isNull()
            && share.text().matches("1|[01]?\\.\\d+"));
  }

  private static boolean isSpan(Setting setting) {
    return setting instanceof Setting.Scalar
        && !setting.isNull()
        && SPAN.matcher(setting.string()).matches();
  }

  private static boolean isExamples(Setting item) {
    return item instanceof Setting.Scalar scalar && Examples.VALUES.equals(scalar.text());
  }

  private static boolean isUnset(Setting item) {
    return item instanceof Setting.Scalar scalar && UNSET.equals(scalar.text());
  }

  /** One text stands for all that match, until the scope knows how many it needs. */
  private void pattern(Setting setting) {
    if (!(setting instanceof Setting.Scalar) || setting.isNull()) {
      throw setting.error("put the pattern in single quotes, as in {pattern: '[A-Z]{2}'}");
    }
    String subject = "the pattern of " + Features.name(attribute) + ", " + setting.string() + ", ";
    try {
      pattern = Optional.of(new TextPattern(setting.string(), PlainRegex.Dialect.JAVA));
    } catch (PatternSyntaxException e) {
      throw setting.error(subject + "is no regular expression: " + e.getDescription());
    } catch (RuntimeException | StackOverflowError e) {
      throw setting.error(subject + "uses syntax from which no text can be made; simplify it");
    }
    Object value =
        DataTypeSamples.matching(pattern.get(), parser, 0).fresh().stream()
            .filter(text -> !attribute.isID() || !text.startsWith("/"))
            .flatMap(text -> parser.parse(text).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    setting.error(
                        subject
                            + "gave no text of up to "
                            + TextPattern.LONGEST
                            + " characters that matches and is a value of type "
                            + type.getName()));
    put(value, 1, setting);
  }

  /** Numbers count from 1, since an ID of 0 is not set. */
  private Domain any(Setting count) {
    if (type instanceof EEnum || Literals.javaClass(type) == Boolean.class) {
      throw count.error(
          "the values of " + type.getName() + " are not interchangeable; list those that you want");
    }
    if (count.isNull() || !count.string().matches("[1-9]\\d{0,17}")) {
      throw count.error("'any' takes the number of values, at least 1, as in {any: 3}");
    }
    Limit.INTERCHANGEABLE.check(Long.parseLong(count.string()), count.position());
    int size = Integer.parseInt(count.string());
    for (int i = 1; i <= size; i++) {
      Stream.of((Literals.isNumeric(type) ? "" : "v") + i, JavaSamples.day(i))
          .flatMap(text -> parser.parse(text).stream())
          .findFirst()
          .ifPresent(value -> shares.put(value, 1.0));
    }
    if (shares.size() == size && Literals.isNumeric(type)) {
      return Domain.span(type, 1, size);
    }
    if (shares.size() < size) {
      shares.clear();
      DataTypeSamples others = DataTypeSamples.of(parser, size);
      Stream.of(others.common(), others.fresh(), others.edges())
          .flatMap(List::stream)
          .flatMap(text -> parser.parse(text).stream())
          .distinct()
          .limit(size)
          .forEach(value -> shares.put(value, 1.0));
    }
    // Symmetry tells values by their toString, which is not the content of an array.
    if (shares.size() < size || Literals.javaClass(type).isArray()) {
      throw count.error(
          "cannot make up " + size + " values of type " + type.getName() + "; list them");
    }
    return Domain.of(type, shares, size);
  }

  private void put(Object value, double share, Setting where) {
    if (!listed.add(JavaValues.key(value))) {
      throw where.error(
          (value == null || value instanceof String ? OclValues.show(value) : Literals.text(value))
              + " is listed twice; to make it likelier, give a map of value: share");
    }
    shares.put(value, share);
  }

  private Domain span(Setting setting) {
    Matcher span = SPAN.matcher(setting.string());
    if (!span.matches() || !Literals.isNumeric(type)) {
      throw setting.error("a range needs a numeric attribute, and this one is " + type.getName());
    }
    long first = Long.parseLong(span.group(1));
    long last = Long.parseLong(span.group(2));
    if (first > last) {
      throw setting.error("the range is empty; the smaller number comes first");
    }
    Limit.VALUES.check(last - first + 1, setting.position());
    Facets facets = parser.facets();
    boolean gaps = facets.hasOwnPatterns() || !facets.enumeration().isEmpty();
    LongStream.concat(
            LongStream.of(first, last), LongStream.range(first, last).limit(gaps ? CHECKED : 0))
        .mapToObj(String::valueOf)
        .filter(text -> !parser.accepts(text))
        .findFirst()
        .ifPresent(
            text -> {
              throw setting.error(text + refusal(text));
            });
    return Domain.span(type, first, (int) (last - first + 1));
  }

  /**
   * Null is {@code xsi:nil} beside a default, or beside {@code (unset)}. Else, and where the
   * attribute cannot hold null, it leaves the attribute unset.
   */
  private void add(Setting item, double share) {
    boolean unsettable = attribute.isUnsettable() && !attribute.isMany() && !attribute.isRequired();
    boolean nullable = Absence.mayBeNull(attribute);
    boolean hasDefault = attribute.getDefaultValue() != null;
    if (isUnset(item) && attribute.isUnsettable()) {
      if (!unsettable) {
        throw item.error(
            Features.name(attribute) + " is mandatory or a list, so it cannot be unset");
      }
      unset += share;
    } else if (!item.isNull()) {
      put(value(item), share, item);
    } else if (unsettable && hasDefault && !nullable) {
      unset += share;
    } else if (attribute.isMany() || hasDefault && !nullable) {
      throw item.error(Features.name(attribute) + " cannot be null; write \"null\" for that word");
    } else {
      put(null, share, item);
    }
  }

  private Object value(Setting item) {
    String text = item.string();
    if (attribute.isID() && text.startsWith("/")) {
      throw item.error("EMF takes an ID that starts with '/' for a path, and cannot validate it");
    }
    return parser
        .parse(text)
        .orElseThrow(
            () ->
                item.error(
                    Literals.fitsXml(text)
                        ? "'" + text + "'" + refusal(text)
                        : "this value holds a control character, which XML cannot store"));
  }

  private String refusal(String text) {
    List<String> known =
        type instanceof EEnum kind
            ? kind.getELiterals().stream().map(EEnumLiteral::getName).toList()
            : List.of();
    return " is not a value of type "
        + type.getName()
        + parser.unmetBy(text).map(demand -> ", which must " + demand).orElse("")
        + Spelling.hint(text, known);
  }
}
