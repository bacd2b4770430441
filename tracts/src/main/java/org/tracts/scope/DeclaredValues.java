package org.tracts.scope;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.tracts.input.Limit;
import org.tracts.input.Setting;
import org.tracts.input.Spelling;
import org.tracts.model.Features;
import org.tracts.ocl.Values;

/**
 * Reads one entry of {@code scope.values}: a list, a range, a map from value to share, or {@code
 * {any: N}}.
 */
final class DeclaredValues {
  static final String ANY = "any";
  private static final Pattern SPAN =
      Pattern.compile("([+-]?\\d{1,18})\\s*\\.\\.\\s*([+-]?\\d{1,18})");

  private DeclaredValues() {}

  static Domain read(Setting setting, EClass owner, EAttribute attribute) {
    EDataType type = Features.dataType(owner, attribute);
    Map<Object, Double> shares = new LinkedHashMap<>();
    if (setting instanceof Setting.Mapping mapping) {
      if (mapping.entries().keySet().equals(Set.of(ANY))) {
        return any(mapping.entries().get(ANY).value(), type).asInterchangeable();
      }
      for (Setting.Entry entry : mapping.entries().values()) {
        BigDecimal share = entry.value().number();
        if (share.signum() < 0) {
          throw entry.value().error("a share cannot be negative");
        }
        put(shares, value(entry.key(), attribute, type), share.doubleValue(), entry.key());
      }
    } else if (setting instanceof Setting.Scalar && SPAN.matcher(setting.string()).matches()) {
      return span(setting, type);
    } else {
      for (Setting item : setting.list()) {
        if (!item.isNull() && Literals.isNumeric(type) && SPAN.matcher(item.string()).matches()) {
          Domain span = span(item, type);
          Limit.DRAWS.check(span.size(), item.position());
          IntStream.range(0, span.size()).forEach(i -> put(shares, span.value(i), 1, item));
        } else {
          put(shares, value(item, attribute, type), 1, item);
        }
      }
    }
    Domain domain = Domain.of(type, shares, 0);
    if (domain.size() == 0) {
      throw setting.error("give at least one value with a share above 0");
    }
    return domain;
  }

  /** Numbers count from 1, since an ID of 0 is not set. */
  private static Domain any(Setting count, EDataType type) {
    if (type instanceof EEnum || Literals.javaClass(type) == Boolean.class) {
      throw count.error(
          "the values of " + type.getName() + " are not interchangeable; list those that you want");
    }
    if (count.isNull() || !count.string().matches("[1-9]\\d{0,17}")) {
      throw count.error("'any' takes the number of values, at least 1, as in {any: 3}");
    }
    Limit.INTERCHANGEABLE.check(Long.parseLong(count.string()), count.position());
    Map<Object, Double> shares = new LinkedHashMap<>();
    int size = Integer.parseInt(count.string());
    for (int i = 1; i <= size; i++) {
      Stream.of(
              (Literals.isNumeric(type) ? "" : "v") + i,
              LocalDate.of(2019, 12, 31).plusDays(i).toString())
          .flatMap(text -> Literals.parse(type, text).stream())
          .findFirst()
          .ifPresent(value -> shares.put(value, 1.0));
    }
    if (shares.size() < size) {
      throw count.error(
          "cannot make up " + size + " values of type " + type.getName() + "; list them");
    }
    return Literals.isNumeric(type) ? Domain.span(type, 1, size) : Domain.of(type, shares, size);
  }

  private static void put(Map<Object, Double> shares, Object value, double share, Setting where) {
    if (shares.put(value, share) != null) {
      throw where.error(
          Values.show(value) + " is listed twice; to make it likelier, give a map of value: share");
    }
  }

  private static Domain span(Setting setting, EDataType type) {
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
    for (long end : new long[] {first, last}) {
      if (Literals.parse(type, String.valueOf(end)).isEmpty()) {
        throw setting.error(end + " is not a value of type " + type.getName());
      }
    }
    return Domain.span(type, first, (int) (last - first + 1));
  }

  private static Object value(Setting item, EAttribute attribute, EDataType type) {
    if (item.isNull()) {
      if (attribute.isMany() || attribute.getDefaultValue() != null) {
        throw item.error(
            Features.name(attribute) + " cannot be null; write \"null\" for that word");
      }
      return null;
    }
    String text = item.string();
    if (attribute.isID() && text.startsWith("/")) {
      throw item.error("EMF takes an ID that starts with '/' for a path, and cannot validate it");
    }
    List<String> known =
        type instanceof EEnum kind
            ? kind.getELiterals().stream().map(EEnumLiteral::getName).toList()
            : List.of();
    return Literals.parse(type, text)
        .orElseThrow(
            () ->
                item.error(
                    Literals.fitsXml(text)
                        ? "'"
                            + text
                            + "' is not a value of type "
                            + type.getName()
                            + Spelling.hint(text, known)
                        : "this value holds a control character, which XML cannot store"));
  }
}
