package org.tracts.diagnosis.shrink;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.tracts.scope.Domain;
import org.tracts.scope.Scope;

/**
 * Ranks an attribute's values from 0, the simplest: numbers by their distance from zero, false
 * before true, and all else in the scope's order.
 */
final class ValueRanking {
  /** So many of the simplest values are all tried; beyond them the search halves its way. */
  private static final int TRIED_IN_FULL = 12;

  private final Scope scope;
  private final Map<Domain, List<Object>> sorted = new IdentityHashMap<>();
  private final Map<Domain, Map<Object, Integer>> ranks = new IdentityHashMap<>();

  ValueRanking(Scope scope) {
    this.scope = scope;
  }

  Scope scope() {
    return scope;
  }

  long rank(Domain domain, Object value) {
    if (domain.first().isEmpty()) {
      // A value that the domain admits and does not list is the least simple.
      int index = domain.indexOf(value);
      return index < 0 ? sorted(domain).size() : ranks(domain).getOrDefault(domain.value(index), 0);
    }
    long offset = domain.indexOf(value) - nearestZero(domain);
    return 2 * Math.abs(offset) - (offset > 0 ? 1 : 0);
  }

  /** Some values that are simpler than this one, the simplest first. */
  List<Object> below(Domain domain, Object value) {
    long rank = rank(domain, value);
    LongStream halving = LongStream.iterate(rank / 2, gap -> gap > 0, gap -> gap / 2);
    // In a span, every other rank lies on the far side of zero.
    return LongStream.concat(
            LongStream.range(0, TRIED_IN_FULL),
            halving.flatMap(gap -> LongStream.of(rank - gap - 1, rank - gap)))
        .filter(lower -> lower >= 0 && lower < rank)
        .distinct()
        .mapToObj(lower -> at(domain, lower))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Object> at(Domain domain, long rank) {
    if (domain.first().isEmpty()) {
      return Optional.of(sorted(domain).get((int) rank));
    }
    long index = nearestZero(domain) + (rank % 2 == 1 ? (rank + 1) / 2 : -rank / 2);
    return index >= 0 && index < domain.size()
        ? Optional.of(domain.value((int) index))
        : Optional.empty();
  }

  private static long nearestZero(Domain span) {
    return Math.max(0, Math.min(span.size() - 1, -span.first().getAsLong()));
  }

  private List<Object> sorted(Domain domain) {
    return sorted.computeIfAbsent(
        domain,
        key ->
            IntStream.range(0, domain.size())
                .filter(index -> !domain.isBlank(index))
                .mapToObj(domain::value)
                .sorted(Comparator.comparingDouble(ValueRanking::magnitude))
                .toList());
  }

  private Map<Object, Integer> ranks(Domain domain) {
    return ranks.computeIfAbsent(
        domain,
        key -> {
          Map<Object, Integer> places = new HashMap<>();
          List<Object> values = sorted(domain);
          IntStream.range(0, values.size()).forEach(i -> places.putIfAbsent(values.get(i), i));
          return places;
        });
  }

  private static double magnitude(Object value) {
    if (value instanceof Number number) {
      double size = Math.abs(number.doubleValue());
      return number.doubleValue() < 0 ? Math.nextUp(size) : size;
    }
    return Boolean.TRUE.equals(value) ? 1 : 0;
  }
}
