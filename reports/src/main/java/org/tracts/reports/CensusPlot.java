package org.tracts.reports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.tracts.collect.Lists;
import org.tracts.results.Census;

/**
 * The draws beside the examples, as pairs of bars.
 *
 * @param most the largest share, which fills a bar
 */
public record CensusPlot(List<Bar> bars, double most) {
  private static final int MAX_BINS = 12;
  private static final int MAX_CLASSES = 12;

  /** Sizes that span more than this factor get bins that grow by a factor. */
  private static final int WIDE = 100;

  /** The share of the draws, and of the examples, that has what the label says. */
  public record Bar(String label, double draws, double examples) {}

  private static CensusPlot of(List<Bar> bars) {
    return new CensusPlot(
        bars,
        bars.stream()
            .mapToDouble(bar -> Math.max(bar.draws(), bar.examples()))
            .reduce(Double.MIN_NORMAL, Math::max));
  }

  /** The shares of the models by their number of objects. There must be a draw. */
  public static CensusPlot ofSizes(Census draws, Census examples) {
    SortedMap<Integer, Long> all = Census.sum(Stream.of(draws, examples)).sizes();
    int least = all.firstKey();
    int end = all.lastKey() + 1;
    double factor = (double) end / Math.max(1, least);
    int width = (end - least - 1) / MAX_BINS + 1;
    List<Bar> bars = new ArrayList<>();
    for (int from = least; from < end; ) {
      long next =
          factor > WIDE
              ? Math.round(Math.max(1, least) * Math.pow(factor, (bars.size() + 1.0) / MAX_BINS))
              : from + width;
      int to = (int) Math.min(end, Math.max(from + 1, next));
      String label =
          NumberFormats.count(from) + (to - from == 1 ? "" : "–" + NumberFormats.count(to - 1));
      bars.add(new Bar(label, share(draws, from, to), share(examples, from, to)));
      from = to;
    }
    return of(bars);
  }

  private static double share(Census census, int from, int to) {
    long models = census.sizes().subMap(from, to).values().stream().mapToLong(n -> n).sum();
    return (double) models / Math.max(1, census.models());
  }

  /** The shares of the objects by class: the commonest on either side, and then the rest as one. */
  public static CensusPlot ofClasses(Census draws, Census examples) {
    List<Bar> all = classes(draws, examples);
    if (all.size() <= MAX_CLASSES) {
      return of(all);
    }
    List<Bar> rest = all.subList(MAX_CLASSES - 1, all.size());
    Bar others =
        new Bar(
            NumberFormats.count(rest.size(), "other"),
            rest.stream().mapToDouble(Bar::draws).sum(),
            rest.stream().mapToDouble(Bar::examples).sum());
    return of(Lists.concat(all.subList(0, MAX_CLASSES - 1), List.of(others)));
  }

  /** Every class that has an object, the commonest first. */
  public static List<Bar> classes(Census draws, Census examples) {
    double drawn = Math.max(1, draws.objects());
    double given = Math.max(1, examples.objects());
    return Census.sum(Stream.of(draws, examples)).classes().keySet().stream()
        .map(
            name ->
                new Bar(
                    name,
                    draws.classes().getOrDefault(name, 0L) / drawn,
                    examples.classes().getOrDefault(name, 0L) / given))
        .sorted(Comparator.comparingDouble(bar -> -Math.max(bar.draws(), bar.examples())))
        .toList();
  }

  /** As in "20 models of 3 to 41 objects". There must be one. */
  public static String summary(Census census) {
    int least = census.sizes().firstKey();
    int most = census.sizes().lastKey();
    return NumberFormats.count(census.models(), "model")
        + " of "
        + (least == most ? "" : NumberFormats.count(least) + " to ")
        + NumberFormats.count(most, "object");
  }
}
