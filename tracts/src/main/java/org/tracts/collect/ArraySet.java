package org.tracts.collect;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/**
 * An unmodifiable set that keeps its order. Most are small and only walked, so only a large one
 * hashes its elements. Threads may share it.
 */
public class ArraySet<E> extends AbstractSet<E> {
  private static final int SCANNED = 8;

  private final ArrayList<E> elements;

  /** Null in a small set. */
  private final Set<E> index;

  /** Of equal elements, the first counts. */
  @SuppressWarnings("unchecked") // the array is the collection's
  public ArraySet(Collection<? extends E> all) {
    Object[] given = all.toArray();
    elements = new ArrayList<>(given.length);
    index = given.length > SCANNED ? new HashSet<>(2 * given.length) : null;
    for (Object element : given) {
      if (index == null ? !elements.contains(element) : index.add((E) element)) {
        elements.add((E) element);
      }
    }
  }

  public final E get(int place) {
    return elements.get(place);
  }

  @Override
  public final int size() {
    return elements.size();
  }

  @Override
  public final boolean contains(Object element) {
    return index == null ? elements.contains(element) : index.contains(element);
  }

  @Override
  public final Iterator<E> iterator() {
    return Collections.unmodifiableList(elements).iterator();
  }

  @Override
  public final Object[] toArray() {
    return elements.toArray();
  }
}
