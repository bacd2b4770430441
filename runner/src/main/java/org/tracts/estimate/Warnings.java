package org.tracts.estimate;

import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.tracts.collect.Lists;

/** The first of a run's warnings in sorted order, which depends on no thread and no shard. */
final class Warnings {
  private static final int MAX = 20;
  private static final String CUT =
      "the transformation gave more warnings; these are the first %d, and 'tracts check' shows all those of one model"
          .formatted(MAX);

  private final TreeSet<String> first = new TreeSet<>();
  private boolean cut;

  /** Takes those of a model, or the {@link #list} of a shard. */
  void add(Collection<String> warnings) {
    first.addAll(warnings);
    cut |= first.remove(CUT);
    while (first.size() > MAX) {
      first.pollLast();
      cut = true;
    }
  }

  /** A last line says so if there were more. */
  List<String> list() {
    return Lists.concat(first, cut ? List.of(CUT) : List.of());
  }
}
