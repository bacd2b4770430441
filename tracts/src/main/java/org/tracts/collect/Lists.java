package org.tracts.collect;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Single steps on collections. All are eager and keep the order. */
public final class Lists {
  private Lists() {}

  public static <T, R> List<R> map(Collection<T> items, Function<? super T, R> change) {
    // These are on every hot path, where a stream costs more than the work.
    List<R> changed = new ArrayList<>(items.size());
    for (T item : items) {
      changed.add(change.apply(item));
    }
    return Collections.unmodifiableList(changed);
  }

  public static <T> List<T> filter(Collection<T> items, Predicate<? super T> wanted) {
    List<T> kept = new ArrayList<>();
    for (T item : items) {
      if (wanted.test(item)) {
        kept.add(item);
      }
    }
    return Collections.unmodifiableList(kept);
  }

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return Collections.unmodifiableList(both);
  }

  /** The items of both, each once. */
  public static <T> List<T> union(Collection<T> first, Collection<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  /** One of the items, each as likely. There must be one. */
  public static <T> T any(List<T> items, RandomGenerator random) {
    return items.get(random.nextInt(items.size()));
  }

  /** One item for each index below {@code size}. */
  public static <T> List<T> tabulate(int size, IntFunction<T> item) {
    List<T> items = new ArrayList<>(Math.max(0, size));
    for (int i = 0; i < size; i++) {
      items.add(item.apply(i));
    }
    return Collections.unmodifiableList(items);
  }

  /** Views of so many items each, but for the last, which may have fewer. */
  public static <T> List<List<T>> partition(List<T> items, int size) {
    return tabulate(
        (items.size() + size - 1) / size,
        i -> items.subList(i * size, Math.min(items.size(), (i + 1) * size)));
  }

  /** The groups are in the order of their first items. */
  public static <T, K> Map<K, List<T>> groupBy(Collection<T> items, Function<? super T, K> key) {
    Map<K, List<T>> groups = new LinkedHashMap<>();
    for (T item : items) {
      groups.computeIfAbsent(key.apply(item), first -> new ArrayList<>()).add(item);
    }
    return groups;
  }

  /** The items in an order in which each beginning has about the same share of every group. */
  public static <T, K> List<T> interleave(Collection<T> items, Function<? super T, K> key) {
    List<Map.Entry<Double, T>> placed = new ArrayList<>();
    for (List<T> group : groupBy(items, key).values()) {
      for (int i = 0; i < group.size(); i++) {
        placed.add(Map.entry((double) i / group.size(), group.get(i)));
      }
    }
    placed.sort(Map.Entry.comparingByKey());
    return map(placed, Map.Entry::getValue);
  }
}
