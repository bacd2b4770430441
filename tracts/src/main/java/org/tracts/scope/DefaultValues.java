package org.tracts.scope;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.tracts.model.Features;

/**
 * Chooses the values of an attribute that the scope does not name. They come in groups, each with a
 * fixed share however many values it has, so that no group drowns another.
 */
final class DefaultValues {
  private static final double FRESH = 0.6;
  private static final double COMMON = 0.28;
  private static final double EDGES = 0.12;
  private static final double LITERALS = 0.6;
  private static final double NEIGHBOURS = 0.2;
  private static final double UNSET = 0.15;

  /** Every fresh value of an attribute that OCL reads is a case for the solver; others are free. */
  private static final int FRESH_IF_UNREAD = 1_000;

  private static final int LONGEST = 1_000;

  private record Key(
      EDataType type,
      boolean id,
      boolean optional,
      int fresh,
      List<Object> literals,
      List<Object> borrowed) {}

  private final Comparisons comparisons;
  private final int enough;
  private final Map<Key, Domain> domains = new HashMap<>();

  DefaultValues(Comparisons comparisons, int objects) {
    this.comparisons = comparisons;
    this.enough = Math.max(8, 2 * objects);
  }

  /** Attributes that are alike get the same instance, which makes their values cheap to compare. */
  Domain of(EClass owner, EAttribute attribute, boolean required, int length) {
    int fresh = Math.max(enough, 2 * length);
    return domains.computeIfAbsent(
        new Key(
            Features.dataType(owner, attribute),
            attribute.isID(),
            !required && !attribute.isMany() && attribute.getDefaultValue() == null,
            comparisons.isRead(attribute) ? fresh : Math.max(fresh, FRESH_IF_UNREAD),
            List.copyOf(comparisons.literals(attribute)),
            List.copyOf(comparisons.borrowed(attribute))),
        DefaultValues::build);
  }

  private static Domain build(Key key) {
    Pool pool = new Pool(key.type());
    Class<?> javaClass = Literals.javaClass(key.type());
    int fresh = 0;
    if (key.type() instanceof EEnum type) {
      pool.add(1, type.getELiterals().stream().map(EEnumLiteral::getName));
    } else if (javaClass == Boolean.class) {
      pool.add(1, Stream.of("false", "true"));
    } else if (Literals.isNumeric(key.type())) {
      fresh = numbers(key, pool);
    } else if (javaClass == Date.class
        || javaClass.getSimpleName().equals("XMLGregorianCalendar")) {
      Stream<String> days =
          IntStream.range(0, key.fresh())
              .mapToObj(i -> java.time.LocalDate.of(2020, 1, 1).plusDays(i).toString());
      fresh = pool.add(FRESH, days);
      pool.add(
          COMMON + EDGES,
          Stream.of("2000-02-29", "1970-01-01", "1999-12-31T23:59:59", "23:59:59", "2000"));
    } else {
      fresh = strings(key, pool);
    }
    pool.add(
        LITERALS,
        key.borrowed().stream()
            .map(
                value ->
                    value instanceof Date day ? day.toInstant().toString() : value.toString()));
    if (key.id()) {
      // An ID at its default counts as not set, and EMF takes one with a slash for a path.
      pool.shares
          .keySet()
          .removeIf(
              value ->
                  value.equals(key.type().getDefaultValue()) || value.toString().startsWith("/"));
    }
    if (key.optional()) {
      pool.shares.put(null, UNSET);
    }
    return Domain.of(key.type(), pool.shares, fresh);
  }

  private static int numbers(Key key, Pool pool) {
    boolean real = Literals.isReal(key.type());
    List<BigDecimal> literals =
        key.literals().stream()
            .filter(Number.class::isInstance)
            .map(n -> new BigDecimal(n.toString()))
            .toList();
    BigDecimal step = new BigDecimal(real ? "0.5" : "1");
    int fresh =
        pool.add(FRESH, IntStream.rangeClosed(3, key.fresh() + 2).mapToObj(String::valueOf));
    pool.add(COMMON * 0.7, Stream.of("1"));
    pool.add(COMMON * 0.3, Stream.of(real ? "2.5" : "2"));
    pool.add(EDGES, Stream.of("0", "-1", real ? "0.1" : "0"));
    List<BigDecimal> sorted = literals.stream().sorted().toList();
    Stream<BigDecimal> between =
        IntStream.range(1, real ? sorted.size() : 0)
            .mapToObj(i -> sorted.get(i - 1).add(sorted.get(i)).divide(BigDecimal.valueOf(2)));
    pool.add(NEIGHBOURS, between.map(BigDecimal::toPlainString));
    pool.add(LITERALS / 2, literals.stream().map(BigDecimal::toPlainString));
    pool.add(
        NEIGHBOURS * 2,
        literals.stream()
            .map(n -> real ? n : n.setScale(0, RoundingMode.FLOOR))
            .flatMap(
                n -> Stream.of(n.subtract(step), n, n.add(step)).filter(m -> !literals.contains(m)))
            .map(BigDecimal::toPlainString));
    return fresh > 0 && pool.isEven(fresh) ? fresh : 0;
  }

  private static int strings(Key key, Pool pool) {
    List<String> literals =
        key.literals().stream().filter(String.class::isInstance).map(String.class::cast).toList();
    int fresh = pool.add(FRESH, IntStream.rangeClosed(1, key.fresh()).mapToObj(i -> "v" + i));
    // IDs must differ and stand in references, so common and awkward ones would only be thrown
    // away.
    if (!key.id()) {
      pool.add(COMMON * 0.7, Stream.of("a"));
      pool.add(COMMON * 0.3, Stream.of("B"));
      pool.add(EDGES, Stream.of("", "Zoë 日本", "<a href=\"b\">&'"));
    }
    pool.add(LITERALS, literals.stream());
    Stream<String> lengths =
        key.literals().stream()
            .filter(literal -> literal instanceof Long length && length > 0 && length < LONGEST)
            .flatMap(
                length ->
                    IntStream.of(-1, 0, 1)
                        .mapToObj(d -> "x".repeat(((Long) length).intValue() + d)));
    pool.add(
        NEIGHBOURS,
        Stream.concat(
                literals.stream()
                    .flatMap(
                        text ->
                            Stream.of(
                                text + "x", org.apache.commons.lang3.StringUtils.swapCase(text))),
                lengths)
            .filter(text -> !literals.contains(text)));
    return fresh > 0 && pool.isEven(fresh) ? fresh : 0;
  }

  private static final class Pool {
    private final EDataType type;
    private final Map<Object, Double> shares = new LinkedHashMap<>();

    Pool(EDataType type) {
      this.type = type;
    }

    /** Spreads a share over those of the texts that the type accepts, and counts them. */
    int add(double share, Stream<String> texts) {
      List<Object> values =
          texts.flatMap(text -> Literals.parse(type, text).stream()).distinct().toList();
      values.forEach(value -> shares.merge(value, share / values.size(), Double::sum));
      return values.size();
    }

    boolean isEven(int count) {
      return shares.values().stream().limit(count).distinct().count() == 1;
    }
  }
}
