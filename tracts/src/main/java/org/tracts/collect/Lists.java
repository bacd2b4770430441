package org.tracts.collect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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

  /** A copy, which may hold null. */
  public static <T> List<T> copy(Collection<? extends T> items) {
    return fixed(items);
  }

  private static <T> FixedList<T> fixed(Collection<? extends T> items) {
    Object[] all = items.toArray();
    // EMF's lists give arrays of their own type.
    return new FixedList<>(
        all.getClass() == Object[].class ? all : Arrays.copyOf(all, all.length, Object[].class),
        all.length);
  }

  public static <T, R> List<R> map(Collection<T> items, Function<? super T, R> change) {
    // These are on every hot path, where a stream costs more than the work.
    FixedList<T> given = fixed(items);
    Object[] changed = new Object[given.size()];
    for (int i = 0; i < changed.length; i++) {
      changed[i] = change.apply(given.get(i));
    }
    return new FixedList<>(changed, changed.length);
  }

  public static <T> List<T> filter(Collection<T> items, Predicate<? super T> wanted) {
    FixedList<T> given = fixed(items);
    Object[] kept = new Object[given.size()];
    int size = 0;
    for (int i = 0; i < kept.length; i++) {
      if (wanted.test(given.get(i))) {
        kept[size++] = given.get(i);
      }
    }
    return new FixedList<>(size < kept.length / 2 ? Arrays.copyOf(kept, size) : kept, size);
  }

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
    Object[] tail = second.toArray();
    Object[] head = first.toArray();
    Object[] both = new Object[head.length + tail.length];
    System.arraycopy(head, 0, both, 0, head.length);
    System.arraycopy(tail, 0, both, head.length, tail.length);
    return new FixedList<>(both, both.length);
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
    Object[] items = new Object[Math.max(0, size)];
    for (int i = 0; i < items.length; i++) {
      items[i] = item.apply(i);
    }
    return new FixedList<>(items, items.length);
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
