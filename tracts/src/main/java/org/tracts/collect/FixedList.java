package org.tracts.collect;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Consumer;

/**
 * An unmodifiable list that may hold null. The JDK's is a view of another, which doubles each call
 * where no optimising compiler runs.
 */
final class FixedList<E> extends AbstractList<E> implements RandomAccess, Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Object[] elements;
  private final int size;

  /** Keeps the array, of which so many elements count. */
  FixedList(Object[] elements, int size) {
    this.elements = elements;
    this.size = size;
  }

  @Override
  @SuppressWarnings("unchecked") // the array holds nothing else
  public E get(int index) {
    return (E) elements[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isEmpty() {
    return size == 0;
  }

  @Override
  public Object[] toArray() {
    return Arrays.copyOf(elements, size);
  }

  @Override
  public void forEach(Consumer<? super E> action) {
    for (int i = 0; i < size; i++) {
      action.accept(get(i));
    }
  }

  @Override
  public Iterator<E> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size;
      }

      @Override
      public E next() {
        if (next == size) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }

  /** A worker reads only the JDK's lists. */
  private Object writeReplace() {
    return Collections.unmodifiableList(new ArrayList<>(this));
  }
}
