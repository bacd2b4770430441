package org.tracts.model;

import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Path;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Currency;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.LocaleUtils;
import org.eclipse.emf.common.util.URI;

/** The text of the JDK's value types that EMF cannot read back, and how all values compare. */
public final class JavaValues {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private static final Map<Class<?>, Function<String, Object>> READERS =
      Map.ofEntries(
          Map.entry(Object.class, text -> text),
          Map.entry(CharSequence.class, text -> text),
          Map.entry(Comparable.class, text -> text),
          Map.entry(Serializable.class, text -> text),
          Map.entry(Number.class, BigDecimal::new),
          Map.entry(byte[].class, HEX::parseHex),
          Map.entry(LocalDate.class, LocalDate::parse),
          Map.entry(LocalTime.class, LocalTime::parse),
          Map.entry(LocalDateTime.class, LocalDateTime::parse),
          Map.entry(OffsetTime.class, OffsetTime::parse),
          Map.entry(OffsetDateTime.class, OffsetDateTime::parse),
          Map.entry(ZonedDateTime.class, ZonedDateTime::parse),
          Map.entry(Instant.class, Instant::parse),
          Map.entry(Duration.class, Duration::parse),
          Map.entry(Period.class, Period::parse),
          Map.entry(Year.class, text -> Year.of(Integer.parseInt(text))),
          Map.entry(YearMonth.class, YearMonth::parse),
          Map.entry(MonthDay.class, MonthDay::parse),
          Map.entry(ZoneId.class, ZoneId::of),
          Map.entry(ZoneOffset.class, ZoneOffset::of),
          Map.entry(TimeZone.class, text -> TimeZone.getTimeZone(ZoneId.of(text))),
          Map.entry(Calendar.class, JavaValues::calendar),
          Map.entry(GregorianCalendar.class, JavaValues::calendar),
          Map.entry(java.sql.Date.class, text -> java.sql.Date.valueOf(LocalDate.parse(text))),
          Map.entry(Time.class, text -> Time.valueOf(LocalTime.parse(text))),
          Map.entry(Timestamp.class, Timestamp::valueOf),
          Map.entry(UUID.class, UUID::fromString),
          Map.entry(Currency.class, Currency::getInstance),
          Map.entry(Locale.class, JavaValues::locale),
          Map.entry(Pattern.class, Pattern::compile),
          Map.entry(Path.class, Path::of),
          Map.entry(URI.class, URI::createURI),
          Map.entry(URL.class, JavaValues::url));

  /** Stands for a value whose own {@code equals} is identity, or asks the network. */
  public record Content(Class<?> type, String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private JavaValues() {}

  /** An object that equals another's key exactly if the two are the same value. */
  public static Object key(Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    } else if (value instanceof String || value instanceof Number) {
      return value;
    } else if (value instanceof List<?> items) {
      return items.stream().map(JavaValues::key).toList();
    }
    return comparable(value);
  }

  /** The value itself, unless its {@code equals} does not go by its content. */
  public static Object comparable(Object value) {
    return value instanceof byte[]
            || value instanceof Pattern
            || value instanceof URL
            || value instanceof StringBuffer
            || value instanceof StringBuilder
        ? new Content(value.getClass(), write(value))
        : value;
  }

  public static Optional<Function<String, Object>> reader(Class<?> type) {
    return Optional.ofNullable(type).map(READERS::get);
  }

  /** Its {@code toString}, as in EMF, unless that does not give the value. */
  public static String write(Object value) {
    if (value instanceof byte[] bytes) {
      return HEX.formatHex(bytes);
    } else if (value instanceof GregorianCalendar calendar) {
      return calendar.toZonedDateTime().toString();
    }
    return value instanceof TimeZone zone ? zone.getID() : value.toString();
  }

  private static Calendar calendar(String text) {
    return GregorianCalendar.from(ZonedDateTime.parse(text));
  }

  /** EMF takes all the text for the language, which loses the country that it wrote. */
  private static Locale locale(String text) {
    return text.matches("[a-z]{2,3}_([A-Z]{2}|\\d{3})(_\\w+)?")
        ? LocaleUtils.toLocale(text)
        : new Locale(text);
  }

  private static URL url(String text) {
    try {
      URL plain = new URL(text);
      return new URL(null, plain.toExternalForm(), new Unresolved(plain));
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** A URL looks its host up to be compared or hashed, unless its handler knows no address. */
  private static final class Unresolved extends URLStreamHandler {
    private final URL plain;

    Unresolved(URL plain) {
      this.plain = plain;
    }

    @Override
    protected InetAddress getHostAddress(URL url) {
      return null;
    }

    @Override
    protected int getDefaultPort() {
      return plain.getDefaultPort();
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
      return new URL(url.toExternalForm()).openConnection();
    }
  }
}
