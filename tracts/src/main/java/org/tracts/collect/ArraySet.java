package org.tracts.collect;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;

/**
 * An unmodifiable set that keeps its order. Most are small and only walked, so only a large one
 * hashes its elements. Threads may share it.
 */
public class ArraySet<E> extends AbstractSet<E> {
  private static final int SCANNED = 8;

  private final Object[] elements;
  private final int size;

  /** Null in a small set, and until it is needed. */
  private volatile Set<Object> index;

  /** Of equal elements, the first counts. */
  public ArraySet(Collection<? extends E> all) {
    elements = all.toArray();
    Set<Object> seen = elements.length > SCANNED ? new HashSet<>(2 * elements.length) : null;
    int kept = 0;
    for (Object element : elements) {
      if (seen == null ? !isAmongFirst(kept, element) : seen.add(element)) {
        elements[kept++] = element;
      }
    }
    size = kept;
    if (seen != null) {
      index = seen;
    }
  }

  private ArraySet(Object[] distinct) {
    elements = distinct;
    size = distinct.length;
  }

  /** Of elements that are known to differ. */
  public static <E> ArraySet<E> ofDistinct(Collection<? extends E> all) {
    return new ArraySet<>(all.toArray());
  }

  private boolean isAmongFirst(int count, Object element) {
    for (int i = 0; i < count; i++) {
      if (Objects.equals(element, elements[i])) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // the array is the collection's
  public final E get(int place) {
    return (E) elements[Objects.checkIndex(place, size)];
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final boolean contains(Object element) {
    if (size <= SCANNED) {
      return isAmongFirst(size, element);
    }
    if (index == null) {
      index = new HashSet<>(this);
    }
    return index.contains(element);
  }

  @Override
  public final Iterator<E> iterator() {
    return new FixedList<E>(elements, size).iterator();
  }

  @Override
  public final Object[] toArray() {
    return Arrays.copyOf(elements, size);
  }
}
