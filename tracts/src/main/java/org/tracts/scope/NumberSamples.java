package org.tracts.scope;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tracts.model.Facets;

/** Numbers within a type's range and digits, with both ends of the range. */
final class NumberSamples {
  /** How close a real comes to a bound that it may not reach. */
  private static final int FINEST = 3;

  private static final int MAX_DIGITS = 100;

  private final int scale;
  private final Optional<BigDecimal> least;
  private final Optional<BigDecimal> most;

  private NumberSamples(Facets facets, int scale) {
    this.scale = scale;
    Optional<BigDecimal> nines =
        Optional.of(facets.totalDigits())
            .filter(digits -> digits <= MAX_DIGITS)
            .map(
                digits -> BigDecimal.TEN.pow(digits).subtract(BigDecimal.ONE).movePointLeft(scale));
    least =
        Stream.concat(
                facets.min().flatMap(bound -> within(bound, 1)).stream(),
                nines.map(BigDecimal::negate).stream())
            .max(BigDecimal::compareTo);
    most =
        Stream.concat(facets.max().flatMap(bound -> within(bound, -1)).stream(), nines.stream())
            .min(BigDecimal::compareTo);
  }

  static DataTypeSamples of(Facets facets, int count) {
    boolean real = Literals.isReal(facets.root());
    int finest = real ? Math.min(facets.fractionDigits(), MAX_DIGITS) : 0;
    NumberSamples whole = new NumberSamples(facets, 0);
    NumberSamples grid = whole;
    // Reals take as few digits after the point as give enough of them.
    while (grid.scale < Math.min(finest, facets.totalDigits()) && !grid.holds(count + 4)) {
      grid = new NumberSamples(facets, grid.scale + 1);
    }
    NumberSamples fine =
        new NumberSamples(facets, finest < MAX_DIGITS ? finest : Math.max(FINEST, grid.scale + 1));
    List<String> edges = new ArrayList<>(List.of("0", "-1", real ? "0.1" : "0"));
    Stream.of(facets.min(), facets.max())
        .flatMap(Optional::stream)
        .filter(Facets.Bound::inclusive)
        .forEach(bound -> edges.add(bound.text()));
    Stream.of(fine, facets.totalDigits() <= MAX_DIGITS ? whole : fine)
        .flatMap(each -> Stream.concat(each.least.stream(), each.most.stream()))
        .forEach(end -> edges.add(text(end)));
    return new DataTypeSamples(grid.fresh(count), List.of("1", real ? "2.5" : "2"), edges);
  }

  /** The number on the grid that is nearest to the bound, on the side that {@code sign} gives. */
  private Optional<BigDecimal> within(Facets.Bound bound, int sign) {
    if (!bound.text().strip().matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?")) {
      return Optional.empty();
    }
    BigDecimal end = new BigDecimal(bound.text().strip());
    BigDecimal near = end.setScale(scale, sign > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR);
    return Optional.of(
        near.compareTo(end) == 0 && !bound.inclusive() ? near.add(steps(sign)) : near);
  }

  private BigDecimal steps(long count) {
    return BigDecimal.valueOf(count, scale);
  }

  private boolean holds(int count) {
    return least.isEmpty()
        || most.isEmpty()
        || most.get().subtract(least.get()).compareTo(steps(count - 1)) >= 0;
  }

  /** From 3 on where the range has room; else evenly over it, or inwards from its only end. */
  private List<String> fresh(int count) {
    if (least.filter(end -> end.compareTo(BigDecimal.valueOf(3)) > 0).isEmpty()
        && most.filter(end -> end.compareTo(BigDecimal.valueOf(count + 2)) < 0).isEmpty()) {
      return DataTypeSamples.numbered(count, i -> String.valueOf(i + 2));
    }
    int wanted = count + 4;
    BigDecimal stride =
        least.isEmpty() || most.isEmpty()
            ? steps(least.isEmpty() ? -1 : 1)
            : most.get()
                .subtract(least.get())
                .divide(BigDecimal.valueOf(wanted), Math.max(scale, 0) + FINEST, RoundingMode.DOWN)
                .max(steps(1));
    BigDecimal start = least.or(() -> most).orElseThrow();
    return DataTypeSamples.numbered(
        wanted,
        i ->
            text(
                start
                    .add(stride.multiply(BigDecimal.valueOf(i)))
                    .setScale(scale, RoundingMode.FLOOR)));
  }

  private static String text(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
