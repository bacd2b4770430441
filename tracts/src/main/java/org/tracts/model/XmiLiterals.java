package org.tracts.model;

import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.impl.EPackageImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.util.ExtendedMetaData;
import org.eclipse.emf.ecore.xml.type.XMLTypePackage;
import org.eclipse.emf.ecore.xml.type.util.XMLTypeUtil;

/** Attribute values as text. What EMF would read as some other value is refused. */
public final class XmiLiterals {
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{1,9})-(\\d\\d?)-(\\d\\d?)(?:T(\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d+))?)?)?"
              + "(Z|GMT|UTC|(?:GMT)?[+-]\\d\\d(?::?\\d\\d)?)?");
  private static final TimeZone UTC = TimeZone.getTimeZone(ZoneOffset.UTC);

  private XmiLiterals() {}

  public static String write(EDataType type, Object value) {
    if (value == null || value instanceof String && isHeldAsText(type)) {
      return (String) value;
    }
    if (value instanceof Date date && type.getInstanceClass() == Date.class) {
      // EMF's format and calendar, without the machine's time zone.
      SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);
      format.setTimeZone(UTC);
      return format.format(date);
    }
    if (isEmfs(type)) {
      return EcoreUtil.convertToString(type, value);
    }
    if (!SchemaTypes.isDerived(type)) {
      return text(value);
    }
    EDataType root = root(type);
    if (root != type) {
      return write(root, value);
    }
    Optional<EDataType> item = SchemaTypes.item(type);
    if (item.isPresent() && value instanceof List<?> items) {
      return items.stream().map(each -> write(item.get(), each)).collect(Collectors.joining(" "));
    }
    return SchemaTypes.members(type).stream()
        .filter(member -> member.isInstance(value))
        .findFirst()
        .map(member -> write(member, value))
        .orElseGet(() -> text(value));
  }

  static String text(Object value) {
    return value instanceof Character letter
        ? String.valueOf((int) letter)
        : JavaValues.write(value);
  }

  /** Throws a {@link RuntimeException} if the text is no value of the type. */
  public static Object read(EDataType type, String text) {
    if ("*".equals(text) && "UnlimitedNatural".equals(type.getName()) && type.isInstance(-1)) {
      return -1;
    }
    Object value = text == null ? null : meaning(type, text);
    return isHeldAsText(type) && value != null && !(value instanceof String) ? text.strip() : value;
  }

  /** A type whose Java class is not at hand is text, also where its base type is not. */
  static boolean isHeldAsText(EDataType type) {
    return type.getInstanceClass() == String.class;
  }

  /** The value that the text stands for, by the type's base. */
  static Object meaning(EDataType type, String text) {
    if (isEmfs(type)) {
      return plain(type, text);
    }
    // EMF finds the constructors of these by reflection, for each value.
    if (!SchemaTypes.isDerived(type)) {
      Class<?> held = type.getInstanceClass();
      if (held == String.class) {
        return text;
      }
      if (held == Integer.class || held == int.class) {
        return Integer.valueOf(text);
      }
      if ((held == Boolean.class || held == boolean.class)
          && (text.equals("true") || text.equals("false"))) {
        return Boolean.valueOf(text);
      }
    }
    EDataType root = type;
    for (EDataType level : SchemaTypes.lineage(type)) {
      if (isEmfs(level) || level.getInstanceClass() == Date.class) {
        return plain(level, text);
      }
      int space = ExtendedMetaData.INSTANCE.getWhiteSpaceFacet(level);
      if (space >= ExtendedMetaData.REPLACE_WHITE_SPACE) {
        text = XMLTypeUtil.normalize(text, space == ExtendedMetaData.COLLAPSE_WHITE_SPACE);
      }
      root = level;
    }
    return ofRoot(root, text);
  }

  private static Object ofRoot(EDataType type, String text) {
    Optional<EDataType> item = SchemaTypes.item(type);
    if (item.isPresent()) {
      return Stream.of(text.split("\\s+"))
          .filter(word -> !word.isEmpty())
          .map(word -> read(item.get(), word))
          .collect(Collectors.toCollection(ArrayList::new));
    }
    RuntimeException refusal = null;
    for (EDataType member : SchemaTypes.members(type)) {
      try {
        return read(member, text);
      } catch (RuntimeException e) {
        refusal = e;
      }
    }
    if (refusal != null) {
      throw refusal;
    }
    return JavaValues.reader(type.getInstanceClass()).orElse(same -> plain(type, same)).apply(text);
  }

  /** Whether EMF, or code that it generated, knows the type's text. */
  private static boolean isEmfs(EDataType type) {
    return type instanceof EEnum || type.getEPackage().getClass() != EPackageImpl.class;
  }

  private static EDataType root(EDataType type) {
    List<EDataType> lineage = SchemaTypes.lineage(type);
    return lineage.get(lineage.size() - 1);
  }

  private static Object plain(EDataType type, String text) {
    if (type.getInstanceClass() == Date.class) {
      return date(text.strip());
    }
    Object value = EcoreUtil.createFromString(type, text);
    boolean misread = false;
    if (value instanceof Boolean) {
      misread = !text.equalsIgnoreCase(value.toString()) && !isSchemaType(type);
    } else if (value instanceof Character letter) {
      misread = text.length() > 1 && Integer.parseInt(text) != letter;
    } else if (value instanceof Double || value instanceof Float) {
      misread = Double.isInfinite(((Number) value).doubleValue()) && !text.contains("I");
    }
    if (misread) {
      throw new IllegalArgumentException(text);
    }
    return value;
  }

  private static boolean isSchemaType(EDataType type) {
    return type.getEPackage() == XMLTypePackage.eINSTANCE
        || ExtendedMetaData.INSTANCE.getBaseType(type) != null
        || !ExtendedMetaData.INSTANCE.getMemberTypes(type).isEmpty();
  }

  /** As in EMF, a time without a zone is local, and a date holds no more than milliseconds. */
  private static Date date(String text) {
    Matcher parts = DATE.matcher(text);
    if (!parts.matches()) {
      throw new DateTimeException(text);
    }
    // Only a calendar without summer time has every valid time.
    calendar(parts, UTC, false).getTime();
    String zone = parts.group(8);
    return calendar(parts, zone == null ? TimeZone.getDefault() : zone(zone), true).getTime();
  }

  private static TimeZone zone(String text) {
    String offset = text.replaceFirst("Z|GMT|UTC", "");
    return offset.isEmpty() ? UTC : TimeZone.getTimeZone(ZoneOffset.of(offset));
  }

  private static Calendar calendar(Matcher parts, TimeZone zone, boolean lenient) {
    Calendar calendar = new GregorianCalendar(zone, Locale.ROOT);
    calendar.setLenient(lenient);
    calendar.clear();
    calendar.set(
        number(parts, 1),
        number(parts, 2) - 1,
        number(parts, 3),
        number(parts, 4),
        number(parts, 5),
        number(parts, 6));
    if (parts.group(7) != null) {
      calendar.set(Calendar.MILLISECOND, Integer.parseInt((parts.group(7) + "00").substring(0, 3)));
    }
    return calendar;
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
