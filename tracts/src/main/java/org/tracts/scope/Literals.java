package org.tracts.scope;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.impl.EPackageImpl;
import org.eclipse.emf.ecore.util.Diagnostician;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xml.type.internal.DataValue;
import org.tracts.model.Facets;
import org.tracts.model.JavaValues;
import org.tracts.model.XmiLiterals;

/** Turns text into the values of one data type. */
public final class Literals {
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd['T'HH:mm[:ss[.SSS]][XXX][XX]]")
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  private final EDataType type;
  private final Facets facets;
  private final Map<String, Optional<Object>> parsed = new HashMap<>();

  Literals(EDataType type) {
    this(new Facets(type));
  }

  Literals(Facets facets) {
    this.type = facets.type();
    this.facets = facets;
  }

  Facets facets() {
    return facets;
  }

  /** The value, if the type has it and a model file gives it back unchanged. */
  public static Optional<Object> parse(EDataType type, String text) {
    return new Literals(type).parse(text);
  }

  /** The same, but it may also be NaN or an infinity, which no draw is. */
  public static Optional<Object> parseUnbounded(EDataType type, String text) {
    Literals literals = new Literals(type);
    return literals.parse(text).or(() -> literals.read(text).filter(literals::isSound));
  }

  Optional<Object> parse(String text) {
    return parsed.computeIfAbsent(text, this::check);
  }

  private Optional<Object> check(String text) {
    // 1.0 and 1 are one value in OCL, and so one value here, unless a pattern wants the zeros.
    return read(text).stream()
        .flatMap(
            value ->
                value instanceof BigDecimal number
                    ? Stream.of(new BigDecimal(number.stripTrailingZeros().toPlainString()), value)
                    : Stream.of(value))
        .filter(value -> !(value instanceof Number number) || Double.isFinite(number.doubleValue()))
        .filter(this::isSound)
        .findFirst();
  }

  boolean accepts(String text) {
    return parse(text).isPresent();
  }

  /** The facet that keeps the text from being a value, if one does. */
  Optional<String> unmetBy(String text) {
    return read(text).flatMap(facets::unmetBy);
  }

  private Optional<Object> read(String text) {
    Class<?> javaClass = javaClass(type);
    if (type instanceof EEnum kind) {
      return Optional.<Object>ofNullable(kind.getEEnumLiteral(text))
          .or(() -> Optional.ofNullable(kind.getEEnumLiteralByLiteral(text)));
    }
    if (!fitsXml(text) || javaClass == Boolean.class && !text.matches("(?i)true|false")) {
      return Optional.empty();
    }
    try {
      if (javaClass == Date.class) {
        return Optional.of(Date.from(Instant.from(DATE.parse(text))));
      } else if (javaClass == Character.class) {
        return text.length() == 1 ? Optional.of(text.charAt(0)) : Optional.empty();
      }
      return Optional.ofNullable(
          facets.root() == EcorePackage.Literals.EJAVA_OBJECT
              ? text
              : XmiLiterals.read(type, text));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  private boolean isSound(Object value) {
    try {
      String text = XmiLiterals.write(type, value);
      return type instanceof EEnum
          || type.isInstance(value)
              && JavaValues.key(value).equals(JavaValues.key(XmiLiterals.read(type, text)))
              && (value instanceof Date || Calendars.isOfKind(facets.root(), text))
              && facets.unmetBy(value).isEmpty()
              && (!isForEmf() || Diagnostician.INSTANCE.validate(type, value, null, null));
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** Generated code may check more than facets. */
  private boolean isForEmf() {
    return type.getEPackage() != EcorePackage.eINSTANCE
        && type.getEPackage().getClass() != EPackageImpl.class;
  }

  /** A text that {@link #parse} takes for this value, of whichever type. */
  static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value.getClass() == Date.class
        ? ((Date) value).toInstant().toString()
        : JavaValues.write(value);
  }

  static boolean fitsXml(String text) {
    return text.codePoints().allMatch(DataValue.XMLChar::isValid);
  }

  public static boolean isNumeric(EDataType type) {
    return Number.class.isAssignableFrom(javaClass(type));
  }

  public static boolean isReal(EDataType type) {
    return Set.of(Double.class, Float.class, BigDecimal.class, Number.class)
        .contains(javaClass(type));
  }

  public static Class<?> javaClass(EDataType type) {
    return type.getInstanceClass() == null
        ? Enumerator.class
        : EcoreUtil.wrapperClassFor(type.getInstanceClass());
  }
}
