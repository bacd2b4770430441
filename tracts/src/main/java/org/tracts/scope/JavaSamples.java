package org.tracts.scope;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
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
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Texts for the JDK's value types. They are listed here, since the JDK's own lists change. */
final class JavaSamples {
  /** No name server resolves it, should a transformation follow a drawn link. */
  static final String SITE = "https://example.invalid/";

  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  private static final int FIRST_IDEOGRAPH = 0x4E00;

  private record Kind(IntFunction<String> fresh, List<String> edges) {}

  private static final Map<Class<?>, Kind> KINDS = new HashMap<>();

  static {
    add(Date.class, JavaSamples::day, "2000-02-29 1970-01-01 1999-12-31T23:59:59");
    add(LocalDate.class, JavaSamples::day, "2000-02-29 1970-01-01 0001-01-01 9999-12-31");
    add(java.sql.Date.class, JavaSamples::day, "2000-02-29 1970-01-01 1999-12-31");
    add(LocalTime.class, JavaSamples::time, "00:00 23:59:59.999999999");
    add(Time.class, JavaSamples::time, "00:00:00 23:59:59");
    add(OffsetTime.class, i -> time(i) + "Z", "00:00-12:00 23:59:59.999+14:00");
    add(LocalDateTime.class, i -> day(i) + "T12:00", "2000-02-29T00:00 1999-12-31T23:59:59.999");
    add(Instant.class, JavaSamples::noon, "1970-01-01T00:00:00Z 1999-12-31T23:59:59.999Z");
    for (Class<?> type :
        List.of(
            OffsetDateTime.class, ZonedDateTime.class, Calendar.class, GregorianCalendar.class)) {
      add(type, JavaSamples::noon, "1970-01-01T00:00Z 1999-12-31T23:59:59.999+14:00");
    }
    KINDS.put(
        Timestamp.class,
        new Kind(
            i -> day(i) + " 12:00:00.0",
            List.of("2000-02-29 00:00:00.0", "1999-12-31 23:59:59.999999999")));
    add(Duration.class, i -> "PT" + i + "M", "PT0S PT-1S PT0.000000001S PT25H");
    add(Period.class, i -> "P" + i + "D", "P0D P-1D P1Y2M3D");
    add(Year.class, i -> String.valueOf(2019 + i), "1900 2000 1");
    add(YearMonth.class, i -> YearMonth.of(2019, 12).plusMonths(i).toString(), "2000-02 1999-12");
    add(MonthDay.class, i -> "-" + day(i).substring(4), "--02-29 --12-31");
    add(ZoneOffset.class, each("Z +01:00 +02:00 -05:00 -08:00 +09:00"), "+05:45 -12:00 +14:00");
    for (Class<?> type : List.of(ZoneId.class, TimeZone.class)) {
      add(type, each("UTC Europe/Madrid America/New_York Asia/Tokyo"), "Asia/Kathmandu");
    }
    add(
        UUID.class,
        i -> UUID.nameUUIDFromBytes(("v" + i).getBytes(StandardCharsets.UTF_8)).toString(),
        new UUID(0, 0) + " " + new UUID(-1, -1));
    for (Class<?> type : List.of(URI.class, URL.class, org.eclipse.emf.common.util.URI.class)) {
      add(type, i -> SITE + "v" + i, SITE + "a%20b?c=d&e#f urn:example:a a/b");
    }
    add(File.class, i -> "v" + i, "a.txt .a");
    add(Path.class, i -> "v" + i, "a.txt .a");
    add(Pattern.class, i -> "v" + i, ".* [a-z]+ \\d{2}");
    add(Locale.class, each("en de fr es it pt nl sv pl ru ja zh ko ar hi"), "tr");
    add(Currency.class, each("EUR USD GBP CHF CAD AUD SEK NOK CNY INR BRL MXN"), "JPY KWD XXX");
    add(Class.class, each("java.lang.String java.lang.Integer java.util.List"), "int");
    KINDS.put(
        Character.class,
        new Kind(
            i ->
                Character.toString(
                    i <= LETTERS.length() ? LETTERS.charAt(i - 1) : FIRST_IDEOGRAPH + i),
            List.of("0", " ", "<", "é")));
  }

  private JavaSamples() {}

  static Optional<DataTypeSamples> of(Class<?> type, int count) {
    return Optional.ofNullable(KINDS.get(type))
        .map(
            kind ->
                new DataTypeSamples(
                    DataTypeSamples.numbered(count + 2, kind.fresh()), List.of(), kind.edges()));
  }

  private static void add(Class<?> type, IntFunction<String> fresh, String edges) {
    KINDS.put(type, new Kind(fresh, List.of(edges.split(" "))));
  }

  private static IntFunction<String> each(String words) {
    String[] all = words.split(" ");
    return i -> all[(i - 1) % all.length];
  }

  static String day(int number) {
    return LocalDate.of(2019, 12, 31).plusDays(number).toString();
  }

  private static String noon(int number) {
    return day(number) + "T12:00:00Z";
  }

  private static String time(int number) {
    return LocalTime.of(8, 0).plusSeconds(7L * number).format(DateTimeFormatter.ISO_LOCAL_TIME);
  }
}
