package org.tracts.scope;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EAttribute;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EDataType;
import org.tracts.model.Facets;
import org.tracts.model.Features;
import org.tracts.scope.PlainRegex.Dialect;

/**
 * Chooses the values of an attribute for which the scope lists none. They come in groups, each with
 * a fixed share however many values it has, so that no group drowns another.
 */
final class DefaultValues {
  static final int LONGEST = 1_000;

  private static final double FRESH = 0.6;
  private static final double COMMON = 0.28;
  private static final double EDGES = 0.12;
  private static final double LITERALS = 0.6;
  private static final double NEIGHBOURS = 0.2;
  private static final double SEPARATORS = 0.04;

  /** Every fresh value of an attribute that OCL reads is a case for the solver; others are free. */
  private static final int FRESH_IF_UNREAD = 1_000;

  /** A schema may have hundreds of patterns, lists and unions, which are slow to check. */
  private static final int FRESH_IF_COSTLY = 100;

  /** The solver computes with 64 bits, so the edge of an {@code unsignedLong} would overflow. */
  private static final double LARGEST_IF_READ = 1e15;

  /** What the OCL says of an attribute's values. */
  private record Hints(
      List<Object> literals,
      List<String> separators,
      List<Object> borrowed,
      Set<String> affixes,
      List<String> patterns,
      Map<String, Double> computed) {}

  private record Key(
      EDataType type,
      Optional<TextPattern> pattern,
      boolean id,
      boolean read,
      Absence absence,
      int fresh,
      Hints hints) {}

  private record Wanted(EDataType type, Optional<TextPattern> pattern, int count) {}

  private final Comparisons comparisons;
  private final ComputedStrings computedStrings;
  private final int enough;
  private final Map<Key, Domain> domains = new HashMap<>();
  private final Map<EDataType, Literals> parsers = new HashMap<>();
  private final Map<Wanted, DataTypeSamples> samples = new HashMap<>();

  DefaultValues(Comparisons comparisons, ComputedStrings computedStrings, int objects) {
    this.comparisons = comparisons;
    this.computedStrings = computedStrings;
    this.enough = Math.max(8, 2 * objects);
  }

  /** How many values let each object have its own. */
  int enough() {
    return enough;
  }

  Literals parser(EDataType type) {
    return parsers.computeIfAbsent(type, Literals::new);
  }

  /**
   * Attributes that are alike get the same instance, which makes their values cheap to compare.
   *
   * @param pattern the one that the scope gives
   * @param computed the strings that the OCL computes for it, with their weights
   */
  Domain of(
      EClass owner,
      EAttribute attribute,
      Range entries,
      Optional<TextPattern> pattern,
      Map<String, Double> computed) {
    int fresh = Math.max(enough, attribute.isMany() ? 2 * entries.max() : 0);
    boolean read = comparisons.isRead(attribute);
    Facets facets = parser(Features.dataType(owner, attribute)).facets();
    boolean costly =
        facets.hasOwnPatterns() || facets.item().isPresent() || !facets.members().isEmpty();
    return domains.computeIfAbsent(
        new Key(
            Features.dataType(owner, attribute),
            pattern,
            attribute.isID(),
            read,
            Absence.of(attribute, entries.min() > 0),
            read ? fresh : Math.max(fresh, costly ? FRESH_IF_COSTLY : FRESH_IF_UNREAD),
            hints(attribute, computed)),
        this::build);
  }

  private Hints hints(EAttribute attribute, Map<String, Double> computed) {
    return new Hints(
        comparisons.literals(attribute).stream()
            .filter(each -> !computedStrings.isSeparator(each))
            .toList(),
        texts(
            comparisons.literals(attribute).stream().filter(computedStrings::isSeparator).toList()),
        List.copyOf(comparisons.borrowed(attribute)),
        computedStrings.affixes(attribute),
        computedStrings.patterns(attribute),
        computed);
  }

  /** The values that stand for the OCL's literals and for those given to other attributes. */
  Set<Object> ofLiterals(EClass owner, EAttribute attribute) {
    Pool pool = new Pool(parser(Features.dataType(owner, attribute)), Optional.empty());
    addLiterals(hints(attribute, Map.of()), pool);
    return pool.shares.keySet();
  }

  private Domain build(Key key) {
    Literals parser = parser(key.type());
    Pool pool = new Pool(parser, key.pattern());
    int fresh = 0;
    // EMF does not write a value of a type that is not serializable.
    if (key.type().isSerializable()) {
      fresh = addSamples(key, pool);
      addLiterals(key.hints(), pool);
      addComputed(key, pool);
    }
    if (key.id()) {
      // An ID at its default counts as not set, and EMF takes one with a slash for a path.
      pool.shares
          .keySet()
          .removeIf(
              value ->
                  value.equals(key.type().getDefaultValue()) || value.toString().startsWith("/"));
    }
    return key.absence().domain(parser, pool.shares, fresh);
  }

  private int addSamples(Key key, Pool pool) {
    Literals parser = pool.parser;
    DataTypeSamples texts =
        samples.computeIfAbsent(
            new Wanted(key.type(), key.pattern(), key.fresh()),
            wanted ->
                key.pattern()
                    .map(
                        given ->
                            DataTypeSamples.matching(given, parser, key.fresh())
                                .trimmed(key.fresh()))
                    .orElseGet(() -> DataTypeSamples.of(parser, key.fresh())));
    if (!DataTypeSamples.allOf(parser.facets()).isEmpty() && key.pattern().isEmpty()) {
      pool.add(1, texts.fresh().stream());
      return 0;
    }
    Stream<String> ordered = texts.fresh().stream();
    if (!parser.facets().members().isEmpty()) {
      // The encoder takes a domain that starts with an integer for one of integers.
      ordered = ordered.sorted(Comparator.comparing(text -> text.matches("-?\\d+")));
    }
    int fresh = pool.add(FRESH, ordered);
    // IDs must differ and stand in references, so common and awkward texts would only be thrown
    // away.
    if (!key.id() || Literals.isNumeric(key.type()) || fresh < key.fresh()) {
      pool.add(COMMON * 0.7, texts.common().stream().limit(1));
      pool.add(COMMON * 0.3, texts.common().stream().skip(1));
      pool.add(
          EDGES,
          texts.edges().stream()
              .filter(
                  text ->
                      !(key.read()
                          && parser.parse(text).orElseThrow() instanceof Number number
                          && Math.abs(number.doubleValue()) > LARGEST_IF_READ
                          && !Literals.isReal(key.type()))));
    }
    return fresh;
  }

  private static void addLiterals(Hints hints, Pool pool) {
    EDataType type = pool.parser.facets().type();
    if (Literals.isNumeric(type)) {
      numbers(hints, Literals.isReal(type), pool);
    } else if (DataTypeSamples.allOf(pool.parser.facets()).isEmpty()) {
      strings(hints, pool);
    }
    pool.add(LITERALS, hints.borrowed().stream().map(Literals::text));
  }

  private static void numbers(Hints hints, boolean real, Pool pool) {
    List<BigDecimal> literals =
        hints.literals().stream()
            .filter(Number.class::isInstance)
            .map(n -> new BigDecimal(n.toString()))
            .toList();
    BigDecimal step = new BigDecimal(real ? "0.5" : "1");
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
  }

  private static void strings(Hints hints, Pool pool) {
    List<String> literals = texts(hints.literals());
    pool.add(LITERALS, literals.stream());
    Stream<String> lengths =
        hints.literals().stream()
            .filter(literal -> literal instanceof Long length && length > 0 && length < LONGEST)
            .flatMap(
                length ->
                    IntStream.of(-1, 0, 1)
                        .mapToObj(d -> "x".repeat(((Long) length).intValue() + d)));
    pool.add(
        NEIGHBOURS,
        Stream.concat(
                literals.stream()
                    .flatMap(text -> Stream.of(text + "x", StringUtils.swapCase(text))),
                lengths)
            .filter(text -> !literals.contains(text)));
  }

  private static List<String> texts(List<Object> values) {
    return values.stream().filter(String.class::isInstance).map(String.class::cast).toList();
  }

  private static void addComputed(Key key, Pool pool) {
    Hints hints = key.hints();
    pool.add(LITERALS, hints.computed());
    pool.add(SEPARATORS, hints.separators().stream());
    List<TextPattern> patterns =
        hints.patterns().stream()
            .flatMap(regex -> TextPattern.ifReadable(regex, Dialect.JAVA).stream())
            .toList();
    pool.add(
        LITERALS,
        patterns.stream()
            .flatMap(each -> each.texts(2 * key.fresh(), Range.ANY, pool::accepts).stream()));
    // Where name + ':id' is to be 'users:id', the name is 'users'.
    List<String> stems = new ArrayList<>();
    for (String whole : DataTypeSamples.concat(texts(hints.literals()), texts(hints.borrowed()))) {
      String stem = whole;
      for (String affix : hints.affixes()) {
        stem = stem.startsWith(affix) ? stem.substring(affix.length()) : stem;
        stem = stem.endsWith(affix) ? stem.substring(0, stem.length() - affix.length()) : stem;
      }
      if (!stem.isEmpty() && !stem.equals(whole)) {
        stems.add(stem);
      }
    }
    pool.add(LITERALS, stems.stream());
  }

  private static final class Pool {
    private final Literals parser;
    private final Optional<TextPattern> pattern;
    private final Map<Object, Double> shares = new LinkedHashMap<>();

    Pool(Literals parser, Optional<TextPattern> pattern) {
      this.parser = parser;
      this.pattern = pattern;
    }

    private Optional<Object> parse(String text) {
      return parser
          .parse(text)
          .filter(value -> pattern.isEmpty() || pattern.get().matches(Literals.text(value)));
    }

    boolean accepts(String text) {
      return parse(text).isPresent();
    }

    /** Spreads a share over those of the texts that the type accepts, and counts them. */
    int add(double share, Stream<String> texts) {
      List<Object> values = texts.flatMap(text -> parse(text).stream()).distinct().toList();
      values.forEach(value -> shares.merge(value, share / values.size(), Double::sum));
      return values.size();
    }

    /** The same by weights. */
    void add(double share, Map<String, Double> weights) {
      Map<Object, Double> values = new LinkedHashMap<>();
      weights.forEach((text, weight) -> parse(text).ifPresent(value -> values.put(value, weight)));
      double sum = values.values().stream().reduce(0.0, Double::sum);
      values.forEach((value, weight) -> shares.merge(value, share * weight / sum, Double::sum));
    }
  }
}
