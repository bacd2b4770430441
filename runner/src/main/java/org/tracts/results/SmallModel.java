package org.tracts.results;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One of the smallest models of a stratum, for a report to show. */
public record SmallModel(String path, int objects, ObjectDiagram picture) {
  private static final int PER_STRATUM = 2;

  /** Those of the two lists that are kept. */
  public static List<SmallModel> smallest(List<SmallModel> some, List<SmallModel> others) {
    return Stream.concat(some.stream(), others.stream())
        .sorted(Comparator.comparingInt(SmallModel::objects).thenComparing(SmallModel::path))
        .limit(PER_STRATUM)
        .toList();
  }
}
